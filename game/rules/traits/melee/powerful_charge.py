"""Powerful charge: a charge that does more damage."""

from msgspec.structs import replace

from game.battle.model.stats import Attack
from game.rules.traits.melee.base import MeleeTrait


class PowerfulCharge(MeleeTrait):
    key = "powerful_charge"
    example = "4d6+24, gore"
    meaning = "Its charge deals this in place of the usual damage."
    needs, allows = ("damage",), ("attacks", "bonus")

    def charging(self, attack: Attack) -> Attack:
        """What an attack becomes at the end of a charge, before the charge adds its bonus."""
        if not self.terms.names(attack):
            return attack
        bonus = attack.bonus if self.terms.bonus is None else self.terms.bonus
        return replace(attack, damage=self.terms.dice, bonus=bonus)
