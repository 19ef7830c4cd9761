"""What the measuring tools lay on the mat: tapes, sight lines, pings and templates.

Each works out what it shows from `previews.state`, which on the table is what the players know.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import pygame

from game.battle.model.figure import Figure, FigureId
from game.battle.model.fog import Veil
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.board.templates import Template
from game.board.terrain import Cover
from game.draw.figures.tokens import CLEAR_OF_THE_NUMBER
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import shapes, text, theme
from game.draw.primitives.camera import Pixel
from game.draw.primitives.theme import Colour, faded
from game.draw.spaces.painter import Sighting
from game.draw.spaces.registry import painter_of
from game.grid.cells import CELL_FEET, Cell, Point, between
from game.grid.footprints import footprint
from game.rules.players.view import PlayersView
from game.rules.rule_sets import rules_of
from game.rules.spaces.registry import space_of
from game.rules.visibility.light import DARK, has_darkness, level_on

PING_SECONDS = 2.4
TEMPLATE: Colour = (255, 132, 214)
"""No side and no move band has this hue."""
_CAUGHT = theme.mix(TEMPLATE, theme.WHITE, 0.4)
_CASING = faded(theme.INK, 0.75)
_RIPPLES = 3
_RIPPLE_CELLS = 2.6
_CELL_METRES = 1.5


def distance(feet: float, metric: bool) -> str:
    """
    >>> distance(25, metric=False), distance(25, metric=True)
    ('25 ft', '7.5 m')
    """
    if metric:
        return f"{round(feet / CELL_FEET * _CELL_METRES, 1):g} m"
    return f"{round(feet, 1):g} ft"


def _cased_line(previews: Previews, points: list[Pixel], colour: Colour) -> None:
    shapes.polyline(previews.surface, points, _CASING, previews.line * 2.2)
    shapes.polyline(previews.surface, points, colour, previews.line * 1.1)


def _cased_ring(
    previews: Previews, at: Pixel, radius: float, colour: Colour, width: float,
    part: tuple[float, float] | None = None,
) -> None:  # fmt: skip
    casing, edge = faded(theme.INK, theme.opacity(colour) / 340), max(1, previews.line / 2)
    for stroke in ((radius + edge, casing, width + 2 * edge), (radius, colour, width)):
        if part:
            shapes.arc(previews.surface, at, *stroke, *part)
        else:
            shapes.ring(previews.surface, at, *stroke)


def _label(previews: Previews, words: str, at: Pixel, colour: Colour, below: bool) -> None:
    """Clear of the cell at this pixel, and slid back onto the surface if that cell is on it."""
    size = round(previews.text_size * theme.BODY / theme.SMALL)
    box = pygame.Rect(0, 0, text.width(words, size, True) + 2 * size, 2 * size)
    lift = previews.camera.scale * 0.45 + size
    box.center = round(at[0]), round(at[1] + (lift if below else -lift))
    if previews.surface.get_clip().collidepoint(at):
        box.clamp_ip(previews.surface.get_clip())
    shapes.pill(previews.surface, words, box.center, size, border=colour)


@dataclass(frozen=True)
class TapeMark:
    points: tuple[Point, ...]
    reading: str
    shared: bool = False

    def for_players(self, view: PlayersView) -> Mark | None:
        return self if self.shared else None

    def draw(self, previews: Previews) -> None:
        pixels = [previews.camera.to_screen(point) for point in self.points]
        _cased_line(previews, pixels, theme.ACCENT)
        for pixel in pixels:
            previews.dot(pixel, theme.ACCENT)
        if self.reading:
            before, end = pixels[-2:]
            _label(previews, self.reading, end, theme.ACCENT, below=end[1] > before[1])


@dataclass(frozen=True)
class PingMark:
    at: Point
    age: float = 0

    def for_players(self, view: PlayersView) -> Mark:
        return self

    def draw(self, previews: Previews) -> None:
        at = previews.camera.to_screen(self.at)
        cell = max(previews.camera.scale, 3 * previews.text_size)
        for ripple in range(_RIPPLES):
            # Each lasts half of the ping, and the last ends with it.
            spread = 2 * self.age / PING_SECONDS - ripple / (_RIPPLES - 1)
            if 0 <= spread < 1:
                radius = cell * (0.5 + (_RIPPLE_CELLS - 0.5) * (1 - (1 - spread) ** 2))
                _cased_ring(previews, at, radius, faded(theme.WHITE, 2 - 2 * spread), cell / 9)
        colour = faded(theme.ACCENT, 4 * (PING_SECONDS - self.age))
        _cased_ring(previews, at, cell * 0.6, colour, cell / 7)


class Spot(NamedTuple):
    """A cell, or the figure that was picked there, wherever it now stands."""

    cell: Cell
    figure: FigureId | None = None

    def figure_in(self, state: State) -> Figure | None:
        figure = None if self.figure is None else state.figures.get(self.figure)
        return figure if figure and figure.is_on_mat else None

    def body(self, state: State) -> Figure:
        """The figure, or someone with ordinary eyes on the cell."""
        return self.figure_in(state) or Figure(-1, StatBlock("", 1, 0), "", self.cell, 1)

    def cells(self, state: State) -> tuple[Cell, ...]:
        figure = self.figure_in(state)
        if figure is None:
            return (self.cell,)
        return footprint(state.terrain.grid, figure.cell, figure.stats.size)


def sighting(state: State, eye: Spot, target: Spot) -> Sighting:
    seen = painter_of(state).sighting(state, list(product(eye.cells(state), target.cells(state))))
    if (
        has_darkness(state.terrain)
        and level_on(state, *(e.body(state) for e in (eye, target))) == DARK
    ):
        return seen._replace(cover=Cover.FULL)
    return seen


def sight_reading(state: State, seen: Sighting, metric: bool) -> str:
    verdict = "Out of sight" if seen.cover else "In plain sight"
    if Cover.NONE < seen.cover < Cover.FULL:
        verdict = rules_of(state).cover_text(seen.cover).capitalize()
    return verdict + ("" if seen.feet is None else f" · {distance(seen.feet, metric)}")


def cover_colour(cover: Cover) -> Colour:
    return theme.BAD if cover == Cover.FULL else theme.WARNING if cover else theme.GOOD


@dataclass(frozen=True)
class SightLineMark:
    eye: Spot
    target: Spot
    metric: bool = False
    shared: bool = False

    def for_players(self, view: PlayersView) -> Mark | None:
        """Not if it would show where a lurker is, or probe the fog for walls."""
        is_seen = self.eye.figure is None or self.eye.figure in view.state.figures
        target = self.target if self.target.figure_in(view.state) else Spot(self.target.cell)
        is_known = all(view.knows(spot.cells(view.state)[0]) for spot in (self.eye, target))
        return replace(self, target=target) if self.shared and is_seen and is_known else None

    def draw(self, previews: Previews) -> None:
        seen = sighting(previews.state, self.eye, self.target)
        colour = cover_colour(seen.cover)
        start, end = (previews.camera.to_screen(previews.grid.centre(c)) for c in seen.cells)
        previews.region(self.target.cells(previews.state), None, colour)
        # It runs from rim to rim, so that both figures stay readable.
        rim = min(0.4, previews.camera.scale * 0.45 / max(1, math.dist(start, end)))
        tail, tip = between(start, end, rim), between(end, start, rim)
        if seen.cover == Cover.FULL:
            for ink, width in ((_CASING, 2.2), (colour, 1.1)):
                line = previews.line
                shapes.dashed_line(previews.surface, tail, tip, ink, line * width, line * 4)
        else:
            _cased_line(previews, [tail, tip], colour)
        previews.dot(tail, colour)
        words = sight_reading(previews.state, seen, self.metric)
        _label(previews, words, end, colour, below=end[1] > start[1])


@dataclass(frozen=True)
class SightShadeMark:
    """Dims all that the eye does not see."""

    eye: Spot

    def draw(self, previews: Previews) -> None:
        state = previews.state
        eyes = self.eye.cells(state)
        view = previews.camera.bounds(previews.surface.get_clip())
        unseen = painter_of(state).unseen(state, eyes, view)
        if state.computer_gm:
            unseen |= unexplored(state, state.terrain.grid.cells())
        previews.region(unseen, faded(theme.BACKDROP, 0.66), None)
        previews.region(eyes, None, theme.WHITE)


def area_of(state: State, template: Template) -> frozenset[Cell]:
    return space_of(state).area(template)


def figures_caught(state: State, template: Template) -> list[Figure]:
    """The living, fallen or not, with any of their cells in it."""
    area, grid = area_of(state, template), state.terrain.grid
    living = (figure for figure in state.figures.values() if figure.is_living)
    return [f for f in living if not area.isdisjoint(footprint(grid, f.cell, f.stats.size))]


@dataclass(frozen=True)
class TemplateMark:
    template: Template
    lying: bool = False
    """It has been put down, and is drawn more quietly than one in the hand."""
    shared: bool = False

    def for_players(self, view: PlayersView) -> Mark | None:
        return self if self.shared else None

    def with_fogged_part(self) -> tuple[Mark, Mark]:
        """The whole of it, for a tool's list of marks."""
        return FoggedPart(self.template), self

    def draw(self, previews: Previews) -> None:
        """Leaves out unexplored ground, where its edge would trace the rooms for the players."""
        state, origin = previews.state, self.template.origin
        area = area_of(state, self.template)
        fill = faded(TEMPLATE, 0.14 if self.lying else 0.2)
        previews.region(area - unexplored(state, area), fill, TEMPLATE)
        if origin in previews.grid:
            previews.dot(previews.camera.to_screen(self.template.centre(previews.grid)), TEMPLATE)
        for figure in figures_caught(state, self.template):
            radius = previews.radius(figure) + previews.line * 1.9
            part = None if figure.number is None else CLEAR_OF_THE_NUMBER
            at = previews.pixel(figure)
            _cased_ring(previews, at, radius, _CAUGHT, previews.line * 1.3, part)


@dataclass(frozen=True)
class FoggedPart:
    """What a template covers of unexplored ground, for the GM."""

    template: Template

    def draw(self, previews: Previews) -> None:
        area = unexplored(previews.state, area_of(previews.state, self.template))
        previews.region(area, faded(TEMPLATE, 0.14), faded(TEMPLATE, 0.5))


def unexplored(state: State, cells: Iterable[Cell]) -> frozenset[Cell]:
    """Those of these cells that the fog keeps from the players."""
    if state.fog.rules is None:
        return frozenset()
    veils = state.fog.array(state.terrain.grid)
    return frozenset(c for c in cells if veils[c.y, c.x] in (Veil.UNEXPLORED, Veil.HIDDEN))
