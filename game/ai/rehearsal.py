"""A command tried out on a view, to see what could follow it."""

from functools import reduce
from itertools import takewhile

from game.battle.apply import apply
from game.battle.commands import Command
from game.battle.events import BattleEnded
from game.battle.questions import Roll, Verdict
from game.battle.resolution import Resolution
from game.battle.rule_set import RuleSet
from game.battle.state import State


def rehearsed(rules: RuleSet, state: State, command: Command) -> State:
    """If every attack misses, every save is made and the battle goes on. Raises Refused."""
    resolution = rehearsal(rules, state, command)
    events = takewhile(lambda event: not isinstance(event, BattleEnded), resolution.events)
    return reduce(apply, events, state) if resolution.state.outcome else resolution.state


def rehearsal(rules: RuleSet, state: State, command: Command) -> Resolution:
    resolution = Resolution(rules, state, command)
    while question := resolution.question:
        if not isinstance(question, Roll):
            resolution.answer(resolution.usual_answer())
        elif question.needs is None:
            resolution.answer(question.showing(question.dice.naturals[0]))
        else:
            resolution.answer(Verdict(question.kind == "check"))
    return resolution
