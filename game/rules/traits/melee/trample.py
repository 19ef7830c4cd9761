"""Trample: running down smaller foes."""

from game.battle.model.figure import Figure
from game.battle.model.powers import Power
from game.rules.traits.melee.base import MeleeTrait


class Trample(MeleeTrait):
    key = "trample"
    example = "2d8+15, DC 25"
    meaning = "It runs straight over smaller foes, who make a Reflex save for half."
    needs, allows = ("damage",), ("dc", "size")

    def power(self, owner: Figure) -> Power:
        dice, dc = self.terms.dice, self.dc(owner)
        return Power("the trampling", save="reflex", on_save="half", dc=dc, damage=dice)
