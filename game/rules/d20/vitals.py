"""Vitals: who has them, and massive damage, where 50 in one blow calls for a save against death."""

from game.battle.model.events import StatusChanged
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan, CheckPlan
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.checks import roll_check
from game.rules.d20.saves import plan_save

MASSIVE, DC = 50, 15


def is_unliving(stats: StatBlock) -> bool:
    """It is destroyed at 0 hit points, and never dies of massive damage."""
    return stats.type in ("undead", "construct")


def is_shapeless(stats: StatBlock) -> bool:
    """It cannot be flanked."""
    return stats.type in ("ooze", "elemental")


def has_vitals(stats: StatBlock) -> bool:
    """It can take a critical hit."""
    return not (is_unliving(stats) or is_shapeless(stats) or stats.type == "plant")


def _save(struck: Figure, damage: int) -> CheckPlan | None:
    if damage < MASSIVE or is_unliving(struck.stats) or not struck.is_living:
        return None
    return plan_save(struck, "Fortitude", DC, "massive damage")


def risk_of_death(target: Figure, plan: AttackPlan) -> tuple[int, float] | None:
    """For `AttackPlan.massive`."""
    rolls = 1 if plan.threat is None else plan.attack.critical
    save = _save(target, plan.damage(plan.attack.damage.highest * rolls, rolls))
    return (MASSIVE, 1 - save.chance) if save else None


def shock(state: State, struck: FigureId, damage: int) -> Resolving[State]:
    if save := _save(state.figures[struck], damage):
        state, survives = yield from roll_check(state, save)
        if not survives:
            state = yield StatusChanged(struck, "dead")
    return state
