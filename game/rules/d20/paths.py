"""Choosing among the paths to a place, by their cost and the attacks of opportunity they give."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import pairwise

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.figure import Position
from game.battle.model.state import State
from game.battle.protocols.space import Path
from game.grid.cells import Cell, Feet
from game.rules.combat.engagement import as_bits
from game.rules.combat.hazards import places_to_avoid
from game.rules.combat.movement import with_free_ends
from game.rules.combat.traps import trapped_places
from game.rules.commands import Move
from game.rules.d20 import opportunity, readying
from game.rules.d20.movement import check_movement, is_rough, leaves_safely
from game.rules.d20.turn import allowance, walking_left
from game.rules.spaces.grid_ways import straight_lines
from game.rules.spaces.registry import space_of
from game.util.caching import remembers_last


@remembers_last
def threats(state: State, /) -> Mapping[Position, int]:
    bits = as_bits([*opportunity.threats(state), *places_to_avoid(state), *trapped_places(state)])
    if leaves_safely(state):
        bits.pop(state.current()[0].at, None)
    return bits


def _search(
    state: State, limit: Feet | None, via: Sequence[Position], goal: Position | None = None
) -> Mapping[Position, Sequence[Path]]:
    (mover, turn), space = state.current(), space_of(state)
    search = partial(space.paths, mover, turn.odd_diagonal, threats(state), via=via)
    if not any(enemy.poise.readied for enemy in state.enemies_of(mover)):
        return search(limit=limit, goal=goal)
    # Readied attacks are weighed as far as it could go this turn.
    near = {mover.at, *search(limit=allowance(state).full)}
    taken = max(threats(state).values(), default=0).bit_length()
    sprung = as_bits(readying.triggering_steps(state, near))
    return search(limit=limit, goal=goal, step_threats={k: v << taken for k, v in sprung.items()})


def safest_paths(
    state: State, via: Sequence[Position] = ()
) -> dict[Position, tuple[Position, ...]]:
    mover, turn = state.current()
    fronts = _search(state, allowance(state).full, via)
    ends = list(fronts)
    if turn.gait == "run":
        return with_free_ends(state, _runs(state, ends))
    if mover.stats.shares_cells and not walking_left(state):
        ends = [at for at in ends if not check_movement(state, Move((at,)))]
    best = {at: min(fronts[at], key=lambda path: (path.provoked, path.feet)).steps for at in ends}
    return with_free_ends(state, best)


def _runs(state: State, ends: Sequence[Position]) -> dict[Position, tuple[Position, ...]]:
    """A clear line is as short as any path, so to an end within reach it is never too far."""
    (mover, _), space = state.current(), space_of(state)

    @cache
    def is_clear(start: Cell, to: Cell) -> bool:
        there = replace(mover, at=start)
        if isinstance(space.stride(there, to, False), Refusal) or is_rough(state, there, [to]):
            return False
        return not space.in_the_way(mover, to)

    return {
        end: line
        for end in ends
        if isinstance(end, Cell)
        for line in straight_lines(state.terrain.grid, mover.cell, end)
        if all(is_clear(*step) for step in pairwise((mover.cell, *line)))
    }


def cheapest_path(state: State, stops: Sequence[Position]) -> tuple[Position, ...] | None:
    *via, goal = stops
    fronts = _search(state, None, via, goal)
    if not fronts.get(goal):
        return None
    return min(fronts[goal], key=lambda path: (path.feet, path.provoked)).steps
