"""A battle from its first state to now, with undo, redo and the play that they abandoned."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple, TypeAlias

from game.battle.engine.apply import apply
from game.battle.engine.resolution import Record, Resolution
from game.battle.model.commands import Command, Refusal, Refused
from game.battle.model.data import Data
from game.battle.model.events import Event
from game.battle.model.questions import Answer, Question
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.board.terrain import Terrain

Spans: TypeAlias = tuple[tuple[int, int], ...]
"""Each is a first place in the history, and the place after its last."""


class Branch(Data):
    """Records that could have been redone until another command took their place.

    They follow the first `at` records of the line that replaced theirs: that of the next branch,
    or for the last branch the battle's own. So no branch ever changes once it is stored.
    """

    at: int
    records: tuple[Record, ...]
    handed_over: Spans = ()
    """Where in its line the computer stood in for a person."""


class History(NamedTuple):
    """All the play in a battle."""

    first: State
    records: list[Record]
    branches: tuple[Branch, ...]

    def lines(self) -> list[list[Record]]:
        """The records from the very start: each branch's in turn, and last the battle's own."""
        lines = [self.records]
        for branch in reversed(self.branches):
            lines.append([*lines[-1][: branch.at], *branch.records])
        return lines[::-1]

    def includes(self, other: "History") -> bool:
        own = self.lines()
        return self.first == other.first and all(
            any(_leads_to(line, longer) for longer in own) for line in other.lines()
        )


class Abandoned(NamedTuple):
    """A line of play that can be returned to."""

    branch: int
    fork: int
    """How many records it shares with the battle as it stands."""
    records: list[Record]
    states: list[State]


def _leads_to(line: list[Record], longer: list[Record]) -> bool:
    end = len(line)
    return line[-1:] == longer[end - 1 : end] and line == longer[:end]


def _states_after(state: State, records: Iterable[Record]) -> Iterator[State]:
    for record in records:
        yield (state := reduce(apply, record.events, state))


class Battle:
    """`states[n]` is the state before `records[n]`, and undo moves `cursor` along them."""

    def __init__(self, rules: RuleSet, first: State, records: Iterable[Record] = ()) -> None:
        self.rules = rules
        self.records = list(records)
        self.states = [first, *_states_after(first, self.records)]
        self.branches: tuple[Branch, ...] = ()
        self.cursor = len(self.records)
        self.pending: Resolution | None = None

    @property
    def state(self) -> State:
        """As things stand, even in the middle of a command."""
        return self.pending.state if self.pending else self.states[self.cursor]

    @property
    def question(self) -> Question | None:
        return self.pending.question if self.pending else None

    def start(self, command: Command) -> None:
        """Carries out a command up to its first question. Raises Refused."""
        if self.pending:
            raise Refused(Refusal("waiting", "A roll or a choice is waiting for its answer."))
        self._keep(Resolution(self.rules, self.state, command))

    def answer(self, answer: Answer | None = None) -> None:
        """Answers the waiting question; by default with the seeded dice. Raises Refused."""
        if self.pending is None:
            raise Refused(Refusal("no question", "Nothing is waiting for an answer."))
        try:
            self.pending.answer(answer or self.pending.usual_answer())
        except Exception as error:
            # A refusal leaves the question standing. A rule that has failed can never go on.
            if not (isinstance(error, Refused) and self.pending.question):
                self.pending = None
            raise
        self._keep(self.pending)

    def play(self, command: Command) -> None:
        """Carries out a whole command with the seeded dice. Raises Refused."""
        self.start(command)
        while self.pending:
            self.answer()

    @property
    def can_redo(self) -> bool:
        return self.pending is None and self.cursor < len(self.records)

    def undo(self) -> None:
        """Takes back the half-resolved command, or else the last one."""
        if self.pending:
            self.pending = None
        elif self.cursor:
            self.cursor -= 1

    def redo(self) -> None:
        if self.can_redo:
            self.cursor += 1

    @property
    def history(self) -> History:
        return History(self.states[0], self.records, self.branches)

    def painted(self, state: State) -> Terrain:
        """The terrain that the art of a state's map shows: as the game first had it."""
        return next((each for each in self.states if each.map == state.map), state).terrain

    def abandoned(self) -> list[Abandoned]:
        """The latest first, without any line that the battle or another line has all of."""
        lines, states, found = self.history.lines(), self.states, []
        for index, branch in reversed(list(enumerate(self.branches))):
            line = lines[index]
            states = [*states[: branch.at + 1], *_states_after(states[branch.at], branch.records)]
            rivals = (each for n, each in enumerate(lines) if n > index or len(each) > len(line))
            if not any(_leads_to(line, rival) for rival in rivals):
                pairs = enumerate(zip(line, self.records, strict=False))
                fork = next((n for n, (a, b) in pairs if a != b), len(self.records))
                found.append(Abandoned(index, fork, line, states))
        return found

    def return_to(self, line: Abandoned) -> None:
        """To its end. The play that it replaces becomes a branch in its turn."""
        self.pending = None
        self._replace_from(line.fork, line.records[line.fork :], line.states[line.fork + 1 :])

    def past(self, since: int = 0) -> Iterator[tuple[State, tuple[Event, ...]]]:
        """Each command's events with the state before them, the half-resolved one included."""
        for index in range(since, self.cursor):
            yield self.states[index], self.records[index].events
        if self.pending:
            yield self.states[self.cursor], tuple(self.pending.events)

    def mismatches(self) -> Iterator[int]:
        """Plays every command again with its dice, and gives those that come out otherwise."""
        for index, record in enumerate(self.records):
            try:
                again = Resolution(self.rules, self.states[index], record.command)
                for answer in record.answers:
                    again.answer(answer)
            except Refused:
                yield index
            else:
                if again.question or tuple(again.events) != record.events:
                    yield index

    def _keep(self, resolution: Resolution) -> None:
        self.pending = resolution if resolution.question else None
        if self.pending is None:
            self._replace_from(self.cursor, [resolution.record()], [resolution.state])

    def _replace_from(self, at: int, records: list[Record], states: list[State]) -> None:
        if at < len(self.records):
            self.branches += (Branch(at, tuple(self.records[at:])),)
        self.records[at:], self.states[at + 1 :] = records, states
        self.cursor = len(self.records)
