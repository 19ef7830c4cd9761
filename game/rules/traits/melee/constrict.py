"""Constriction: a hold that crushes."""

from game.rules.traits.melee.entries import Termed


class Constrict(Termed):
    key = "constrict"
    example = "1d8+6"
    meaning = "It deals this damage whenever it wins a grapple check to hold or to hurt."
    needs, allows = ("damage",), ()
