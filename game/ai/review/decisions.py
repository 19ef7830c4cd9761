"""A played turn beside the veteran's, both weighed before any die was rolled."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.ai.coach import advise, weigh
from game.ai.computer_view import Advice, ComputerView, view_for
from game.ai.players import is_computers
from game.ai.rehearsal import rehearse
from game.ai.review.timeline import Step, Timeline
from game.battle.engine.resolution import Record
from game.battle.model import events as ev
from game.battle.model.commands import Command
from game.battle.protocols.rule_set import RuleSet
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn
from game.rules.gm.asides import Aside
from game.rules.visibility.fog_of_war import BrushFog, SetFog

AS_GOOD = 0.5
"""A turn within so many hit points of the veteran's is as good."""

_NO_MATTER = SetFog | BrushFog | Aside


class Judgement(NamedTuple):
    step: int
    ai_view: ComputerView
    played: Advice
    best: Advice
    credited: bool = False
    """The dice broke into the turn, so `played` ends as the veteran would have ended it."""

    @property
    def loss(self) -> float:
        if self.played.commands == self.best.commands:
            return 0.0
        return max(0.0, self.best.worth - self.played.worth)

    @property
    def differs(self) -> bool:
        return self.loss >= AS_GOOD

    @property
    def side(self) -> str:
        return self.ai_view.view.current()[0].side


class SideSummary(NamedTuple):
    """How one side played."""

    judged: int
    as_good: int
    worst: list[Judgement]
    """The turns that differ, the costliest first. A power left unused is among them only once."""


def side_summary(judgements: Iterable[Judgement], side: str) -> SideSummary:
    own = [each for each in judgements if each.side == side]
    differing = sorted((each for each in own if each.differs), key=lambda each: -each.loss)
    lessons: dict[object, Judgement] = {}
    for judgement in differing:
        lessons.setdefault(_lesson(judgement), judgement)
    return SideSummary(len(own), len(own) - len(differing), list(lessons.values()))


def _lesson(judgement: Judgement) -> object:
    powers = (each.power for each in judgement.best.commands if isinstance(each, UsePower))
    figure = judgement.ai_view.view.current()[0].id
    return next(((figure, power) for power in powers), judgement.step)


def turns_of(timeline: Timeline, sides: Sequence[str]) -> list[int]:
    return [n for n, step in enumerate(timeline.steps) if step.figure and step.figure.side in sides]


def judge(timeline: Timeline, index: int) -> Judgement | None:
    """None for a turn that was put off, is unfinished, or that the GM had a hand in."""
    step = timeline.steps[index]
    start = _first_deed(timeline, step)
    if start is None:
        return None
    rest = timeline.battle.records[start : step.end]
    length = next((n for n, record in enumerate(rest, 1) if _ends_the_turn(record)), 0)
    records = [record for record in rest[:length] if not isinstance(record.command, _NO_MATTER)]
    if not records or not all(
        _is_deed(timeline.battle.rules, record.command) for record in records
    ):
        return None
    ai_view = view_for(timeline.battle, start)
    deeds = [record for record in records if not isinstance(record.command, EndTurn)]
    played = weigh(ai_view, [record.command for record in deeds])
    credited = False
    if upset := next((n for n, record in enumerate(deeds, 1) if _upsets(record)), None):
        meant = _finished(ai_view, [record.command for record in deeds[:upset]])
        if meant and (played is None or meant.worth > played.worth):
            played, credited = meant, True
    return played and Judgement(index, ai_view, played, advise(ai_view), credited)


def _is_deed(rules: RuleSet, command: Command) -> bool:
    return is_computers(rules, command) or rules.role_of(command) == "rush"


def _first_deed(timeline: Timeline, step: Step) -> int | None:
    """What the GM did before the figure stirred is part of the position that it faced."""
    battle = timeline.battle
    for index in range(step.start, step.end):
        if _is_deed(battle.rules, (record := battle.records[index]).command):
            turn = battle.states[index].turn
            return index if turn and turn.is_fresh and not turn.interrupts else None
        if _ends_the_turn(record):
            break
    return None


def _ends_the_turn(record: Record) -> bool:
    return any(isinstance(event, ev.TurnBegan | ev.BattleEnded) for event in record.events)


def _upsets(record: Record) -> bool:
    """Something happened that the player could not count on, and the rest of the turn followed."""
    return any(
        isinstance(event, ev.StatusChanged | ev.Revealed | ev.BattleEnded)
        or (isinstance(event, ev.Checked) and not event.success)
        for event in record.events
    )


def _finished(ai_view: ComputerView, begun: list[Command]) -> Advice | None:
    """The best that could have been meant by a turn that began so."""
    _, after = rehearse(ai_view, begun)
    goes_on = after.turn is not None and after.turn.figure == ai_view.view.current()[0].id
    rest = advise(ai_view._replace(view=after)).commands if goes_on else ()
    return weigh(ai_view, [*begun, *rest])
