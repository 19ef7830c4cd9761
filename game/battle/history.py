"""A battle from its first state to now, with undo and redo."""

from collections.abc import Iterable, Iterator
from functools import reduce

from game.battle.apply import apply
from game.battle.commands import Command, Refusal, Refused
from game.battle.events import Event
from game.battle.questions import Answer, Question
from game.battle.resolution import Record, Resolution
from game.battle.rule_set import RuleSet
from game.battle.state import State


class Battle:
    """`states[n]` is the state before `records[n]`, and undo moves `cursor` along them."""

    def __init__(self, rules: RuleSet, first: State, records: Iterable[Record] = ()) -> None:
        self.rules = rules
        self.records = list(records)
        self.states = [first]
        for record in self.records:
            self.states.append(reduce(apply, record.events, self.states[-1]))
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
    def can_undo(self) -> bool:
        return self.pending is not None or self.cursor > 0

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

    def past(self, since: int = 0) -> Iterator[tuple[State, tuple[Event, ...]]]:
        """Each command's events with the state before them, the half-resolved one included."""
        for index in range(since, self.cursor):
            yield self.states[index], self.records[index].events
        if self.pending:
            yield self.states[self.cursor], tuple(self.pending.events)

    def first_mismatch(self) -> int | None:
        return next(self.mismatches(), None)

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
            self.records[self.cursor :] = [resolution.record()]
            self.cursor += 1
            self.states[self.cursor :] = [resolution.state]
