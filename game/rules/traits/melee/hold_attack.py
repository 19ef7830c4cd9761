"""A bite or a sting for a foe that it holds."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.actions import Consequence
from game.rules.traits.melee.grab import Grab
from game.rules.traits.melee.rake import Rake
from game.rules.traits.trait import Mechanics


class HoldAttack(Rake):
    key = "hold_attack"
    example = "sting, +3, 1d4+1 piercing plus 1d4 acid"
    meaning = "It makes this attack as it takes hold, and whenever it tries to hurt in a hold."
    needs, allows = ("attacks", "damage"), ("bonus",)

    def claws(self, owner: Figure) -> Attack:
        """One of its own attacks by that name brings what else it carries."""
        own = next(filter(self.terms.names, owner.stats.attacks), None)
        types = (self.terms.damage[0].type,) if self.terms.damage[0].type else ()
        name, power = self.terms.attacks[0], own.power if own else None
        return replace(super().claws(owner), name=name, count=1, types=types, power=power)

    def follow_ups(self, rules: Mechanics, state: State, plan: AttackPlan) -> Iterator[Consequence]:
        grab = Grab.of(state.figures[plan.attacker])
        for hold in grab.follow_ups(rules, state, plan) if grab else ():
            yield Consequence(f"to try its {self.terms.attacks[0]} too", hold.chance, plan.target)
