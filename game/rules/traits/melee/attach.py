"""Attach: a hit latches on."""

from game.rules.traits.melee.entries import Termed


class Attach(Termed):
    key = "attach"
    example = "bite"
    meaning = "A hit takes hold with no check. Its victim fights on freely, and carries it along."
    needs, allows = (), ("attacks",)
