"""Whom an area would catch, roughly and from many places at once. The rule set has the last word.

Points are complex numbers, in cells.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from game.ai.veteran.survey import Bools
from game.battle.model.figure import Figure, Position
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.board.templates import CORNERS
from game.grid.cells import CELL_FEET, Cell
from game.grid.footprints import middle, span
from game.grid.grid import Grid
from game.rules.spaces.registry import space_of

Points: TypeAlias = NDArray[np.complex128]

_TO_THE_CROSSING = -0.5 - 0.5j
"""From a square's middle to `CORNERS[0]`."""
_LINE_WIDTH = 0.5


@lru_cache(maxsize=4)
def _centres(grid: Grid) -> Points:
    """By `[y, x]`."""
    rows = (
        [complex(*grid.centre(Cell(x, y))) for x in range(grid.width)] for y in range(grid.height)
    )
    return np.array(list(rows))


class Crowd:
    """Figures on cells, and the areas that could be laid over them."""

    def __init__(self, view: State, figures: Sequence[Figure]) -> None:
        grid = self._grid = view.terrain.grid
        self.on_crossings = bool(space_of(view).burst(0, Cell(0, 0), CORNERS[0]).corner)
        self.points: Points = np.array([self.point_of(figure) for figure in figures], complex)
        self._girths = np.array([(span(figure.stats.size) - 1) / 2 for figure in figures])
        self._slack = 0.05 if grid.is_hex else 0.45

    def point_of(self, figure: Figure) -> complex:
        return complex(*middle(self._grid, figure.cell, figure.stats.size))

    def points_for(self, figure: Figure, places: Iterable[Position]) -> Points:
        """Where its middle would be."""
        x, y = np.array(cast(list[Cell], list(places))).T
        centres = _centres(self._grid)
        points: Points = centres[y, x] + self.point_of(figure) - centres[figure.cell[::-1]]
        return points

    def radius(self, power: Power) -> float:
        is_aimed = power.area == "burst" and power.range
        return power.size / CELL_FEET + (-0.25 if is_aimed and self.on_crossings else self._slack)

    def aims_near(self, points: Points, radius: float) -> tuple[NDArray[np.int64], Points]:
        """The `(y, x)` of the cells in a box round these points, and a burst's middle for each."""
        centres = _centres(self._grid) + _TO_THE_CROSSING * self.on_crossings
        across, down = centres[0].real, centres[:, 0].imag
        xs = np.flatnonzero(
            (across >= points.real.min() - radius) & (across <= points.real.max() + radius)
        )
        ys = np.flatnonzero(
            (down >= points.imag.min() - radius) & (down <= points.imag.max() + radius)
        )
        cells = np.stack(np.meshgrid(ys, xs, indexing="ij"), -1).reshape(-1, 2)
        return cells, centres[cells[:, 0], cells[:, 1]]

    def in_bursts(self, middles: Points, radius: float) -> Bools:
        """`[middle, figure]`."""
        caught: Bools = abs(middles[:, None] - self.points) <= radius + self._girths
        return caught

    def in_sprays(self, power: Power, origins: Points, aims: Points) -> Bools:
        """`[origin, aim, figure]`, for a cone or a line."""
        ways = aims - origins[:, None]
        ways /= np.maximum(abs(ways), 1e-9)
        offsets = self.points - origins[:, None]
        turned = offsets[:, None, :] * ways.conj()[:, :, None]
        spread = 1 / math.sqrt(3) if self._grid.is_hex else 1
        width = _LINE_WIDTH if power.area == "line" else (turned.real - 0.4) * spread
        within = abs(offsets) <= self.radius(power) + self._girths
        caught: Bools = (turned.real > 0) & (abs(turned.imag) <= width + self._girths)
        caught &= within[:, None, :]
        return caught
