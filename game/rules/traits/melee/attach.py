"""Attach: a hit latches on."""

from collections.abc import Iterator

from game.battle.model.effects import Effect
from game.battle.model.events import (
    EffectSet,
    TraitUsed,
)
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.actions import Consequence
from game.battle.protocols.rule_set import Resolving
from game.rules.traits import bodies
from game.rules.traits.melee import holds
from game.rules.traits.melee.base import MeleeTrait
from game.rules.traits.melee.blood_drain import BloodDrain
from game.rules.traits.trait import Mechanics


class Attach(MeleeTrait):
    key = "attach"
    example = "bite"
    meaning = "A hit takes hold with no check. Its victim fights on freely, and carries it along."
    needs, allows = (), ("attacks",)

    def _grip(self, owner: Figure, struck: Figure, attack: Attack) -> Effect | None:
        is_free = owner.can_act and holds.prey_of(owner) is None and self.terms.names(attack)
        if is_free and struck.is_standing and bodies.is_solid(struck.stats):
            return Effect(holds.ATTACHED, "grappled", source=struck.id)
        return None

    def follow_ups(self, rules: Mechanics, state: State, plan: AttackPlan) -> Iterator[Consequence]:
        owner, struck = state.figures[plan.attacker], state.figures[plan.target]
        if self._grip(owner, struck, plan.attack):
            drain = BloodDrain.of(owner)
            yield Consequence(
                "to fasten on", 1, struck.id, None, drain.worth(struck) if drain else 0
            )

    def after_hit(
        self, rules: Mechanics, state: State, owner: Figure, struck: Figure, plan: AttackPlan
    ) -> Resolving[State]:
        if grip := self._grip(owner, struck, plan.attack):
            yield TraitUsed(owner.id, "fastens on to", struck.id)
            state = yield EffectSet(owner.id, grip)
        return state
