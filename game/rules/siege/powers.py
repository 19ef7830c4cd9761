"""Under siege, using a power is a figure's action."""

from game.battle.model.commands import Refusal
from game.battle.model.events import ActionSpent
from game.battle.model.figure import Figure
from game.battle.model.plans import CheckPlan, PowerPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.board.templates import Template
from game.rules.combat.powers import Improvise, PowerRules, UsePower, plan_power, unleash
from game.rules.siege.checks import plan_save
from game.rules.siege.contests import by_a_save
from game.rules.siege.dying import feel_wounds
from game.rules.siege.turn import no_action_left


def _save_against(
    state: State, saver: Figure, power: Power, user: Figure | None, area: Template | None
) -> CheckPlan | None:
    if not saver.is_standing:
        return None
    return plan_save(state, saver, power, user)


POWER_RULES = PowerRules(_save_against, feel_wounds, by_a_save)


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
