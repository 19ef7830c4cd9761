"""What a computer player has to go on, and what it makes of it."""

from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from game.battle.commands import Command
from game.battle.history import Battle
from game.battle.rule_set import RuleSet
from game.battle.state import State
from game.battle.view import view
from game.rules.common.spaces import space_of

_ROUND = attrgetter("round")
_LONGEST_LULL = 12
_MARCH = 20
"""Feet in two rounds, on average. Any less is standing about."""
_WHILE_MARCHING = 0.2


class Outlook(NamedTuple):
    """The battle as the acting side knows it. It never changes, so any thread may think on it."""

    rules: RuleSet
    view: State
    last: Command | None = None
    """What the acting figure last did this turn."""
    rounds: tuple[State, ...] = ()
    """How the latest rounds began, latest first. Only `lull` reads them, and only for the seen."""

    @property
    def lull(self) -> float:
        """The rounds since anyone in view was hurt. Those spent marching count for little."""
        lull, states, space = 0.0, (self.view, *self.rounds), space_of(self.view)
        for index, earlier in enumerate(self.rounds):
            known = [
                (f, earlier.figures[f.id])
                for f in self.view.figures.values()
                if f.id in earlier.figures
            ]
            if any(now.hp < then.hp and then.is_standing for now, then in known):
                break
            if index:
                later, before = (
                    states[index].figures,
                    states[min(index + 2, len(self.rounds))].figures,
                )
                keys = [
                    now.id
                    for now, _ in known
                    if now.is_standing and now.id in before and now.id in later
                ]
                feet = sum(space.feet_between(before[key], later[key]) for key in keys)
                lull += _WHILE_MARCHING if feet > _MARCH * len(keys) else 1
        return lull


class Advice(NamedTuple):
    commands: tuple[Command, ...]
    """The rest of the turn, if the dice change nothing. With none, the turn should end."""
    reason: str = ""
    """One line, as in "Orc 2 closes on Fighter to gang up (65% to hit)." """
    worth: float = 0.0
    """In hit points, before any die is rolled. Only differences within one turn mean anything."""


def outlook(battle: Battle, cursor: int | None = None) -> Outlook:
    """For the figure that acts at this place in the history: by default, now."""
    cursor = battle.cursor if cursor is None else cursor
    state = battle.states[cursor]
    seen = view(state, state.current()[0].side)
    earlier = battle.states[cursor - 1].turn if cursor else None
    goes_on = earlier and state.turn and earlier.figure == state.turn.figure
    last = (
        battle.records[cursor - 1].command if goes_on and not state.current()[1].is_fresh else None
    )
    return Outlook(battle.rules, seen, last, _round_starts(battle.states, cursor))


def _round_starts(states: list[State], cursor: int) -> tuple[State, ...]:
    now = states[cursor].round
    rounds = range(now, max(0, now - _LONGEST_LULL - 1), -1)
    return tuple(states[bisect_left(states, each, 0, cursor, key=_ROUND)] for each in rounds)
