"""The judge of a drill's turn: a decision must meet each aim as well as the model answer does."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from game.ai.drills.aims import ABOUT_THE_END, READERS, Reading
from game.ai.drills.decision import Decision, decision_in
from game.ai.drills.deeds import Order, pass_to, play_deeds, scripted
from game.ai.drills.drill import Aim, AverageDice, Drill, opening
from game.battle.model.commands import Refused
from game.battle.model.state import State

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Finding:
    aim: Aim
    met: bool
    words: str


@dataclass(frozen=True)
class Verdict:
    findings: tuple[Finding, ...]
    replies: tuple[Order, ...]
    """What the enemy does next, for the player to see."""

    @property
    def passed(self) -> bool:
        return all(finding.met for finding in self.findings)


class Judge:
    """Of one turn, by default the first. Raises ValueError or Refused if its answer is no play."""

    def __init__(
        self, drill: Drill, number: int = 0, start: State | None = None, answer: int = 0
    ) -> None:
        self.drill, self.number, self.turn = drill, number, drill.turns[number]
        self.start = start or opening(drill)
        self.model = decision_in(play_deeds(self.start, self.turn.answers[answer]))
        self._model_readings = self.readings(self.model)
        self.is_reset = False
        """It starts where the model answer led, and not where the player's did."""

    @property
    def is_last(self) -> bool:
        return self.number + 1 == len(self.drill.turns)

    def readings(self, decision: Decision) -> list[Reading]:
        return [READERS[aim.kind](decision, aim) for aim in self.turn.aims]

    def is_settled(self, decision: Decision) -> bool:
        """Nothing more in this turn could change the verdict."""
        if decision.is_over:
            return True
        if decision.rules.attacks_left(decision.end):
            return False
        goes_on = any(aim.kind in ABOUT_THE_END for aim in self.turn.aims)
        may_move = decision.rules.allowance(decision.end).full > 0
        is_too_late = (self.model.blow or self.model.casting) and not (
            decision.blow or decision.casting
        )
        return bool(is_too_late) or not (goes_on and may_move)

    def verdict(self, decision: Decision) -> Verdict:
        if not decision.hero.is_standing:
            gone = f"{decision.hero.name} has left the fight."
            return Verdict(tuple(Finding(aim, False, gone) for aim in self.turn.aims), ())
        findings: list[Finding] = []
        readings = self.readings(decision)
        for aim, reading, model in zip(self.turn.aims, readings, self._model_readings, strict=True):
            met = reading.score >= model.score - _ROUNDING
            words = reading.words if met else f"{reading.words} {model.instead}".strip()
            findings.append(Finding(aim, met, words))
        replies = sorted((each for r in readings for each in r.replies), key=lambda r: r.enemy.id)
        orders = [(reply.enemy.id, command) for reply in replies for command in reply.commands]
        if self.drill.has_fixed_dice and (not orders or all(each.met for each in findings)):
            orders = scripted(decision.after, self.turn.reply, strict=False)
        return Verdict(tuple(findings), tuple(orders))

    def following(self, decision: Decision) -> "Judge":
        """Of the next turn, from where a decision that passed has led.

        If the rest of the lesson would not hold from there, it goes on from the model answer.
        """
        usual = Judge(self.drill)._model_line[self.number + 1 :]
        for answer in range(len(usual[0].turn.answers)):
            with suppress(ValueError, Refused):
                own = self._after(decision, answer)._model_line
                if all(map(Judge._is_as_good_as, own, usual)):
                    return own[0]
        reset = usual[0]
        reset.is_reset = True
        return reset

    @cached_property
    def _model_line(self) -> list["Judge"]:
        """This turn and the rest, as the model answers would play them."""
        return [self] if self.is_last else [self, *self._after(self.model)._model_line]

    def check(self) -> None:
        """Raises ValueError or Refused unless every answer and reply can be played."""
        last = self._model_line[-1]
        scripted(last.model.after, last.turn.reply)

    def _is_as_good_as(self, other: "Judge") -> bool:
        pairs = zip(self._model_readings, other._model_readings, strict=True)
        return all(own.score >= usual.score - _ROUNDING for own, usual in pairs)

    def _after(self, decision: Decision, answer: int = 0) -> "Judge":
        battle = AverageDice(decision.after)
        for figure, command in scripted(decision.after, self.turn.reply):
            pass_to(battle, figure)
            battle.play(command)
        if not pass_to(battle, self.drill.turns[self.number + 1].figure):
            raise ValueError(f"turn {self.number + 2} never comes")
        return Judge(self.drill, self.number + 1, battle.state, answer)
