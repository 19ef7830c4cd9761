"""The ground that shooters cover with pass-through fire."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.state import State
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import regions, shapes, theme
from game.draw.primitives.camera import Pixel
from game.draw.primitives.theme import Colour, faded
from game.grid.cells import Cell, between
from game.grid.footprints import footprint
from game.rules.players.view import PlayersView
from game.rules.spaces.registry import space_of
from game.util.caching import remembers_last

_CASING = faded(theme.INK, 0.6)
_TINT = 0.2
_MOST_LINES = 2
"""More than this many cross each other, and say nothing."""


@dataclass(frozen=True)
class CoveredAreasMark:
    """The area of every shooter that the screen shows, and of no other.

    Those that bear on this turn are tinted, and the rest are thin outlines.
    """

    pointed_at: FigureId | None = None
    """Its area is shown in full too."""

    def for_players(self, view: PlayersView) -> Mark | None:
        return CoveredAreasMark() if any(f.watch for f in view.state.figures.values()) else None

    def draw(self, previews: Previews) -> None:
        state = previews.state
        bearing, sides = _sorted_out(state)
        for side, (loud, quiet) in sides.items():
            colour = theme.side_colour(state.side_index(side))
            thin = faded(_bright(colour), 0.75), max(1, previews.line * 0.4)
            regions.region(previews.surface, previews.camera, previews.grid, quiet, None, *thin)
            # One tint and one outline for a side, or ground that several cover is blotted out.
            _tint(previews, loud, colour)
            previews.region(loud, None, _bright(colour))
        named = bearing if len(bearing) <= _MOST_LINES or not state.acting else []
        named = [f for f in state.figures.values() if f.id == self.pointed_at and f.watch] or named
        for shooter in named:
            _draw_outline(previews, shooter, _cells(shooter), _colour(previews, shooter))
        for shooter in named:
            _draw_badge(previews, shooter, _nearest_edge(previews, shooter, _cells(shooter)))
        if not named and bearing and state.acting:
            # One says what the tint is, on the side that the acting figure would enter by.
            cells = sides[bearing[0].side][0]
            _draw_badge(previews, bearing[0], _nearest_edge(previews, state.acting, cells))


def _cells(shooter: Figure) -> frozenset[Cell]:
    return shooter.watch.cells if shooter.watch else frozenset()


def bears_on_turn(state: State, shooter: Figure) -> bool:
    """It is the acting figure's own area, or one that it could walk into and be shot at."""
    acting, grid = state.acting, state.terrain.grid
    if acting is None or acting.id == shooter.id:
        return True
    if acting.side == shooter.side or shooter.shot_in_round == state.round:
        return False
    if not space_of(state).has_cells:
        return True
    own = footprint(grid, acting.cell, acting.stats.size)
    return any(grid.feet_between(a, b) <= acting.speed for a in own for b in _cells(shooter))


@remembers_last
def _sorted_out(
    state: State, /
) -> tuple[list[Figure], dict[str, tuple[frozenset[Cell], frozenset[Cell]]]]:
    """The shooters that bear on this turn, and for each side their ground and the others'."""
    shooters = [figure for figure in state.figures.values() if _cells(figure)]
    bearing, sides = [each for each in shooters if bears_on_turn(state, each)], {}
    for side in dict.fromkeys(each.side for each in shooters):
        loud, whole = (
            frozenset().union(*(_cells(each) for each in group if each.side == side))
            for group in (bearing, shooters)
        )
        sides[side] = loud, whole - loud
    return bearing, sides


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


def _bright(colour: Colour) -> Colour:
    return theme.mix(colour, theme.WHITE, 0.3)


def _tint(previews: Previews, cells: frozenset[Cell], colour: Colour) -> None:
    """Marks lie over the figures, whose own colours must stay true."""
    if not cells:
        return
    standing = previews.state.standing()
    taken = (footprint(previews.grid, figure.cell, figure.stats.size) for figure in standing)
    previews.region(cells.difference(*taken), faded(colour, _TINT), None)


def _draw_outline(
    previews: Previews, shooter: Figure, cells: frozenset[Cell], colour: Colour
) -> None:
    if not cells:
        return
    bright = _bright(colour)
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


def _draw_badge(previews: Previews, shooter: Figure, at: Pixel) -> None:
    """So that colour is not all that says what an area is."""
    colour, line = _bright(_colour(previews, shooter)), previews.line
    shapes.badge(previews.surface, at, line * 3.4, "bow", colour, line / 2)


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
