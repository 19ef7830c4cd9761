"""Cells numbered so that a step in one direction adds the same amount everywhere."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.board.jit import kernel
from game.grid.cells import Cell
from game.grid.footprints import Size, footprint_offsets
from game.grid.grid import Grid

Node: TypeAlias = int
"""A cell's index in a flat array of axial rows, which has a margin off the map."""

Ints: TypeAlias = NDArray[np.int64]

_MARGIN = 7  # The widest figure and a step.


class Nodes:
    """The numbering of one grid's cells."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self._width, self._height = grid, grid.width, grid.height
        across = np.array([grid.to_axial(Cell(x, 0)) for x in range(grid.width)])
        down = np.array([grid.to_axial(Cell(0, y)) for y in range(grid.height)])
        low = across.min(0) + down.min(0) - _MARGIN
        self.stride, lines = (across.max(0) + down.max(0) + _MARGIN + 1 - low).tolist()
        self.count: int = self.stride * lines
        self._across: list[int] = ((across - low) @ (1, self.stride)).tolist()
        self._down: list[int] = (down @ (1, self.stride)).tolist()
        self.of_cells: Ints = np.add.outer(self._down, self._across)
        ys, xs = (self.layer(each) for each in np.indices(self.of_cells.shape, np.int32))
        self._xys = np.stack([xs, ys], axis=1)
        self.offsets: list[int] = [q + r * self.stride for q, r in grid.steps]
        self.directions = {offset: direction for direction, offset in enumerate(self.offsets)}
        self.opposites = [self.directions[-offset] for offset in self.offsets]

    def of(self, cell: Cell) -> Node | None:
        """None for a cell off the map."""
        x, y = cell
        if 0 <= x < self._width and 0 <= y < self._height:
            return self._across[x] + self._down[y]
        return None

    def of_all(self, cells: Iterable[Cell]) -> list[Node]:
        """The nodes of those cells that are on the map."""
        across, down, width, height = self._across, self._down, self._width, self._height
        return [across[x] + down[y] for x, y in cells if 0 <= x < width and 0 <= y < height]

    def array(self, cells: Iterable[Cell]) -> Ints:
        return np.array(self.of_all(cells), np.int64)

    def cells(self, nodes: Ints) -> list[Cell]:
        pairs = self._xys.take(nodes, 0).tolist()
        return list(map(tuple.__new__, repeat(Cell), pairs))  # Half the cost of calling Cell.

    def steps_apart(self, a: Ints, b: Ints) -> tuple[Ints, Ints]:
        """`[a, b]`: the steps between them in the open, and how many of those are diagonals."""
        return _steps_apart(a, b, self.stride, self.grid.is_hex)

    def layer(self, values: NDArray[Any]) -> NDArray[Any]:
        """An array indexed `[y, x]` as one indexed by node, with zeros off the map."""
        flat = np.zeros(self.count, values.dtype)
        flat[self.of_cells] = values
        return flat

    def footprint(self, size: Size) -> list[int]:
        """What to add to a figure's node for each cell under it."""
        return [q + r * self.stride for q, r in footprint_offsets(self.grid.layout, size)]


nodes_of = lru_cache(4)(Nodes)
"""Shared, so that what is remembered by them outlasts a change to the terrain."""


@kernel
def _steps_apart(a: Ints, b: Ints, stride: int, is_hex: bool) -> tuple[Ints, Ints]:
    steps, diagonals = np.empty((len(a), len(b)), np.int64), np.empty((len(a), len(b)), np.int64)
    for j in range(len(b)):
        r, q = divmod(b[j], stride)
        for i in range(len(a)):
            dq, dr = a[i] % stride - q, a[i] // stride - r
            steps[i, j] = max(abs(dq), abs(dr), abs(dq + dr) if is_hex else 0)
            diagonals[i, j] = 0 if is_hex else min(abs(dq), abs(dr))
    return steps, diagonals


def ahead(layer: NDArray[Any], offset: int) -> NDArray[Any]:
    """For each node, the layer's value at this offset from it."""
    cut = offset % len(layer)
    return np.concatenate((layer[cut:], layer[:cut]))  # A fifth of the cost of np.roll.
