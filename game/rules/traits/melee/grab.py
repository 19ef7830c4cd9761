"""Improved grab: a hit starts a grapple."""

from game.rules.traits.melee.entries import Termed


class Grab(Termed):
    key = "grab"
    example = "claw or bite, up to large"
    meaning = "A hit lets it try for a hold at once, on anyone smaller unless a size is given."
    needs, allows = (), ("attacks", "size")
