"""Sneak attack: extra damage to a foe that cannot guard itself."""

from game.rules.traits.melee.entries import Termed


class SneakAttack(Termed):
    key = "sneak_attack"
    example = "2d6"
    meaning = "It deals this much more to a foe that is flanked or off its guard, within 30 ft."
    needs, allows = ("damage",), ()
