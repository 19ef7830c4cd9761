"""The ground that shooters cover with pass-through fire."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from game.battle.model.figure import CoveredArea, Figure, Position
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import icons, regions, shapes, theme
from game.draw.primitives.camera import Pixel
from game.draw.primitives.theme import Colour, faded
from game.grid.cells import Cell, between
from game.grid.footprints import footprint
from game.rules.players.view import PlayersView
from game.rules.spaces.registry import space_of

_CASING = faded(theme.INK, 0.6)
_TINT = 0.2


@dataclass(frozen=True)
class CoveredAreasMark:
    """The area of every shooter that the screen shows, and of no other."""

    def for_players(self, view: PlayersView) -> Mark | None:
        return self if any(figure.watch for figure in view.state.figures.values()) else None

    def draw(self, previews: Previews) -> None:
        watches = [(f, f.watch) for f in previews.state.figures.values() if f.watch]
        # One tint for a side, or ground that several cover would be blotted out.
        for colour in dict.fromkeys(_colour(previews, shooter) for shooter, _ in watches):
            areas = (watch.cells for f, watch in watches if _colour(previews, f) == colour)
            _tint(previews, frozenset().union(*areas), colour)
        for shooter, watch in watches:
            _draw_outline(previews, shooter, watch.cells, _colour(previews, shooter))
        for shooter, watch in watches:
            _draw_badge(previews, shooter, watch)


@dataclass(frozen=True)
class AimedAreaMark:
    """An area that is yet to be chosen, with the places in it that can be hit."""

    shooter: Figure
    cells: frozenset[Cell]
    shootable: Collection[Position]

    def draw(self, previews: Previews) -> None:
        colour = _colour(previews, self.shooter) if self.shootable else theme.MUTED
        _tint(previews, self.cells, colour)
        _draw_outline(previews, self.shooter, self.cells, colour)
        if not space_of(previews.state).has_cells:
            return
        for cell in self.cells:
            at = previews.camera.to_screen(previews.grid.centre(cell))
            (_draw_sights if cell in self.shootable else _draw_cross)(previews, at)


def _colour(previews: Previews, shooter: Figure) -> Colour:
    return theme.side_colour(previews.state.side_index(shooter.side))


def _tint(previews: Previews, cells: frozenset[Cell], colour: Colour) -> None:
    """Marks lie over the figures, whose own colours must stay true."""
    standing = previews.state.standing()
    taken = (footprint(previews.grid, figure.cell, figure.stats.size) for figure in standing)
    previews.region(cells.difference(*taken), faded(colour, _TINT), None)


def _draw_outline(
    previews: Previews, shooter: Figure, cells: frozenset[Cell], colour: Colour
) -> None:
    if not cells:
        return
    bright = theme.mix(colour, theme.WHITE, 0.3)
    previews.region(cells, None, bright)
    start, end = previews.pixel(shooter), _nearest_edge(previews, shooter, cells)
    gap, line = previews.radius(shooter) + previews.line, previews.line
    if (length := math.dist(start, end)) > gap and shooter.at not in cells:
        start = between(start, end, gap / length)
        for ink, width in ((_CASING, 1.9), (bright, 0.9)):
            shapes.dashed_line(previews.surface, start, end, ink, line * width, line * 3.5)


def _nearest_edge(previews: Previews, shooter: Figure, cells: frozenset[Cell]) -> Pixel:
    edges, start = regions.boundary(previews.grid, cells), previews.pixel(shooter)
    middles = (previews.camera.to_screen(between(a, b, 0.5)) for a, b in edges)
    return min(middles, key=lambda at: math.dist(at, start))


def _draw_badge(previews: Previews, shooter: Figure, watch: CoveredArea) -> None:
    """Where the line meets the area, so that colour is not all that says what it is."""
    at, radius = _nearest_edge(previews, shooter, watch.cells), previews.line * 4.6
    shapes.disc(previews.surface, at, radius + previews.line / 2, theme.INK)
    shapes.disc(previews.surface, at, radius, _colour(previews, shooter))
    icons.draw_icon(previews.surface, "bow", at, round(radius * 1.35), theme.WHITE)


def _draw_sights(previews: Previews, at: Pixel) -> None:
    radius, line = previews.camera.scale * 0.2, previews.line
    shapes.ring(previews.surface, at, radius + line / 2, _CASING, line * 1.8)
    shapes.ring(previews.surface, at, radius, theme.WHITE, line * 0.8)
    shapes.disc(previews.surface, at, line * 0.8, theme.WHITE)


def _draw_cross(previews: Previews, at: Pixel) -> None:
    (x, y), arm = at, previews.camera.scale * 0.12
    bars = [((x - arm, y - way), (x + arm, y + way)) for way in (arm, -arm)]
    shapes.strokes(previews.surface, bars, _CASING, previews.line * 1.9)
    shapes.strokes(previews.surface, bars, theme.MUTED, previews.line * 0.9)
