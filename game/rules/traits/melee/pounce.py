"""Pounce: a full attack at the end of a charge."""

from game.rules.traits.trait import Flag


class Pounce(Flag):
    key = "pounce"
    meaning = "It makes all of its attacks at the end of a charge."
