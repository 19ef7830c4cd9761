"""Powerful charge: a charge that does more damage."""

from game.rules.traits.melee.entries import Termed


class PowerfulCharge(Termed):
    key = "powerful_charge"
    example = "4d6+24, gore"
    meaning = "Its charge deals this in place of the usual damage."
    needs, allows = ("damage",), ("attacks", "bonus")
