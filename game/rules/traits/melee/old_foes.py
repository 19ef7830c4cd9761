"""Bonuses to hit and to AC against kinds of creature, as dwarves and gnomes have."""

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, Modifier
from game.battle.model.state import State
from game.rules.traits.bonuses import BonusesByKind
from game.rules.traits.melee.sneak_attack import is_off_guard
from game.rules.traits.nature.subtypes import is_of


class _AgainstFoes(BonusesByKind):
    def against(self, foe: Figure) -> tuple[str, int] | None:
        kinds = [k for k in self.bonuses if is_of(foe.stats, k) or is_of(foe.stats, _one_of(k))]
        return self.best(kinds)


def _one_of(kind: str) -> str:
    return kind.removesuffix("s")


class HitBonus(_AgainstFoes):
    key = "hit_bonus"
    example = "+1 orc, +1 goblinoid"
    meaning = "It adds this to its attacks on those of that type or subtype."

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        target = state.figures.get(plan.target)
        if owner.id != plan.attacker or not (best := target and self.against(target)):
            return plan
        return replace(plan, modifiers=(*plan.modifiers, Modifier("old foe", best[1])))


class DodgeBonus(_AgainstFoes):
    key = "dodge_bonus"
    example = "+4 giant"
    meaning = "While on its guard, it adds this to its AC against those of that type or subtype."

    def planning_attack(self, state: State, owner: Figure, plan: AttackPlan) -> AttackPlan:
        foe = state.figures.get(plan.attacker)
        if owner.id != plan.target or foe is None or is_off_guard(state, owner, foe):
            return plan
        if not (best := self.against(foe)):
            return plan
        dodge = Modifier("dodging an old foe", best[1], "ac")
        return replace(plan, modifiers=(*plan.modifiers, dodge))
