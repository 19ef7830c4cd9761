"""Smite: one mighty blow, a few times a day."""

from game.rules.traits.melee.entries import Termed


class Smite(Termed):
    key = "smite"
    example = "10 damage, +3 to hit, 3/day, against evil"
    meaning = "It may add this to a melee attack. Its player judges whether the foe deserves it."
    needs, allows = (), ("damage", "bonus", "uses", "against")
