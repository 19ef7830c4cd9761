"""A decision passes if it meets every aim at least as well as the drill's model answer."""

from dataclasses import dataclass

from game.ai.drills.aims import ABOUT_THE_END, READERS
from game.ai.drills.decision import Decision, Reply, decision_in
from game.ai.drills.drill import Aim, Drill, played

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Finding:
    aim: Aim
    met: bool
    words: str


@dataclass(frozen=True)
class Verdict:
    findings: tuple[Finding, ...]
    replies: tuple[Reply, ...]
    """What the enemy does next, for the player to see."""

    @property
    def passed(self) -> bool:
        return all(finding.met for finding in self.findings)


class Judge:
    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        self.model = decision_in(played(drill.setup, drill.answer))
        self._model_readings = [READERS[aim.kind](self.model, aim) for aim in drill.aims]

    def is_settled(self, decision: Decision) -> bool:
        """Nothing more in this turn could change the verdict."""
        if decision.is_over:
            return True
        if decision.rules.attacks_left(decision.end):
            return False
        goes_on = any(aim.kind in ABOUT_THE_END for aim in self.drill.aims)
        may_move = decision.rules.allowance(decision.end).full > 0
        return not (decision.blow and goes_on and may_move)

    def verdict(self, decision: Decision) -> Verdict:
        if not decision.hero.is_standing:
            gone = f"{decision.hero.name} has left the fight."
            return Verdict(tuple(Finding(aim, False, gone) for aim in self.drill.aims), ())
        findings: list[Finding] = []
        replies: list[Reply] = []
        for aim, model in zip(self.drill.aims, self._model_readings, strict=True):
            reading = READERS[aim.kind](decision, aim)
            met = reading.score >= model.score - _ROUNDING
            words = reading.words if met else f"{reading.words} {model.instead}"
            findings.append(Finding(aim, met, words))
            replies += reading.replies
        return Verdict(tuple(findings), tuple(replies))
