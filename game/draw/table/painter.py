"""Paints the table from a players' view. `render --players` draws through this too."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import pygame
from msgspec import structs

from game.battle.figure import Figure, Position
from game.battle.places import by_zones, place_name
from game.battle.plans import AttackPlan, MovePlan
from game.battle.state import State
from game.board.terrain import Terrain
from game.draw import shapes, theme
from game.draw.camera import Camera
from game.draw.effects import Motion, draw_motion
from game.draw.grid_lines import mat_rect
from game.draw.marks import distance
from game.draw.previews import Mark, Previews
from game.draw.scene import Scene
from game.draw.table.edges import Edge, draw_edges, lettering_inch
from game.draw.table.errands import Errand, Errands
from game.draw.table.fog import ON_THE_TABLE, FogPainter
from game.draw.tokens import Token
from game.files.maps.game_map import MapArt
from game.rules.common.players_view import PlayersView

_UNITS_AN_INCH = 44
"""This makes the smallest labels on the mat a little over a quarter of an inch."""


@dataclass(frozen=True)
class Bands:
    figure: Figure
    near: tuple[Position, ...]
    far: tuple[Position, ...]
    via: tuple[Position, ...]


@dataclass(frozen=True)
class Aim:
    """What the acting player is about to do."""

    move: MovePlan | None
    target: Figure | None
    attack: AttackPlan | None
    legal: bool


@dataclass(frozen=True)
class TableFrame:
    """Equal frames make equal pictures."""

    view: PlayersView
    camera: Camera
    inch: float
    edges: bool = True
    grid_lines: bool = True
    cell_names: bool = False
    metres: bool = False
    bands: Bands | None = None
    aim: Aim | None = None
    motion: Motion = field(default_factory=Motion)
    marks: tuple[Mark, ...] = ()
    errands: tuple[Errand, ...] = ()


class _TableScene(Scene):
    def token_for(self, state: State, figure: Figure) -> Token:
        return replace(super().token_for(state, figure), miniature=figure.miniature)


class TablePainter:
    def __init__(self, art: MapArt, painted: Terrain, pictures: Mapping[str, bytes]) -> None:
        self._scene = _TableScene(art, painted.grid, pictures, painted)
        self._fog = FogPainter(ON_THE_TABLE)
        self._layers: dict[str, tuple[object, pygame.Surface]] = {}

    def paint(self, surface: pygame.Surface, frame: TableFrame) -> None:
        state, camera = frame.view.state, frame.camera
        unit = lettering_inch(surface.size, frame.inch) / _UNITS_AN_INCH
        surface.blit(self._floor(surface.size, frame, unit))
        previews = Previews(surface, camera, state, unit)
        bands, aim = frame.bands, frame.aim
        if bands and aim and aim.move:
            previews.path(bands.figure, aim.move, bands.via, aim.legal)
        if frame.edges and (acting := state.acting):
            moving = frame.motion.places.get(acting.id)
            previews.halo(acting, theme.ACCENT, moving and camera.to_screen(moving))
        self._scene.draw_figures(surface, camera, state, frame.motion.places)
        if bands and aim:
            _draw_aim(previews, bands.figure, aim, frame.metres)
        for mark in (*frame.marks, Errands(frame.errands)):
            mark.draw(previews)
        draw_motion(surface, camera, frame.motion, unit)
        if frame.edges:
            draw_edges(surface, self._edge(frame), frame.inch)

    def _layer(self, name: str, key: object, size: tuple[int, int]) -> tuple[pygame.Surface, bool]:
        """The surface kept under this name, and whether it has to be painted afresh."""
        old_key, layer = self._layers.get(name, (None, None))
        if layer is None or layer.size != size:
            old_key, layer = None, pygame.Surface(size, 0, 32)
        self._layers[name] = key, layer
        return layer, key != old_key

    def _floor(self, size: tuple[int, int], frame: TableFrame, unit: float) -> pygame.Surface:
        """The map, the fog and the move bands, none of which change as the pointer moves."""
        view, camera, state = frame.view, frame.camera, frame.view.state
        looks = {"grid_lines": frame.grid_lines, "cell_names": frame.cell_names}
        fog = view.seen.tobytes(), view.known.tobytes()
        key = camera, state.terrain, state.open_doors, fog, looks
        ground, stale = self._layer("ground", key, size)
        if stale:
            ground.fill(theme.BLACK)
            ground.set_clip(mat_rect(camera, state.terrain.grid))
            self._scene.draw_map(ground, camera, state, gm=False, **looks)
            self._fog.draw(ground, camera, state, view.seen, view.known)
            ground.set_clip(None)
        if frame.bands is None:
            return ground
        banded, stale = self._layer("bands", (key, view, frame.bands, unit), size)
        if stale:
            banded.blit(ground)
            previews = Previews(banded, camera, state, unit)
            previews.bands(frame.bands.figure, frame.bands.near, frame.bands.far)
            previews.waypoints(frame.bands.figure, frame.bands.via)
        return banded

    def _edge(self, frame: TableFrame) -> Edge:
        state = frame.view.state
        figures = [state.figures[slot.figure] for slot in state.order]
        figures = [figure for figure in figures if figure.is_standing]
        order = tuple(
            (replace(self._scene.token_for(state, figure), miniature=False), figure.name)
            for figure in figures
        )
        acting = figures.index(state.acting) if state.acting in figures else None
        words = tuple(errand.words for errand in frame.errands)
        return Edge(state.round, order, acting, frame.view.news, words)


def _draw_aim(previews: Previews, figure: Figure, aim: Aim, metres: bool) -> None:
    move = aim.move
    there = structs.replace(figure, at=move.path[-1]) if move and move.path else figure
    if aim.target:
        previews.sight_line(there, aim.target, aim.attack)
    if move and aim.legal:
        previews.free_attacks(figure, move, odds=False)
    if move and move.path and not aim.target:
        x, y = previews.pixel(there)
        words = place_name(previews.state, there.at)
        if not by_zones(previews.state):
            words += f" · {distance(move.feet, metres)}"
        shapes.pill(
            previews.surface, words,
            (x, y + previews.radius(figure)), previews.text_size,
            theme.TEXT if aim.legal else theme.WARNING, anchor="midtop",
        )  # fmt: skip
