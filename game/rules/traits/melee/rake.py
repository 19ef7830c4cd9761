"""Rake: hind claws, for a foe that is held or pounced on."""

from game.rules.traits.melee.entries import Termed


class Rake(Termed):
    key = "rake"
    example = "+8, 1d6+2"
    meaning = "It makes two more attacks when it pounces, and in a hold that it began its turn in."
    needs, allows = ("damage",), ("bonus",)
