"""One command being carried out, which can wait on any question for as long as it takes."""

from game.battle.engine.apply import apply
from game.battle.model.commands import Command, Refusal, Refused
from game.battle.model.data import Data
from game.battle.model.events import DiceRolled, Event
from game.battle.model.questions import Answer, Choice, Chosen, Question, Roll
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet

EDITION = 2
"""Of the rules. It rises with each release in which some command comes out differently."""


class Record(Data):
    command: Command
    answers: tuple[Answer, ...]
    events: tuple[Event, ...]
    edition: int = EDITION
    """Of the rules that it was played under."""


class Resolution:
    """One command as it is run. Raises Refused if the rules don't allow it."""

    def __init__(self, rules: RuleSet, state: State, command: Command) -> None:
        if refusal := rules.check(state, command):
            raise Refused(refusal)
        self.command = command
        self.state = state
        self.answers: list[Answer] = []
        self.events: list[Event] = []
        self.question: Question | None = None
        self._rule = rules.resolve(state, command)
        self._run(None)

    def answer(self, answer: Answer) -> None:
        if self.question is None:
            raise Refused(Refusal("no question", "Nothing is waiting for an answer."))
        if objection := self.question.objection(answer):
            raise Refused(Refusal("impossible answer", objection))
        self.answers.append(answer)
        if isinstance(self.question, Roll):
            self._happen(DiceRolled())
        self._run(answer)

    def usual_answer(self) -> Answer:
        """The seeded roll, or a choice's first option."""
        if isinstance(self.question, Roll):
            return self.question.showing(self.question.dice.roll(self.state.seed, self.state.rolls))
        return Chosen(0)

    def record(self) -> Record:
        return Record(self.command, tuple(self.answers), tuple(self.events))

    def _run(self, reply: Answer | State | None) -> None:
        self.question = None
        while True:
            try:
                step = self._rule.send(reply)
            except StopIteration:
                return
            if isinstance(step, (Roll, Choice)):
                self.question = step
                return
            self._happen(step)
            reply = self.state

    def _happen(self, event: Event) -> None:
        self.events.append(event)
        self.state = apply(self.state, event)
