"""Rake: hind claws, for a foe that is held or pounced on."""

from typing import ClassVar

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.grid.cells import CELL_FEET
from game.rules.traits.melee.base import MeleeTrait

RAKED_AFLOAT = "raked as it swam in round"


class Rake(MeleeTrait):
    key = "rake"
    example = "+8, 1d6+2"
    meaning = (
        "It makes two more attacks when it pounces, and in a hold that it began its turn in. "
        'With "when swimming", also once a turn when it strikes as it swims.'
    )
    needs: ClassVar[tuple[str, ...]] = ("damage",)
    allows: ClassVar[tuple[str, ...]] = ("bonus", "swimming")

    def is_due_afloat(self, state: State, owner: Figure, attack: Attack) -> bool:
        """Whether its claws follow this attack because it swims."""
        is_fresh = owner.tallies.get(RAKED_AFLOAT) != state.round
        return self.terms.swimming and owner.afloat and not attack.is_ranged and is_fresh

    def claws(self, owner: Figure) -> Attack:
        """With no bonus in its entry, that of its best melee attack."""
        melee = (attack.bonus for attack in owner.stats.attacks if not attack.is_ranged)
        bonus = max(melee, default=0) if self.terms.bonus is None else self.terms.bonus
        blow, reach = self.harm(self.key), max(CELL_FEET, owner.stats.reach)
        return replace(blow, bonus=bonus, reach=reach, count=2, types=("slashing", "piercing"))
