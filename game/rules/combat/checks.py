"""Rolling a check or a save, whichever rule set worked out what it needs."""

from game.battle.model.dice import Dice
from game.battle.model.events import Checked
from game.battle.model.plans import CheckPlan
from game.battle.model.questions import Roll, Rolled, Verdict
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving


def roll_check(state: State, plan: CheckPlan) -> Resolving[tuple[State, bool]]:
    state, result = yield from rolled_check(state, plan)
    return state, result.success


def rolled_check(state: State, plan: CheckPlan) -> Resolving[tuple[State, Checked]]:
    figure = state.figures[plan.figure]
    prompt = f"{figure.name}: {plan.title}"
    roll: Rolled | Verdict = yield Roll(
        "check", figure.side, Dice((20,), plan.bonus), prompt, figure.id, needs=plan.needs
    )
    result = Checked(plan, roll, plan.succeeds(roll), plan.hardest_met(roll))
    return (yield result), result
