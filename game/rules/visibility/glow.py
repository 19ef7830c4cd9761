"""How the light on each cell looks to some onlookers, which is what a picture is lit from."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.battle.model.figure import Figure
from game.battle.model.fog import FogRules
from game.battle.model.state import State
from game.board.board import Board
from game.board.markers import Light
from game.board.segments import Bools
from game.grid.cells import CELL_FEET, Cell
from game.rules.spaces.hazards import centres
from game.rules.visibility import light
from game.rules.visibility.fog_of_war import lookouts

_Colours: TypeAlias = NDArray[np.float32]

FULL = 128
"""Daylight. Beside a flame there is more."""
_FIRELIGHT = (1.0, 0.73, 0.45)
_UNLIT = np.array([(0, 0, 0), (0.46, 0.52, 0.62), (1, 1, 1)], np.float32)
"""By level. Dim light that comes from no flame is moonlight."""
_FALLOFF = (0, 0.25, 0.6, 1, 1.3, 2, 2.3), (1.98, 1.8, 1.4, 1.0, 0.64, 0.31, 0.2)
"""Radii from a light, and its strength there. From 2 up, red would clip and a flame turn green."""


class Glow(NamedTuple):
    cells: bytes
    """Four for each cell in reading order: red, green, blue, and 1 if it is seen without light."""
    dropped: tuple[Cell, ...]
    """Where torches and lanterns lie."""

    def array(self, like: Bools) -> NDArray[np.uint8]:
        return np.frombuffer(self.cells, np.uint8).reshape(*like.shape, 4)


def glow_for(state: State, onlookers: Sequence[Figure], seen: Bools | None = None) -> Glow | None:
    """None on a map that is all bright. With `seen`, it holds nothing of any other cell."""
    if not light.has_darkness(state.terrain):
        return None
    board = light.board_of(state)
    onlookers = [each for each in onlookers if each.can("see")]
    multiple = max(map(light.light_multiple, onlookers), default=1)
    colours = _lit(
        _fixed(board, multiple), board, light.movable_lights(state, *onlookers), multiple
    )
    cells = np.zeros((*colours.shape[:2], 4), np.uint8)
    cells[..., :3] = (colours * FULL).clip(0, 255)
    for onlooker in onlookers:
        for box, near in light.darkvision_reaches(state, onlooker):
            cells[box][..., 3] |= near
    dropped = [each.cell for each in state.dropped]
    if seen is not None:
        cells[..., 3] |= light.levels_of(state, multiple) == light.DARK
        cells *= seen[..., None]
        dropped = [cell for cell in dropped if seen[cell.y, cell.x]]
    return Glow(cells.tobytes(), tuple(dropped))


def players_glow(state: State, seen: Bools | None = None) -> Glow | None:
    if not light.has_darkness(state.terrain):
        return None
    return glow_for(state, lookouts(state, state.fog.rules or FogRules()), seen)


@lru_cache(4)
def _fixed(board: Board, multiple: int) -> _Colours:
    unlit = _UNLIT[light.unlit_levels(board.terrain)]
    return _lit(unlit, board, board.terrain.markers.lights, multiple)


def _lit(colours: _Colours, board: Board, lights: Iterable[Light], multiple: int) -> _Colours:
    """Two dim lights make no bright one, so the strongest counts."""
    colours = colours.copy()
    for each in lights:
        box, shed = _shed(board, each, multiple)
        colours[box] = np.maximum(colours[box], shed)
    return colours


@lru_cache(256)
def _shed(board: Board, source: Light, multiple: int) -> tuple[tuple[slice, slice], _Colours]:
    radius, grid = source.radius * multiple, board.grid
    box, cells = light.reach_from(board, source.cell, 2 * radius)
    across, down = (
        each[box] - at for each, at in zip(centres(grid), grid.centre(source.cell), strict=True)
    )
    strength = np.interp(np.hypot(across, down) * CELL_FEET / radius, *_FALLOFF) * cells
    colour = np.array(list(bytes.fromhex(source.colour[1:])) or _FIRELIGHT, np.float32)
    return box, (strength[..., None] * colour / (colour.max() or 1)).astype(np.float32)
