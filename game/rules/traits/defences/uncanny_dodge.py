"""Uncanny dodge: it is never caught off its guard."""

from game.rules.traits.trait import Flag


class UncannyDodge(Flag):
    key = "uncanny_dodge"
    meaning = "Under d20 it keeps its Dex bonus to AC when flat-footed, or against the unseen."
