"""Engulf: flowing over a victim."""

from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.powers import Power
from game.rules.traits.melee import holds
from game.rules.traits.melee.base import sizes_above
from game.rules.traits.melee.swallow import Digesting


class Engulf(Digesting):
    key = "engulf"
    example = "1d6 acid, DC 13, up to large"
    meaning = (
        "It flows over a foe that fails a Reflex save, who is hurt each round until it escapes."
    )
    needs, allows = (), ("damage", "size", "dc")
    state_name = holds.ENGULFED

    def power(self, owner: Figure) -> Power:
        effect = Effect(holds.ENGULFED, "swallowed", source=owner.id)
        return Power(self.key, save="reflex", dc=self.dc(owner), effect=effect)

    def can_take(self, owner: Figure, victim: Figure) -> bool:
        return (
            super().can_take(owner, victim) if self.terms.size else sizes_above(owner, victim) >= 0
        )
