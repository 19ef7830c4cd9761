"""Under siege, using a power is a figure's action."""

from game.battle.commands import Refusal
from game.battle.events import ActionSpent
from game.battle.plans import PowerPlan
from game.battle.rule_set import Resolving
from game.battle.state import State
from game.rules.common.powers import Improvise, PowerRules, UsePower, plan_power, unleash
from game.rules.siege.checks import plan_save
from game.rules.siege.dying import feel_wounds
from game.rules.siege.turn import no_action_left

POWER_RULES = PowerRules(plan_save, feel_wounds)


def check_power(state: State, command: UsePower | Improvise) -> Refusal | None:
    if isinstance(command, UsePower) and (refusal := no_action_left(state)):
        return refusal
    plan = plan_power(POWER_RULES, state, command)
    return plan if isinstance(plan, Refusal) else None


def use_power(state: State, command: UsePower | Improvise) -> Resolving[State]:
    plan = plan_power(POWER_RULES, state, command)
    assert isinstance(plan, PowerPlan)
    if isinstance(command, UsePower):
        yield ActionSpent("power")
    return (yield from unleash(POWER_RULES, state, plan))
