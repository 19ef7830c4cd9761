"""What a computer player has to go on, and what it makes of it."""

from typing import NamedTuple

from game.battle.commands import Command
from game.battle.history import Battle
from game.battle.rule_set import RuleSet
from game.battle.state import State
from game.battle.view import view

_LONGEST_LULL = 12


class Outlook(NamedTuple):
    """The battle as the acting side knows it. It never changes, so any thread may think on it."""

    rules: RuleSet
    view: State
    lull: int = 0
    """The rounds since anyone in view was hurt."""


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
    return Outlook(battle.rules, seen, _lull(battle.states, cursor, seen))


def _lull(states: list[State], cursor: int, seen: State) -> int:
    standing = seen.figures.items()
    for index in range(cursor - 1, -1, -1):
        before, after = states[index], states[index + 1]
        rounds = seen.round - max(before.round, 1)
        if rounds >= _LONGEST_LULL or not before.round:
            return rounds
        if before.figures is not after.figures and any(
            key in before.figures
            and before.figures[key].hp > figure.hp
            and before.figures[key].is_standing
            for key, figure in standing
        ):
            return rounds
    return 0
