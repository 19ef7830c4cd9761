"""Rend: tearing a foe that both claws have hit."""

from game.rules.traits.melee.entries import Termed


class Rend(Termed):
    key = "rend"
    example = "2d6+9, claw"
    meaning = "A second hit with its claws on one foe in a turn deals this damage too."
    needs, allows = ("damage",), ("attacks",)
