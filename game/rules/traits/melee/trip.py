"""A free trip after a hit, as a wolf has."""

from game.rules.traits.melee.entries import Termed


class FreeTrip(Termed):
    key = "trip"
    example = "bite, +1"
    meaning = "A hit lets it try to trip at once, at no risk."
    needs, allows = (), ("attacks", "bonus")
