"""A sting that costs its owner its life."""

from collections.abc import Iterator

from game.battle.model.events import StatusChanged, TraitUsed
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.protocols.actions import Consequence
from game.battle.protocols.rule_set import Resolving
from game.rules.traits.melee.base import MeleeTrait
from game.rules.traits.trait import Mechanics


class DiesOnHit(MeleeTrait):
    key = "dies_on_hit"
    example = "sting"
    meaning = "It dies once it has hit with this attack."
    allows = ("attacks",)

    def follow_ups(self, rules: Mechanics, state: State, plan: AttackPlan) -> Iterator[Consequence]:
        if self.terms.names(plan.attack):
            yield Consequence("to die of it", 1, plan.attacker)

    def after_hit(
        self, rules: Mechanics, state: State, owner: Figure, struck: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        if owner.is_living and self.terms.names(plan.attack) and not plan.is_only_a_touch:
            yield TraitUsed(owner.id, f"leaves its {plan.attack.name} in", struck.id)
            state = yield StatusChanged(owner.id, "dead")
        return state
