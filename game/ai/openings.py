"""The openings of one fight that is played many times, so that each is worked out only once.

Until a die is rolled, what the computer does depends on the order of turns and not on the rolls
that set it. Bands that start far apart spend a good part of every battle so.
"""

from collections.abc import Sequence
from itertools import takewhile

from game.battle.events import CountMoved, OrderSet, TurnBegan
from game.battle.resolution import Record
from game.battle.state import State

_RECORDS_KEPT = 20_000


class Openings:
    """For one scenario and one choice of players. `start` is the state as the first turn begins."""

    def __init__(self) -> None:
        self._known: dict[object, Sequence[Record]] = {}
        self._room = _RECORDS_KEPT

    def after(self, start: State) -> Sequence[Record]:
        """The whole turns that are known to follow."""
        return self._known.get(_key(start), ())

    def note(self, start: State, records: Sequence[Record]) -> None:
        if (key := _key(start)) in self._known:
            return
        opening = list(takewhile(_is_foregone, records))
        while opening and not any(isinstance(event, TurnBegan) for event in opening[-1].events):
            opening.pop()
        if 0 < len(opening) <= self._room:
            self._known[key], self._room = opening, self._room - len(opening)


def _key(start: State) -> object:
    # Someone who starts out dying may have bled already.
    wounds = tuple(figure.hp for figure in start.figures.values())
    return tuple((slot.figure, slot.from_round) for slot in start.order), wounds


def _is_foregone(record: Record) -> bool:
    """A newcomer's place in the order depends on the counts, even where it needs no die."""
    return not (record.answers or any(isinstance(e, OrderSet | CountMoved) for e in record.events))
