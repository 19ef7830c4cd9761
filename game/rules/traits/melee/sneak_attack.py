"""Sneak attack: extra damage to a foe that cannot guard itself."""

from msgspec.structs import replace

from game.battle.model.conditions import CONDITIONS
from game.battle.model.effects import RUNNING
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.model.stats import ExtraDamage
from game.rules.traits import bodies
from game.rules.traits.defences.miss_chance import MissChance
from game.rules.traits.defences.uncanny_dodge import UncannyDodge
from game.rules.traits.melee import holds
from game.rules.traits.melee.base import MeleeTrait
from game.rules.traits.nature.senses import Blindsight

_NEAR = 30
_BESET = ("flanking", "ganging up")
"""The modifiers by which the rule sets say that a target faces two ways."""


class SneakAttack(MeleeTrait):
    key = "sneak_attack"
    example = "2d6"
    meaning = "It deals this much more to a foe that is flanked or off its guard, within 30 ft."
    needs, allows = ("damage",), ()

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        target = state.figures.get(plan.target)
        if owner.id != plan.attacker or target is None or not bodies.has_vitals(target.stats):
            return plan
        is_blurred = plan.miss_chance or MissChance.key in target.stats.traits
        if (
            is_blurred
            or not plan.attack.damage.highest
            or (plan.attack.is_ranged and plan.feet > _NEAR)
        ):
            return plan
        is_beset = any(each.rule in _BESET for each in plan.modifiers) and bodies.has_flanks(
            target.stats
        )
        if not (is_beset or is_off_guard(state, target, owner)):
            return plan
        return replace(plan, extra=(*plan.extra, ExtraDamage(self.terms.dice, self.title)))


def is_off_guard(state: State, target: Figure, attacker: Figure) -> bool:
    """As one is that loses its Dex bonus to AC, under rules that have one."""
    is_unaware = (
        target.poise.flat_footed
        or state.is_surprised(target.side)
        or attacker.hidden
        or (attacker.is_invisible and Blindsight.key not in target.stats.traits)
    )
    if is_unaware and UncannyDodge.key not in target.stats.traits:
        return True
    rows = (row for name in target.conditions for row in CONDITIONS[name].modifiers.values())
    is_hampered = any(row.loses_dex for row in rows) and not holds.are_locked(attacker, target)
    return target.is_helpless or is_hampered or target.effect(RUNNING) is not None
