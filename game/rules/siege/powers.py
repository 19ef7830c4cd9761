"""Under siege, using a power is a figure's action."""

from msgspec.structs import replace

from game.battle.model.commands import Refusal
from game.battle.model.dice import Dice
from game.battle.model.events import ActionSpent
from game.battle.model.figure import Figure
from game.battle.model.plans import CheckPlan, PowerPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.board.templates import Template
from game.rules.combat.befalling import unleash
from game.rules.combat.powers import Improvise, PowerRules, UsePower, is_free, plan_power
from game.rules.combat.turning import TurningRules
from game.rules.siege.attack_plan import plan_attack
from game.rules.siege.checks import plan_save
from game.rules.siege.contests import by_a_save
from game.rules.siege.dying import feel_wounds
from game.rules.siege.turn import no_action_left

DESTROYING_LEAD = 5
"""The levels by which a cleric must outdo the undead's hit dice to destroy them."""
OLD_SCHOOL_RESISTANCE = 10
"""Ratings up to this are written for a bare d20. Higher ones expect a caster's level too."""


def _save_against(
    state: State, saver: Figure, power: Power, user: Figure | None, area: Template | None
) -> CheckPlan | None:
    if not saver.is_standing:
        return None
    return plan_save(state, saver, power, user)


def _turning_check(state: State, cleric: Figure, level: int, hit_dice: int) -> CheckPlan | None:
    """A Wis check, made as a save against the undead's hit dice would be."""
    priest = replace(cleric, stats=replace(cleric.stats, level=level))
    check = plan_save(state, priest, Power("", save="wis", level=hit_dice), None)
    return check if check.chance else None


def _number_turned(state: State, cleric: Figure, level: int) -> Dice:
    return Dice((12,), state.house.attribute_modifier(cleric.stats.score("cha")))


_TURNING = TurningRules(
    _turning_check, _number_turned, lambda _: 1, lambda level, dice: level >= dice + DESTROYING_LEAD
)
POWER_RULES = PowerRules(
    _save_against, feel_wounds, by_a_save, plan_attack, _TURNING,
    unaided_resistance=OLD_SCHOOL_RESISTANCE,
)  # fmt: skip


def check_power(state: State, command: UsePower | Improvise) -> Refusal | None:
    if not is_free(state, command) and (refusal := no_action_left(state)):
        return refusal
    plan = plan_power(POWER_RULES, state, command)
    return plan if isinstance(plan, Refusal) else None


def use_power(state: State, command: UsePower | Improvise) -> Resolving[State]:
    plan = plan_power(POWER_RULES, state, command)
    assert isinstance(plan, PowerPlan)
    if not is_free(state, command):
        yield ActionSpent("power")
    return (yield from unleash(POWER_RULES, state, plan))
