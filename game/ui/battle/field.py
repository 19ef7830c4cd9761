"""The map on the battle screen, with what the pointer's next click would do."""

from dataclasses import dataclass

import pygame
from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.board.terrain import DoorId
from game.draw.compositor.scene import Scene
from game.draw.figures.motion import Motion, draw_motion
from game.draw.overlays.move_bands import BandPainter
from game.draw.overlays.objectives import draw_marks
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.paint_queue import PaintQueue
from game.draw.spaces.painter import Bands
from game.ui.battle.intents import Intent, Options
from game.ui.battle.picking import door_middle


@dataclass
class Looks:
    """The switches of the View menu."""

    grid_lines: bool = True
    cell_names: bool = False
    ground_marks: bool = False


@dataclass(frozen=True)
class Moment:
    """All that is drawn over the map in one frame."""

    state: State
    motion: Motion
    options: Options | None = None
    intent: Intent | None = None
    picked: Figure | None = None
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class DoorMark:
    """A ring round a door."""

    door: DoorId
    colour: theme.Colour
    weight: float = 1

    def draw(self, previews: Previews) -> None:
        door, camera = previews.state.terrain.barriers[self.door], previews.camera
        at = camera.to_screen(door_middle(previews.grid, door))
        line = previews.line * self.weight
        shapes.ring(previews.surface, at, camera.scale * 0.45, self.colour, line)


def draw_field(
    surface: pygame.Surface,
    camera: Camera,
    scene: Scene,
    moment: Moment,
    unit: float,
    queue: PaintQueue | None = None,
    bands: BandPainter | None = None,
    *,
    room: pygame.Rect | None = None,
) -> None:
    """Everything above the map itself. `room` is what no panel will cover."""
    state, options, intent = moment.state, moment.options, moment.intent
    previews = Previews(surface, camera, state, unit)
    if options:
        places = options.near, options.paths, options.via, options.risky
        (bands or BandPainter()).draw(previews, Bands(options.figure, *map(tuple, places)), queue)
    draw_marks(previews, moment.marks, under_figures=True)
    if options and intent and intent.move:
        previews.path(options.figure, intent.move, options.via, bool(intent.commands))
    if acting := state.acting:
        moving = moment.motion.places.get(acting.id)
        if moving is None:
            previews.space(acting, acting.at, theme.ACCENT)
        previews.halo(acting, theme.ACCENT, moving and camera.to_screen(moving))
    if moment.picked and moment.picked != acting:
        previews.halo(moment.picked, theme.WHITE)
    # Under the figures, or a bracket would strike out each one's number.
    for enemy in options.in_range if options else ():
        previews.crosshair(enemy, theme.WHITE)
    scene.draw_figures(surface, camera, state, moment.motion.places, queue)
    draw_marks(previews, moment.marks, under_figures=False)
    if options and intent:
        _draw_intent(previews, options.figure, intent)
    draw_motion(surface, camera, moment.motion, unit, room or surface.get_rect())


def _draw_intent(previews: Previews, figure: Figure, intent: Intent) -> None:
    move = intent.move
    if intent.target:
        attacker = replace(figure, at=move.path[-1]) if move and move.path else figure
        previews.sight_line(attacker, intent.target, intent.attack)
    if intent.door is not None:
        DoorMark(intent.door, theme.WHITE if intent.commands else theme.MUTED).draw(previews)
    if move and intent.commands:
        previews.free_attacks(figure, move)
    if move and not intent.target:
        previews.feet(figure, move, theme.TEXT if intent.commands else theme.WARNING)
