"""A battle's history, cut into turns."""

import copy
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from game.battle.engine.apply import apply
from game.battle.engine.history import Battle
from game.battle.engine.resolution import Record
from game.battle.engine.view import knows_of, view
from game.battle.model import events as ev
from game.battle.model.figure import Figure
from game.battle.model.state import State


class Step(NamedTuple):
    """One turn, or a spell with no one acting. The last step is empty: it is how things ended."""

    start: int
    end: int
    """Its records are those from `start` up to here."""
    state: State
    """Before it."""

    @property
    def figure(self) -> Figure | None:
        return self.state.acting if self.end > self.start else None


def played(state: State, record: Record) -> Iterator[tuple[State, ev.Event]]:
    """Each event with the state before it."""
    for event in record.events:
        yield state, event
        state = apply(state, event)


def strength(state: State, side: str) -> int:
    """The hit points of all who still stand."""
    return sum(max(0, figure.hp) for figure in state.standing() if figure.side == side)


class Timeline:
    """A battle's turns, without what was undone or is half resolved. Playing on leaves it alone.

    With a `watcher`, it holds only what that side knew, and a hidden figure's turn is no step.
    """

    def __init__(self, battle: Battle, watcher: str | None = None) -> None:
        self._watcher = watcher
        self.battle = battle = as_it_stands(battle)
        ends = (n for n, record in enumerate(battle.records, 1) if _ends_a_step(record))
        seen = (n for n in ends if not (who := battle.states[n].acting) or self.knows(who))
        self._starts = starts = sorted({0, *seen, battle.cursor})
        self.steps = [
            Step(start, end, self.shown(battle.states[start]))
            for start, end in zip(starts, [*starts[1:], battle.cursor], strict=True)
        ]
        self.sides = list(dict.fromkeys(s.name for step in self.steps for s in step.state.sides))
        self.strengths = {
            side: [strength(step.state, side) for step in self.steps] for side in self.sides
        }
        rounds = [0, *(step.state.round for step in self.steps)]
        self.round_starts = [n for n, now in enumerate(rounds[1:]) if now and now != rounds[n]]
        """The first step of each round. A GM's evening may hold several fights."""

    def knows(self, figure: Figure) -> bool:
        return self._watcher is None or knows_of(self._watcher, figure)

    def shown(self, state: State) -> State:
        return state if self._watcher is None else view(state, self._watcher)

    def step_of(self, record: int) -> int:
        return bisect_right(self._starts, record) - 1

    def happenings(self, step: Step) -> Iterator[tuple[State, ev.Event]]:
        for index in range(step.start, step.end):
            yield from played(self.battle.states[index], self.battle.records[index])


def as_it_stands(battle: Battle) -> Battle:
    """A copy that playing on leaves alone."""
    kept = copy.copy(battle)
    kept.records, kept.states = battle.records[: battle.cursor], battle.states[: battle.cursor + 1]
    kept.pending = None
    return kept


def _ends_a_step(record: Record) -> bool:
    return any(
        isinstance(event, ev.TurnBegan | ev.BattleEnded | ev.FightStopped | ev.MapEntered)
        for event in record.events
    )
