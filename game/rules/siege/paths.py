"""Choosing among the paths to a place, by their cost and the fly-bys they give."""

from collections.abc import Sequence

from game.battle.figure import Position
from game.battle.space import Path
from game.battle.state import State
from game.rules.common.spaces import space_of
from game.rules.siege import fighting_withdrawal, fly_by, pass_through_fire
from game.rules.siege.turn import allowance


def safest_paths(state: State, via: Sequence[Position]) -> dict[Position, tuple[Position, ...]]:
    (mover, turn), space = state.current(), space_of(state)
    parting = sum(
        options[0].attacker not in state.ruling.waived
        for options in fighting_withdrawal.parting_blows(state)
    )

    def danger(path: Path) -> tuple[int, int]:
        too_far = fighting_withdrawal.is_too_far(state, path.feet, (mover.at, *path.steps)[-1])
        return path.provoked + parting * too_far, path.feet

    limit = allowance(state).full
    fronts = space.paths(mover, turn.odd_diagonal, _threats(state), limit=limit, via=via)
    best = {at: min(front, key=danger).steps for at, front in fronts.items()}
    return {at: steps for at, steps in best.items() if steps and not space.occupants(mover, at)}


def cheapest_path(state: State, stops: Sequence[Position]) -> tuple[Position, ...] | None:
    mover, turn = state.current()
    *via, goal = stops
    fronts = space_of(state).paths(
        mover, turn.odd_diagonal, _threats(state), limit=None, via=via, goal=goal
    )
    return fronts[goal][0].steps if fronts.get(goal) else None


def _threats(state: State) -> dict[Position, int]:
    """A covered area counts like one more enemy's reach."""
    mover, bits = state.current()[0], fly_by.threats(state)
    first = max(bits.values(), default=0).bit_length()
    for index, shooter in enumerate(pass_through_fire.watchers(state, mover), first):
        for at in pass_through_fire.threatened(state, shooter, mover):
            bits[at] = bits.get(at, 0) | 1 << index
    return bits
