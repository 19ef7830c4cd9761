"""Commands tried out on a view with no dice, to see what could follow them."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import takewhile

from game.ai.computer_view import ComputerView
from game.battle.engine.apply import apply
from game.battle.engine.resolution import Resolution
from game.battle.model.commands import Command, Refusal
from game.battle.model.events import Attacked, BattleEnded, Event
from game.battle.model.plans import FreeAttack, MovePlan
from game.battle.model.questions import Roll, Verdict
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.rules.commands import Charge


def rehearsed(rules: RuleSet, state: State, command: Command) -> State:
    """If every attack misses, every save is made and the battle goes on. Raises Refused."""
    resolution = rehearsal(rules, state, command)
    events = takewhile(lambda event: not isinstance(event, BattleEnded), resolution.events)
    return reduce(apply, events, state) if resolution.state.outcome else resolution.state


def rehearse(
    ai_view: ComputerView, commands: Iterable[Command]
) -> tuple[list[tuple[State, Event]], State]:
    """Each event with the state before it, and the last state. It stops at a refusal."""
    happenings: list[tuple[State, Event]] = []
    state = ai_view.view
    for command in commands:
        if ai_view.rules.check(state, command):
            break
        for event in rehearsal(ai_view.rules, state, command).events:
            # A view with no enemy in it looks like a victory.
            if not isinstance(event, BattleEnded):
                happenings.append((state, event))
                state = apply(state, event)
    return happenings, state


def free_attacks_on(rules: RuleSet, state: State, commands: Sequence[Command]) -> list[FreeAttack]:
    """All that these commands would give, in turn, if every attack missed."""
    found: list[FreeAttack] = []
    mover, _ = state.current()
    for count, command in enumerate(commands, 1):
        if isinstance(command, Charge):
            run = rules.plan_charge(state, command.target, command.attack)
            found += () if isinstance(run, Refusal) else run[0].free_attacks
        elif mover.conditions and rules.role_of(command) == "obey":
            # A compelled move has no plan: it is whatever ending the turn makes of it.
            blows = (e for e in rehearsal(rules, state, command).events if isinstance(e, Attacked))
            found += (FreeAttack(mover.at, e.plan) for e in blows if e.plan.target == mover.id)
        elif isinstance(plan := rules.plan_move(state, command), MovePlan):
            found += plan.free_attacks
        if count == len(commands) or rules.check(state, command):
            break
        state = rehearsed(rules, state, command)
        # The effort may have felled it, as it does the disabled.
        if state.turn is None or state.turn.figure != mover.id:
            break
    return found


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
