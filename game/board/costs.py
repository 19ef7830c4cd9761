"""What steps cost.

Searches count in halves of a 5-ft step, starting from 1 if the diagonal count is odd. A diagonal
is 3 halves and difficult ground doubles a step, so `halves // 2` steps have been paid for and
`halves % 2` is the diagonal count's parity. The lower count is never the worse one to go on from.
"""

from itertools import product
from typing import NamedTuple, TypeVar

from game.board.nodes import Ints
from game.grid.cells import CELL_FEET, Diagonals, Feet
from game.grid.grid import Grid

N = TypeVar("N", int, Ints)


class Step(NamedTuple):
    """The cost of one step."""

    feet: Feet
    odd: bool
    """Whether the count of diagonals is odd after it."""
    difficult: bool


def is_diagonal(grid: Grid, direction: int) -> bool:
    return direction >= 4 and grid.layout == "square"


def halves_for(grid: Grid, direction: int, diagonals: Diagonals) -> int:
    """The cost of a step on open floor."""
    return 3 if diagonals == "5-10-5" and is_diagonal(grid, direction) else 2


def in_feet(halves: N) -> N:
    return halves // 2 * CELL_FEET


def _step(odd: bool, halves: int, difficult: bool) -> Step:
    total = odd + (halves << difficult)
    return Step(in_feet(total), bool(total & 1), difficult)


STEPS = {key: _step(*key) for key in product((False, True), (2, 3), (False, True))}
"""Every step there is: by the parity before it, its halves on open floor, and its difficulty."""
