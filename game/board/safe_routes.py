"""Routes that trade distance against the free attacks they provoke."""

import heapq
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.board.board import Board
from game.board.jit import kernel
from game.board.moves import NO_TOLLS
from game.board.nodes import Ints
from game.board.routes import NO_SPOTS, SHIFT, UNREACHED, SearchArea, flood
from game.board.steps import Masks, in_feet
from game.grid.cells import Cell, Diagonals, Feet
from game.grid.footprints import Size

WORD = 62
"""Enemies in one word of a mask."""

SPARE_EACH = 48
SPARE_IN_ALL = 20_000
"""Bounds on the part routes kept only because they provoke other enemies than a better one does.

The exact problem is NP-hard. Past these, routes stay legal and the first stays the cheapest.
"""


P_co = TypeVar("P_co", covariant=True)


class Route(NamedTuple, Generic[P_co]):
    """One way to a position, with its length and its risk."""

    steps: tuple[P_co, ...]
    """Without the start."""
    feet: Feet
    provoked: int
    """How many enemies get a free attack on the way."""


def safe_routes(
    board: Board,
    start: Cell,
    size: Size,
    *,
    odd: bool,
    diagonals: Diagonals,
    blocked: Iterable[Cell],
    limit: Feet | None,
    threats: Mapping[Cell, int],
    step_threats: Mapping[tuple[Cell, Cell], int] | None = None,
    via: Sequence[Cell] = (),
    goal: Cell | None = None,
) -> dict[Cell, list[Route[Cell]]]:
    """For each position in reach, or only `goal`, its routes from the cheapest to the safest.

    Each provokes fewer enemies than the one before. `threats[cell]` has a bit for each enemy that
    strikes a figure leaving that position, once a move, and `step_threats` the same for those who
    strike only at certain steps. Every route passes `via` in order.
    """
    window = board.window(start, size, diagonals, blocked, limit)
    cells = [*via] if goal is None else [*via, goal]
    stops = [spot for cell in cells if (spot := window.spot(cell)) is not None]
    if len(stops) < len(cells):
        return {}
    masks = {spot: mask for at, mask in threats.items() if (spot := window.spot(at)) is not None}
    ways = {offset: way for way, offset in enumerate(window.compass[:, 0].tolist())}
    step_masks = {
        spot * len(ways) + ways[to - spot]: mask
        for step, mask in (step_threats or {}).items()
        if (spot := window.spot(step[0])) is not None and (to := window.spot(step[1])) is not None
    }
    count = max([0, *masks.values(), *step_masks.values()]).bit_length() // WORD + 1
    trail, ends = _search(
        window.exits, window.rough, window.ledges.halves[window.band], window.compass,
        _as_words(masks, window.size, count),
        _as_words(step_masks, window.size * len(ways) * bool(step_masks), count),
        _still_to_go(window, stops, len(via) + 1), np.array([window.start, *stops], np.int64),
        window.first, window.nodes.stride, int(odd), window.limit,
    )  # fmt: skip
    return _fronts(window, trail, ends)


def _as_words(masks: dict[int, int], rows: int, count: int) -> Ints:
    words = np.zeros((rows, count), np.int64)
    for word in range(count):
        words[list(masks), word] = [
            mask >> word * WORD & (1 << WORD) - 1 for mask in masks.values()
        ]
    return words


def _still_to_go(window: SearchArea, stops: list[int], legs: int) -> Ints:
    """`[leg, spot]`: the fewest halves that can finish the move, or -1 where nothing can."""
    to_go = np.zeros((legs, window.size), np.int64)
    to_go[:, window.blocked] = -1
    level = np.zeros_like(window.rough)
    exits = window.exits.copy()
    edge = window.nodes.stride + 1
    exits[:edge] = exits[-edge:] = 0  # These floods start off the middle of the window.
    for leg in reversed(range(len(stops))):
        labels, _ = flood(
            exits, level, NO_TOLLS.halves, 0, window.compass,
            window.blocked, NO_SPOTS, stops[leg], 0, window.limit, window.size,
        )  # fmt: skip
        later = to_go[leg + 1, stops[leg]] if leg + 1 < legs else 0
        found = (to_go[leg] >= 0) & (labels >= 0) & (labels < UNREACHED)
        to_go[leg] = np.where(found, (labels >> SHIFT) + max(later, 0), -1)
    return to_go


def _fronts(window: SearchArea, trail: Ints, ends: Ints) -> dict[Cell, list[Route[Cell]]]:
    used = _leading_to(trail, ends)
    paths: dict[int, tuple[Cell, ...]] = {0: ()}
    parts = zip(used.tolist(), window.cells(trail[used, 0]), trail[used, 1].tolist(), strict=True)
    for index, cell, parent in parts:
        paths[index] = (*paths[parent], cell)
    fronts: dict[Cell, list[Route[Cell]]] = {}
    spots, parents, halves, counts = ends.T
    for cell, parent, feet, count in zip(
        window.cells(spots),
        parents.tolist(),
        in_feet(halves).tolist(),
        counts.tolist(),
        strict=True,
    ):
        front = fronts.setdefault(cell, [])
        if front and front[-1].feet == feet:
            front.pop()
        front.append(Route((*paths[parent], cell) if parent >= 0 else (), feet, count))
    return fronts


