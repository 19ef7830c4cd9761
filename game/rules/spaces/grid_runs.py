"""Charging and rushing over squares and hexes."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from game.board.terrain import Ground, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid

_HAIR = 1e-4


def straight_lines(grid: Grid, start: Cell, end: Cell) -> list[tuple[Cell, ...]]:
    """The steps along the line between two centres: both ways, where it runs between cells."""
    steps = grid.steps_between(start, end)
    (ax, ay), (bx, by) = grid.centre(start), grid.centre(end)
    parts = [step / steps for step in range(1, steps + 1)]
    lines = (
        tuple(
            grid.cell_at((ax + (bx - ax) * t + hair, ay + (by - ay) * t + 3 * hair)) for t in parts
        )
        for hair in (_HAIR, -_HAIR)
    )
    return list(dict.fromkeys(lines)) if steps else []


def ruggedness(ground: Ground) -> int | None:
    """0, 1 or 2 for easy, average or hard. None for what is not rushed, such as a window."""
    if not ground.is_difficult or ground == Ground.WINDOW:
        return None
    return {Ground.DIFFICULT_EASY: 0, Ground.DIFFICULT_HARD: 2}.get(ground, 1)


@lru_cache(maxsize=8)
def as_rushed(terrain: Terrain) -> Terrain:
    """The terrain for one who crosses rough ground at full speed."""
    smoothed = [ground if ruggedness(ground) is None else Ground.FLOOR for ground in Ground]
    return replace(terrain, ground=np.array(smoothed, np.uint8)[terrain.ground_array()].tobytes())
