"""Massive damage, where 50 in one blow calls for a save against death."""

from game.battle.model.events import StatusChanged
from game.battle.model.figure import Figure, FigureId
from game.battle.model.plans import AttackPlan, CheckPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.checks import roll_check
from game.rules.d20.saves import plan_save
from game.rules.traits import bodies
from game.rules.traits.defences.regeneration import regenerates

MASSIVE, DC = 50, 15


def _save(struck: Figure, damage: int) -> CheckPlan | None:
    if damage < MASSIVE or not struck.is_living:
        return None
    if bodies.is_unliving(struck.stats) or regenerates(struck):
        return None
    return plan_save(struck, "Fortitude", DC, "massive damage")


def risk_of_death(target: Figure, plan: AttackPlan) -> tuple[int, float] | None:
    """For `AttackPlan.massive`."""
    times = 1 if plan.threat is None else plan.attack.critical
    most = sum(
        roll.dealt(roll.dice.highest + sum(dice.highest for dice in roll.again))
        for roll in plan.damage_rolls(times)
    )
    save = _save(target, most)
    return (MASSIVE, 1 - save.chance) if save else None


def shock(state: State, struck: FigureId, damage: int) -> Resolving[State]:
    if save := _save(state.figures[struck], damage):
        state, survives = yield from roll_check(state, save)
        if not survives:
            state = yield StatusChanged(struck, "dead")
    return state
