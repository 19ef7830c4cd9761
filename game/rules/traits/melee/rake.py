"""Rake: hind claws, for a foe that is held or pounced on."""

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.stats import Attack
from game.grid.cells import CELL_FEET
from game.rules.traits.melee.base import MeleeTrait


class Rake(MeleeTrait):
    key = "rake"
    example = "+8, 1d6+2"
    meaning = "It makes two more attacks when it pounces, and in a hold that it began its turn in."
    needs, allows = ("damage",), ("bonus",)

    def claws(self, owner: Figure) -> Attack:
        """With no bonus in its entry, that of its best melee attack."""
        melee = (attack.bonus for attack in owner.stats.attacks if not attack.is_ranged)
        bonus = max(melee, default=0) if self.terms.bonus is None else self.terms.bonus
        blow, reach = self.harm(self.key), max(CELL_FEET, owner.stats.reach)
        return replace(blow, bonus=bonus, reach=reach, count=2, types=("slashing", "piercing"))
