"""A cache of the veteran's path searches on one board, since most figures stand still."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from game.ai.veteran.survey import Bools
from game.battle.model.plans import Allowance
from game.board.board import Board
from game.board.nodes import Ints, ahead
from game.board.routes import Routes
from game.board.steps import Masks
from game.board.travel import WALKING
from game.grid.cells import CELL_FEET, Cell, Diagonals, Feet
from game.grid.footprints import Size, span
from game.rules.combat.movement import DOOR_FEET
from game.rules.odds.table import Floats

_NODES_KEPT = 1 << 19
"""Each kind of search is remembered up to about so many nodes in all."""
_LEAST_KEPT = 16


class Walker(NamedTuple):
    start: Cell
    size: Size
    diagonals: Diagonals

    def within(self, cells: Iterable[Any], feet: Feet) -> tuple[Cell, ...]:
        """Those that a walk so long might meet. Without the rest, more walks are the same."""
        (x, y), most = self.start, int(feet) // CELL_FEET + span(self.size) - 1
        left, right, top, bottom = x - most, x + most, y - most, y + most
        return tuple([at for at in cells if left <= at[0] <= right and top <= at[1] <= bottom])


class Reach(NamedTuple):
    """The places where a figure could end its move, its own first."""

    nodes: Ints
    cells: list[Cell]
    feet: Floats
    exposed: Bools
    direct: Routes
    safe: Routes
    """The ways that pass no enemy."""


class PathCache:
    """One board's searches. Its answers are shared, so are never to be changed."""

    def __init__(self, board: Board) -> None:
        self._board = board
        remembered = lru_cache(max(_LEAST_KEPT, _NODES_KEPT // board.nodes.count))
        self.reach = remembered(partial(_reach, board))
        self.ways_from = remembered(partial(_walks, board, blocked=(), limit=None))
        self.walks = remembered(partial(_walks, board))

    @cached_property
    def touching(self) -> Bools:
        """`[direction, node]`: no wall lies between, though a corner may bar the step."""
        offsets, exits = self._board.nodes.offsets, self._board.exits("medium")
        free = np.unpackbits(exits[None], axis=0, count=len(offsets), bitorder="little").view(bool)
        touching = free.copy()
        for first, out in enumerate(offsets[:4] if len(offsets) == 8 else ()):
            for second, on in enumerate(offsets[:4]):
                if out + on in offsets[4:]:
                    touching[offsets.index(out + on)] |= free[first] & ahead(free[second], out)
        return touching

    @cached_property
    def open_sides(self) -> Masks:
        """By node: its ways out, with the doors open."""
        opened = self._board.opening(self._board.shut_doors)
        sides: Masks = np.unpackbits(opened.exits("medium")[None], axis=0).sum(0, np.uint8)
        return sides


_for_walkers, _for_others = (lru_cache(maxsize=most)(PathCache) for most in (4, 8))


def path_cache_for(board: Board) -> PathCache:
    """One battle needs a board for each way of travel in it."""
    return (_for_walkers if board.travel == WALKING else _for_others)(board)


def _walks(board: Board, walker: Walker, blocked: tuple[Cell, ...], limit: Feet | None) -> Routes:
    return board.routes(
        walker.start, walker.size, odd=False, diagonals=walker.diagonals, blocked=blocked,
        limit=limit, through_doors=board.shut_doors, door_feet=DOOR_FEET,
    )  # fmt: skip


def _reach(
    board: Board, walker: Walker, odd: bool, allowance: Allowance, theirs: tuple[Cell, ...],
    ours: tuple[Cell, ...], threats: frozenset[Cell] | None, beyond: tuple[Cell, ...],
) -> Reach:  # fmt: skip
    """With None for `threats`, no place on the whole map is threatened."""
    nodes, parts = board.nodes, board.nodes.footprint(walker.size)
    window = board.window(*walker, theirs, allowance.full)
    direct = safe = Routes(window, odd)
    start, *reached = direct.nodes_reached().tolist()
    crowded = {node - part for node in nodes.of_all(ours) for part in parts}
    free = [node for node in reached if node not in crowded]
    own = np.array([start, *free, *nodes.of_all(beyond)], np.int64)
    feet = direct.feet_at(own)
    exposed = np.zeros(len(own), bool) if threats is None else np.isinf(feet)
    if threats:
        safe = Routes(window.stopping_at(threats), odd)
        round_about, spare = safe.feet_at(own), allowance.with_attack or 0
        exposed = np.isinf(round_about) | (round_about > spare) & (feet <= spare)
        feet = np.where(exposed, feet, round_about)
    feet[len(own) - len(beyond) :] = np.inf
    return Reach(own, nodes.cells(own), feet, exposed, direct, safe)
