"""Ferocity: fighting on while dying."""

from game.rules.traits.trait import Flag


class Ferocity(Flag):
    key = "ferocity"
    meaning = "It fights on unhindered below 1 hit point, until it is dead."
