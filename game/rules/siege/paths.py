"""Choosing among the paths to a place, by their cost and the fly-bys they give."""

from collections.abc import Sequence
from typing import TypeAlias

from game.battle.apply import apply
from game.battle.events import RushSet
from game.battle.figure import Position
from game.battle.space import Path
from game.battle.state import State
from game.rules.common.engagement import as_bits
from game.rules.common.spaces import space_of
from game.rules.siege import fighting_withdrawal, fly_by, pass_through_fire
from game.rules.siege.turn import allowance

_Areas: TypeAlias = list[set[Position]]
"""For each shooter, the places where a step would offer it a shot."""


def safest_paths(state: State, via: Sequence[Position]) -> dict[Position, tuple[Position, ...]]:
    (mover, turn), space, areas = state.current(), space_of(state), _covered(state)
    parting = sum(
        options[0].attacker not in state.ruling.waived
        for options in fighting_withdrawal.parting_blows(state)
    )

    def danger(path: Path) -> tuple[int, int]:
        too_far = fighting_withdrawal.is_too_far(state, path.feet, (mover.at, *path.steps)[-1])
        return _free_attacks(path, areas) + parting * too_far, path.feet

    search = mover, turn.odd_diagonal, _threats(state, areas)
    limit = allowance(state).full
    fronts = space.paths(*search, limit=limit, via=via)
    if turn.rush == "trying":
        # A way round that is just as good comes first, since it needs no save.
        calm = space_of(apply(state, RushSet(None))).paths(*search, limit=limit, via=via)
        fronts = {at: [*calm.get(at, ()), *front] for at, front in fronts.items()}
    best = {at: min(front, key=danger).steps for at, front in fronts.items()}
    return {at: steps for at, steps in best.items() if steps and not space.occupants(mover, at)}


def cheapest_path(state: State, stops: Sequence[Position]) -> tuple[Position, ...] | None:
    (mover, turn), areas = state.current(), _covered(state)
    *via, goal = stops
    fronts = space_of(state).paths(
        mover, turn.odd_diagonal, _threats(state, areas), limit=None, via=via, goal=goal
    )
    if not fronts.get(goal):
        return None
    return min(fronts[goal], key=lambda path: (path.feet, _free_attacks(path, areas))).steps


def threats(state: State) -> set[Position]:
    """All of a covered area counts, whether or not its shooter has a shot at every part."""
    mover, space = state.current()[0], space_of(state)
    watches = filter(None, (each.watch for each in pass_through_fire.watchers(state, mover)))
    areas = (space.overlapping(mover, w.cells) for w in watches if mover.id not in w.inside)
    return set[Position]().union(*fly_by.threats(state), *areas)


def _covered(state: State) -> _Areas:
    mover, _ = state.current()
    shooters = pass_through_fire.watchers(state, mover)
    return [set(pass_through_fire.threatened(state, shooter, mover)) for shooter in shooters]


def _threats(state: State, areas: _Areas) -> dict[Position, int]:
    """A covered area counts like one more enemy's reach."""
    return as_bits([*fly_by.threats(state), *areas])


def _free_attacks(path: Path, areas: _Areas) -> int:
    """The search counts the steps out of a place, but the last step into an area is shot at too."""
    last, before = path.steps[-1:], path.steps[:-1]
    return path.provoked + sum(not a.isdisjoint(last) and a.isdisjoint(before) for a in areas)
