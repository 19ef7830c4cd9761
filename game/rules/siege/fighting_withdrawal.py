"""The fighting withdrawal: 10 ft away from a melee are safe, and any more are not."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.grid.cells import Feet
from game.rules.siege.fly_by import fly_bys, yet_to_strike
from game.rules.spaces.registry import space_of

SAFE_FEET: Feet = 10


def left_behind(state: State) -> list[Figure]:
    """The enemies that the acting figure began its turn engaged with, yet to have a fly-by."""
    mover, turn = state.current()
    if not (turn.engaged_at_start and state.house.fighting_withdrawal):
        return []
    return yet_to_strike(
        state, [e for e in state.enemies_of(mover) if e.id in turn.engaged_at_start]
    )


def is_too_far(state: State, feet: Feet, end: Position) -> bool:
    _, turn = state.current()
    return space_of(state).is_beyond(turn.began_at, end, turn.feet + feet, SAFE_FEET)


def only_closes_on(state: State, enemy: Figure, path: Sequence[Position]) -> bool:
    """Walking up to an enemy with a long reach is no withdrawal from it, however far it is."""
    (mover, turn), space = state.current(), space_of(state)
    steps = pairwise((*[turn.began_at] * turn.stepped, mover.at, *path))
    return bool(path) and all(space.closes_on(enemy, replace(mover, at=a), b) for a, b in steps)


def parting_blows(state: State, path: Sequence[Position] = ()) -> Iterator[list[AttackPlan]]:
    """The fly-bys for going too far, as if from where the turn began."""
    if enemies := [e for e in left_behind(state) if not only_closes_on(state, e, path)]:
        mover, turn = state.current()
        mover = replace(mover, at=turn.began_at)
        yield from fly_bys(state.with_figures([mover]), mover, enemies)
