"""Stability: it is hard to trip or to push."""

from game.battle.model.figure import Figure
from game.battle.protocols.contests import Aim
from game.rules.traits.melee.base import MeleeTrait


class Stability(MeleeTrait):
    key = "stability"
    example = "+4"
    meaning = "With its feet on the ground, it adds this against a trip or a bull rush."
    needs = ("bonus",)


def footing(figure: Figure, against: Aim) -> int:
    trait = Stability.of(figure)
    is_firm = against in ("trip", "push") and not (figure.height or figure.afloat)
    return (trait.terms.bonus or 0) if trait and is_firm else 0
