"""Commands tried out on a view with no dice, to see what could follow them."""

from collections.abc import Iterable
from functools import reduce
from itertools import takewhile

from game.ai.outlook import Outlook
from game.battle.apply import apply
from game.battle.commands import Command
from game.battle.events import BattleEnded, Event
from game.battle.questions import Roll, Verdict
from game.battle.resolution import Resolution
from game.battle.rule_set import RuleSet
from game.battle.state import State


def rehearsed(rules: RuleSet, state: State, command: Command) -> State:
    """If every attack misses, every save is made and the battle goes on. Raises Refused."""
    resolution = rehearsal(rules, state, command)
    events = takewhile(lambda event: not isinstance(event, BattleEnded), resolution.events)
    return reduce(apply, events, state) if resolution.state.outcome else resolution.state


def rehearse(
    outlook: Outlook, commands: Iterable[Command]
) -> tuple[list[tuple[State, Event]], State]:
    """Each event with the state before it, and the last state. It stops at a refusal."""
    happenings: list[tuple[State, Event]] = []
    state = outlook.view
    for command in commands:
        if outlook.rules.check(state, command):
            break
        for event in rehearsal(outlook.rules, state, command).events:
            # A view with no enemy in it looks like a victory.
            if not isinstance(event, BattleEnded):
                happenings.append((state, event))
                state = apply(state, event)
    return happenings, state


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
