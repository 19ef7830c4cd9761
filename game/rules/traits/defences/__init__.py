"""Traits that keep a creature from harm."""

from game.rules.traits.defences.damage_reduction import DamageReduction
from game.rules.traits.trait import Trait

ALL: tuple[type[Trait], ...] = (DamageReduction,)
