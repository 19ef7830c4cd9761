"""What a command would do, drawn on the mat: paths, free attacks and sight lines."""

import math
from collections.abc import Collection, Sequence
from functools import partial
from itertools import product
from typing import Protocol

import pygame
from msgspec.structs import replace

from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan, MovePlan, PowerPlan
from game.battle.model.state import State
from game.board.board import board_for
from game.board.terrain import Cover
from game.draw.figures.tokens import base_width, cells_covered, centre_of
from game.draw.overlays.label_places import BELOW, Label, label_place
from game.draw.primitives import regions, shapes, theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.sprites import blank, kept
from game.draw.primitives.theme import Colour, faded
from game.draw.spaces.painter import FAR_BAND
from game.draw.spaces.registry import painter_of
from game.grid.cells import Cell, Point, between
from game.rules.rule_sets import rules_of
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import place_name
from game.util.caching import remembers_last
from game.util.words import sentence

_BRACKETS = tuple((quarter / 4 + 0.06, quarter / 4 + 0.19) for quarter in range(4))


def percent(chance: float) -> str:
    """Never rounded to a certainty that isn't one."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


@kept(megabytes=8)
def _halo(radius: float, line: float, colour: Colour) -> pygame.Surface:
    reach = math.ceil(radius + line * 2.6) + 2
    picture = blank((2 * reach, 2 * reach), colour)
    shapes.disc(picture, (reach, reach), radius + line * 2.6, faded(colour, 0.3))
    shapes.ring(picture, (reach, reach), radius + line * 1.5, colour, line)
    return picture


@remembers_last
def _standing_at(state: State, /) -> list[Point]:
    return [centre_of(state, figure) for figure in state.standing()]


class Mark(Protocol):
    """Something that a tool lays on the mat, such as a tape measure or a template.

    It is kept off the table screen unless it has a method `for_players`: see `draw.table.public`.
    """

    def draw(self, previews: "Previews") -> object:
        """It may show nothing of any figure that `previews.state` lacks."""


class Previews:
    """Draws for one state through one camera. `unit` is pixels to a unit of text size."""

    def __init__(self, surface: pygame.Surface, camera: Camera, state: State, unit: float) -> None:
        self.surface = surface
        self.camera = camera
        self.state = state
        self.grid = state.terrain.grid
        self.unit = unit
        self.text_size = round(theme.SMALL * unit)
        self.line = max(2 * unit, camera.scale / 16)
        self.labels: list[pygame.Rect] = []
        """Where words have been put, which later ones keep clear of."""

    def pixel(self, figure: Figure, at: Position | None = None) -> Pixel:
        there = figure if at is None else replace(figure, at=at)
        return self.camera.to_screen(centre_of(self.state, there))

    def radius(self, figure: Figure) -> float:
        return base_width(self.grid, figure.stats.size) * self.camera.scale / 2

    def space(self, figure: Figure, at: Position, colour: Colour) -> None:
        """The cells that a big figure takes up, which its round base doesn't show."""
        if len(cells := cells_covered(self.grid, figure, [at])) > 1:
            self.region(cells, faded(colour, 0.2), colour)

    def region(self, cells: Collection[Cell], fill: Colour | None, edge: Colour | None) -> None:
        regions.cased(self.surface, self.camera, self.grid, cells, fill, edge, self.line)

    def halo(self, figure: Figure, colour: Colour, at: Pixel | None = None) -> None:
        """A ring that picks a figure out. Draw it before the figure."""
        at, radius = at or self.pixel(figure), self.radius(figure)
        picture = _halo(radius, self.line, colour)
        self.surface.blit(picture, picture.get_rect(center=(round(at[0]), round(at[1]))))

    def crosshair(self, figure: Figure, colour: Colour) -> None:
        """Four brackets round a figure that can be attacked."""
        radius, at = round(self.radius(figure) + self.line * 1.8), self.pixel(figure)
        if self.surface.get_clip().inflate(2 * radius, 2 * radius).collidepoint(at):
            picture = shapes.arcs(radius, colour, round(self.line * 3.6) / 4, _BRACKETS)
            self.surface.blit(picture, picture.get_rect(center=at))

    def route(self, figure: Figure, path: Sequence[Position]) -> list[Pixel]:
        """The line that a figure walks."""
        return [*map(self.camera.to_screen, painter_of(self.state).route(self.state, figure, path))]

    def path(self, figure: Figure, move: MovePlan, via: Sequence[Position], legal: bool) -> None:
        if not move.path:
            return
        points = self.route(figure, move.path)
        colour = (theme.WHITE if move.may_attack else FAR_BAND) if legal else theme.MUTED
        shapes.polyline(self.surface, points, theme.INK, self.line * 1.8)
        shapes.polyline(self.surface, points, colour, self.line)
        self.waypoints(figure, via)
        self.space(figure, move.path[-1], colour)
        shapes.disc(self.surface, points[-1], self.radius(figure) * 0.8, faded(theme.INK, 0.35))
        shapes.ring(self.surface, points[-1], self.radius(figure) * 0.8, colour, self.line)
        shapes.disc(self.surface, points[-1], self.line * 1.3, colour)

    def dot(self, at: Pixel, colour: Colour, radius: float = 1.9, rim: float = 2.6) -> None:
        """Cased in ink. Its radii are in line widths."""
        shapes.disc(self.surface, at, self.line * rim, theme.INK)
        shapes.disc(self.surface, at, self.line * radius, colour)

    def waypoints(self, figure: Figure, via: Sequence[Position]) -> None:
        for at in via:
            self.dot(self.pixel(figure, at), theme.WHITE)

    def free_attacks(self, figure: Figure, move: MovePlan, *, odds: bool = True) -> None:
        """Marks each step that gives one, with a line to who gets it."""
        for blow in move.free_attacks:
            enemy = self.state.figures[blow.plan.attacker]
            step, source = self.pixel(figure, blow.at), self.pixel(enemy)
            if blow.at != figure.at:
                self.dot(step, theme.BAD, 2.3, 3)
            shapes.ring(self.surface, source, self.radius(enemy) + self.line, theme.BAD, self.line)
            self._arrow(source, step, self.radius(enemy) * 0.5, self.line * 3, theme.BAD)
        for blow in move.free_attacks:
            enemy = self.state.figures[blow.plan.attacker]
            words = percent(blow.plan.chance("hit")) if odds else blow.plan.free.capitalize()
            # On the enemy's far side, which leaves its line and its token clear.
            step, source = self.pixel(figure, blow.at), self.pixel(enemy)
            bearing = (pygame.Vector2(source) - step).as_polar()[1]
            self.caption(source, self.radius(enemy), words, theme.INK, theme.BAD, bearing=bearing)
        for peril in move.perils:
            if peril.plan.power.is_harmful:
                self._peril(self.pixel(figure, peril.at), peril.plan, odds)

    def _peril(self, step: Pixel, plan: PowerPlan, odds: bool) -> None:
        """Where a hazard strikes, with the chance of failing the save."""
        self.dot(step, theme.BAD, 2.3, 3)
        words = sentence(plan.power.name)
        words += "".join(f" {percent(1 - save.chance)}" for save in plan.saves if odds)
        self.caption(step, self.line * 4, words, theme.INK, theme.BAD)

    def sight_line(self, attacker: Figure, target: Figure, plan: AttackPlan | None) -> None:
        """Solid for an attack that can be made, with its cover; dashed for one that cannot."""
        start, end = self._line_of_sight(attacker, target)
        if plan is None:
            shapes.dashed_line(self.surface, start, end, theme.MUTED, self.line * 0.7)
            return
        self._arrow(start, end, self.camera.scale * 0.27, self.camera.scale * 0.3, theme.WHITE)
        for bystander in plan.bystanders:
            self.crosshair(self.state.figures[bystander], theme.WARNING)
        if plan.cover > Cover.NONE and plan.attack.is_ranged:
            at = self._clearest([between(start, end, part / 10) for part in (5, 4, 6, 3, 7)])
            words = rules_of(self.state).cover_text(plan.cover).capitalize()
            self.labels.append(shapes.pill(self.surface, words, at, self.text_size, icon="shield"))

    def _clearest(self, spots: list[Pixel]) -> Pixel:
        """The first that is well away from every figure, or else the furthest from any."""
        others = _standing_at(self.state)

        def room(spot: Pixel) -> float:
            return min(1.5, *map(partial(math.dist, self.camera.to_mat(spot)), others))

        return max(spots, key=room)

    def _line_of_sight(self, attacker: Figure, target: Figure) -> tuple[Pixel, Pixel]:
        """Between the cells that the referee uses, which for big figures are the best pair."""
        board, grid = board_for(self.state.terrain, self.state.open_doors), self.grid
        mine, theirs = (sorted(cells_covered(grid, each, [each.at])) for each in (attacker, target))
        a, b = min(product(mine, theirs), key=lambda p: (board.cover(*p), grid.feet_between(*p)))
        return self.camera.to_screen(grid.centre(a)), self.camera.to_screen(grid.centre(b))

    def _arrow(self, a: Pixel, b: Pixel, skip: float, stop: float, colour: Colour) -> None:
        length = pygame.Vector2(a).distance_to(b)
        if length > skip + stop:
            tail, tip = between(a, b, skip / length), between(b, a, stop / length)
            neck = between(tip, tail, min(1, self.line * 2 / (length - skip - stop)))
            shapes.polyline(self.surface, [tail, neck], theme.INK, self.line * 1.6)
            shapes.polyline(self.surface, [tail, neck], colour, self.line * 0.9)
            shapes.arrow_head(self.surface, tail, tip, colour, self.line * 4)

    def feet(self, figure: Figure, move: MovePlan, colour: Colour = theme.TEXT) -> None:
        if move.path:
            state, end = self.state, move.path[-1]
            words = f"{move.feet} ft" if space_of(state).has_cells else place_name(state, end)
            self.caption(self.pixel(figure, end), self.radius(figure) * 0.7, words, colour)

    def caption(
        self,
        at: Pixel,
        clearance: float,
        words: str,
        colour: Colour,
        fill: Colour = shapes.PILL_GROUND,
        *,
        bearing: float = BELOW,
        icon: str | None = None,
        room: Cell | None = None,
    ) -> pygame.Rect | None:
        """Words beside a point, placed as a `Label` is. Returns where, if they are in sight."""
        size, whole = self.text_size, self.surface.get_rect()
        label = Label(at, clearance, shapes.pill_size(words, size, icon), bearing, room)
        if place := label_place(self.state, self.camera, self.unit, label, whole, self.labels):
            shapes.pill(
                self.surface, words, place.center, size, colour, fill, icon=icon, slides=False
            )
            self.labels.append(place)
        return place
