"""Trample: running down smaller foes."""

from game.rules.traits.melee.entries import Termed


class Trample(Termed):
    key = "trample"
    example = "2d8+15, DC 25"
    meaning = "As its whole turn it runs over smaller foes, who save for half."
    needs, allows = ("damage",), ("dc", "size")
