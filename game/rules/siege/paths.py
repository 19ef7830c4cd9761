"""Choosing among the paths to a place, by their cost and the fly-bys they give."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from game.battle.engine.apply import apply
from game.battle.model.events import RushSet
from game.battle.model.figure import Position
from game.battle.model.state import State
from game.battle.protocols.space import Path, Provoking, Space
from game.grid.cells import Feet
from game.rules.combat.engagement import as_bits
from game.rules.combat.hazards import places_to_avoid
from game.rules.combat.movement import with_free_ends
from game.rules.combat.traps import trapped_places
from game.rules.siege import fly_by, pass_through_fire
from game.rules.siege.turn import allowance
from game.rules.spaces.registry import space_of

_Fronts: TypeAlias = Mapping[Position, Sequence[Path]]


def safest_paths(
    state: State, via: Sequence[Position] = ()
) -> dict[Position, tuple[Position, ...]]:
    (_, turn), search, limit = state.current(), _Search(state), allowance(state).full
    fronts = search.fronts(space_of(state), limit, via)
    if turn.rush == "trying":
        # A way round that is just as good comes first, since it needs no save.
        calm = search.fronts(space_of(apply(state, RushSet(None))), limit, via)
        fronts = {at: [*calm.get(at, ()), *front] for at, front in fronts.items()}
    best = {at: min(front, key=search.danger).steps for at, front in fronts.items()}
    return with_free_ends(state, best)


def cheapest_path(state: State, stops: Sequence[Position]) -> tuple[Position, ...] | None:
    search, (*via, goal) = _Search(state), stops
    front = search.fronts(space_of(state), None, via, goal).get(goal)
    return min(front, key=lambda path: search.danger(path)[::-1]).steps if front else None


def threats(state: State) -> set[Position]:
    """All of a covered area counts, whether or not its shooter has a shot at every part."""
    mover, space = state.current()[0], space_of(state)
    watches = filter(None, (each.watch for each in pass_through_fire.watchers(state, mover)))
    areas = (space.overlapping(mover, w.cells) for w in watches if mover.id not in w.inside)
    found = set[Position]().union(*areas, *places_to_avoid(state), *trapped_places(state))
    for places, steps in fly_by.threats(state):
        found.update(places, (at for at, _ in steps))
    return found


class _Search:
    def __init__(self, state: State) -> None:
        self._state, (mover, _) = state, state.current()
        shooters = pass_through_fire.watchers(state, mover)
        self._areas = [set(pass_through_fire.threatened(state, each, mover)) for each in shooters]
        """For each shooter, the places where a step would offer it a shot."""
        self._threats = [*fly_by.threats(state), *(Provoking(area, ()) for area in self._areas)]
        self._threats += [
            Provoking((), pass_through_fire.ways_back_in(state, each, mover)) for each in shooters
        ]
        self._threats += [Provoking(places, ()) for places in places_to_avoid(state)]
        self._threats += [Provoking(places, ()) for places in trapped_places(state)]
        keys = (options[0].attacker for options in fly_by.parting_blows(state))
        self._parting = [state.figures[key] for key in keys if key not in state.ruling.waived]

    def fronts(
        self,
        space: Space,
        limit: Feet | None,
        via: Sequence[Position],
        goal: Position | None = None,
    ) -> _Fronts:
        mover, turn = self._state.current()

        def search(threats: list[Provoking]) -> _Fronts:
            places, steps = as_bits(t.places for t in threats), as_bits(t.steps for t in threats)
            odd = turn.odd_diagonal
            return space.paths(
                mover, odd, places, limit=limit, step_threats=steps, via=via, goal=goal
            )

        fronts = search(self._threats)
        # Of paths that are otherwise alike, one that only closes on an enemy is spared its blow.
        for enemy in self._parting:
            if (past := space.provoking(enemy, mover)).steps and mover.at not in past.places:
                closing = search([*self._threats, past])
                fronts = {at: [*front, *closing.get(at, ())] for at, front in fronts.items()}
        return fronts

    def danger(self, path: Path) -> tuple[int, Feet]:
        """Its free attacks, and then its length."""
        state, last, before = self._state, path.steps[-1:], path.steps[:-1]
        # The search counts the steps out of a place, but the last step into an area is shot at too.
        count = sum(not area.isdisjoint(last) and area.isdisjoint(before) for area in self._areas)
        end = last[0] if last else state.current()[0].at
        if self._parting and fly_by.is_too_far(state, path.feet, end):
            spared = (fly_by.only_closes_on(state, e, path.steps) for e in self._parting)
            count += len(self._parting) - sum(spared)
        return path.provoked + count, path.feet
