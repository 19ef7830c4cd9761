"""What is lit, and what a figure sees by that light or by its darkvision.

Arrays are indexed `[y, x]`. They are kept and shared, so must never be changed.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.battle.model.figure import Figure
from game.battle.model.flames import RADIUS
from game.battle.model.state import State
from game.board.board import Board, board_for
from game.board.markers import MOST_RADIUS, Brightness, Light
from game.board.segments import Bools
from game.board.terrain import Terrain
from game.grid.cells import CELL_FEET, Cell, Feet
from game.rules.spaces.registry import space_of
from game.rules.traits.nature.senses import Darkvision, LowLightVision, Sense
from game.rules.traits.nature.senses import Light as ShedsLight
from game.rules.traits.registry import trait_of
from game.util.caching import remembers_last

Levels: TypeAlias = NDArray[np.uint8]

DARK, DIM, BRIGHT = range(3)
LEVELS: dict[Brightness, int] = {"dark": DARK, "dim": DIM, "bright": BRIGHT}


class Reach(NamedTuple):
    """The cells in view of one cell, out to some distance."""

    box: tuple[slice, slice]
    cells: Bools
    """Within the box."""


@remembers_last
def has_darkness(terrain: Terrain, /) -> bool:
    """Whether any of it is less than bright. If not, no light makes any difference."""
    shaded = (area.kind in ("dim", "dark") for area in terrain.areas)
    return terrain.markers.light != "bright" or any(shaded)


def darkvision(figure: Figure) -> Feet:
    return _feet(figure, Darkvision)


def light_multiple(figure: Figure) -> int:
    """How many times as far as usual a light carries for it."""
    return 1 + (LowLightVision.key in figure.stats.traits)


def _feet(figure: Figure, kind: type[Sense]) -> Feet:
    sense = trait_of(figure.stats, kind) if kind.key in figure.stats.traits else None
    return sense.feet if sense else 0


def light_of(figure: Figure) -> Feet:
    """The radius of what it carries or sheds."""
    if not (figure.flame or figure.stats.traits) or not figure.is_on_mat:
        return 0
    own = _feet(figure, ShedsLight) if figure.is_living else 0
    return min(MOST_RADIUS, max(own, RADIUS[figure.flame.kind] if figure.flame else 0))


def movable_lights(state: State, *own: Figure) -> tuple[Light, ...]:
    """Those carried or dropped, counting these figures' even if they are hidden."""
    carried = _carried(state) | dict(_shed(own))
    return (*carried.values(), *_dropped(state))


def _dropped(state: State) -> Iterator[Light]:
    return (Light(each.cell, RADIUS[each.flame.kind]) for each in state.dropped)


@remembers_last
def _carried(state: State, /) -> dict[int, Light]:
    """One who is hidden shows its light to no one else."""
    return dict(_shed(figure for figure in state.figures.values() if not figure.hidden))


def _shed(figures: Iterable[Figure]) -> Iterator[tuple[int, Light]]:
    return ((f.id, Light(f.cell, radius)) for f in figures if (radius := light_of(f)))


def board_of(state: State) -> Board:
    return board_for(state.terrain, state.open_doors)


@lru_cache(1024)
def reach_from(board: Board, cell: Cell, feet: Feet) -> Reach:
    grid, steps, nodes = board.grid, feet // CELL_FEET, board.nodes
    x, y = cell
    box = np.s_[
        max(0, y - steps) : max(0, y + steps + 1), max(0, x - steps) : max(0, x + steps + 1)
    ]
    around = nodes.of_cells[box]
    if cell not in grid:
        return Reach(box, np.zeros(around.shape, np.bool_))
    apart, diagonals = nodes.steps_apart(nodes.array([cell]), around.ravel())
    away = (apart + diagonals // 2).reshape(around.shape) * CELL_FEET
    return Reach(box, board.field_of_view(cell, steps)[box] & (away <= feet))


@lru_cache(8)
def unlit_levels(terrain: Terrain) -> Levels:
    """Before any light is counted. Of areas that overlap, the later holds."""
    grid = terrain.grid
    levels = np.full((grid.height, grid.width), LEVELS[terrain.markers.light], np.uint8)
    for area in terrain.areas:
        if area.kind in ("bright", "dim", "dark"):
            for x, y in filter(grid.__contains__, area.cells):
                levels[y, x] = LEVELS[area.kind]
    return levels


def _brightened(levels: Levels, board: Board, lights: Iterable[Light], multiple: int) -> Levels:
    return board.lit(levels, [(light.cell, light.radius * multiple) for light in lights])


@lru_cache(16)
def _fixed_levels(board: Board, multiple: int) -> Levels:
    terrain = board.terrain
    return _brightened(unlit_levels(terrain), board, terrain.markers.lights, multiple)


@lru_cache(64)
def _levels(board: Board, movable: tuple[Light, ...], multiple: int) -> Levels:
    return _brightened(_fixed_levels(board, multiple), board, movable, multiple)


@remembers_last
def _usual_levels(state: State, /) -> Levels:
    return _levels(board_of(state), movable_lights(state), 1)


def levels_of(state: State, multiple: int = 1, *own: Figure) -> Levels:
    """`DARK`, `DIM` or `BRIGHT` for each cell, to eyes with this `light_multiple`."""
    if multiple == 1 and not any(map(light_of, own)):
        return _usual_levels(state)
    return _levels(board_of(state), movable_lights(state, *own), multiple)


def darkvision_reaches(state: State, viewer: Figure) -> list[Reach]:
    feet = darkvision(viewer)
    eyes = space_of(state).cells(viewer) if feet else ()
    return [reach_from(board_of(state), eye, feet) for eye in eyes]


def made_out(state: State, viewer: Figure) -> Bools:
    """The cells that the viewer would see if the line to each were clear."""
    if not (viewer.stats.traits or viewer.hidden):
        return _lit_cells(state)
    cells: Bools = levels_of(state, light_multiple(viewer), *[viewer] * viewer.hidden) > DARK
    for box, near in darkvision_reaches(state, viewer):
        cells[box] |= near
    return cells


@remembers_last
def _lit_cells(state: State, /) -> Bools:
    return _usual_levels(state) > DARK


def level_on(state: State, viewer: Figure, target: Figure) -> int:
    """How well lit the best lit part of the target looks, given a clear line.

    Previews ask this from many places, so the viewer's own light is counted by distance alone.
    """
    if not has_darkness(state.terrain) or light_of(target):
        return BRIGHT
    grid, space, multiple = state.terrain.grid, space_of(state), light_multiple(viewer)
    cells = [cell for cell in space.cells(target) if cell in grid]
    own, level = light_of(viewer) * multiple, DARK
    if cells and (bright_to := max(own, darkvision(viewer))):
        feet = min(grid.feet_between(eye, cell) for eye in space.cells(viewer) for cell in cells)
        if feet <= bright_to:
            return BRIGHT
        level = DIM if feet <= 2 * own else DARK
    levels = levels_without(state, viewer)
    return max([level, *(levels.item(y, x) for x, y in cells)])


def levels_without(state: State, viewer: Figure) -> Levels:
    """As they would look to the viewer if it had no light of its own."""
    if viewer.id not in _carried(state):
        return levels_of(state, light_multiple(viewer))
    others = (light for key, light in _carried(state).items() if key != viewer.id)
    return _levels(board_of(state), (*others, *_dropped(state)), light_multiple(viewer))