@kernel
def _leading_to(trail: Ints, ends: Ints) -> Ints:
    """The part routes after the first that finished routes go on from. Parents come first."""
    used = np.zeros(len(trail), np.bool_)
    for end in range(len(ends)):
        part = ends[end, 1]
        while part > 0 and not used[part]:
            used[part], part = True, trail[part, 1]
    return np.flatnonzero(used)


@kernel
def _grown(table: Ints) -> Ints:
    return np.concatenate((table, table))


@kernel
def _is_outdone(trail: Ints, newest: int, mask: Ints) -> bool:
    """Whether a part route kept at this place has provoked no one outside the mask."""
    while newest >= 0:
        others = 0
        for word in range(len(mask)):
            others |= trail[newest, 3 + word] & ~mask[word]
        if others == 0:
            return True
        newest = trail[newest, 2]
    return False


@kernel
def _search(
    exits: Masks, rough: Masks, tolls: NDArray[np.int32], compass: Ints, threats: Ints,
    step_threats: Ints, to_go: Ints, stops: Ints, first: int, stride: int, odd: int, limit: int,
) -> tuple[Ints, Ints]:  # fmt: skip
    """A* over (leg, spot, enemies provoked). `stops` is the start, the waypoints and any goal.

    Returns the part routes as (spot, parent, the one before it at its place, mask...), and the
    finished routes as (spot, parent, halves, enemies provoked) from the cheapest.
    """
    (legs, size), words = to_go.shape, threats.shape[1]
    has_goal = len(stops) > legs
    newest = np.full(legs * size, -1, np.int64)
    spare = np.zeros(legs * size, np.int64)
    fewest_leaving = np.full(legs * size, UNREACHED, np.int64)
    fewest_arriving = np.full(size, UNREACHED, np.int64)
    trail, ends = np.empty((256, 3 + words), np.int64), np.empty((256, 4), np.int64)
    mask, onward = np.zeros(words, np.int64), np.zeros(words, np.int64)
    kept = finished = spare_in_all = 0
    heap = [(odd, 0, 0, odd, int(stops[0]), -1, -1)]
    while heap:
        _, count, wander, halves, place, parent, risky = heapq.heappop(heap)
        leg, spot = divmod(place, size)
        while leg + 1 < legs and spot == stops[leg + 1]:
            leg += 1
        place = leg * size + spot
        if leg == legs - 1 and (not has_goal or spot == stops[-1]):  # noqa: SIM102
            if count < fewest_arriving[spot]:
                fewest_arriving[spot] = count
                if finished == len(ends):
                    ends = _grown(ends)
                ends[finished, 0], ends[finished, 1], ends[finished, 2] = spot, parent, halves
                ends[finished, 3] = count
                finished += 1
        for word in range(words):
            before = trail[parent, 3 + word] if parent >= 0 else 0
            before |= step_threats[risky, word] if risky >= 0 else 0
            mask[word], fresh = before | threats[spot, word], threats[spot, word] & ~before
            while fresh:
                count, fresh = count + 1, fresh & fresh - 1
        if has_goal and count >= fewest_arriving[stops[-1]]:
            continue
        if count < fewest_leaving[place]:
            fewest_leaving[place] = count
        else:
            no_room = spare[place] >= SPARE_EACH or spare_in_all >= SPARE_IN_ALL
            if no_room or _is_outdone(trail, newest[place], mask):
                continue
            spare[place] += 1
            spare_in_all += 1
        if kept == len(trail):
            trail = _grown(trail)
        trail[kept, 0], trail[kept, 1], trail[kept, 2] = spot, parent, newest[place]
        for word in range(words):
            trail[kept, 3 + word] = mask[word]
        newest[place] = kept
        kept += 1

        from_r, from_q = divmod(stops[leg] + first, stride)
        to_r, to_q = divmod(stops[min(leg + 1, len(stops) - 1)] + first, stride)
        for direction in range(len(compass)):
            near = spot + int(compass[direction, 0])
            if not exits[spot] >> direction & 1 or to_go[leg, near] < 0:
                continue
            cost = halves + int(compass[direction, 1] << (int(rough[spot]) >> direction & 1))
            if len(tolls):
                cost += int(tolls[spot, direction])
            if cost + to_go[leg, near] > limit:
                continue
            step, more = int(spot * len(compass) + direction) if len(step_threats) else -1, count
            for word in range(words):
                fresh = step_threats[step, word] & ~mask[word] if step >= 0 else 0
                onward[word] = mask[word] | fresh | threats[near, word]
                while fresh:
                    more, fresh = more + 1, fresh & fresh - 1
            if has_goal or leg < legs - 1 or more >= fewest_arriving[near]:  # noqa: SIM102
                if _is_outdone(trail, newest[leg * size + near], onward):
                    continue
            # Among equals: few diagonals, close to the line to the next stop, and few turns.
            r, q = divmod(near + first, stride)
            aside = abs((q - from_q) * (to_r - from_r) - (r - from_r) * (to_q - from_q))
            turn = int(parent >= 0 and spot - trail[parent, 0] != near - spot)
            worse = wander + int((compass[direction, 2] << 36) + 4 * aside) + turn
            bound = cost + int(to_go[leg, near])
            heapq.heappush(heap, (bound, more, worse, cost, leg * size + near, kept - 1, step))
    return trail[:kept], ends[:finished]
