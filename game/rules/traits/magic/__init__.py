"""Traits that work as powers do, or against them."""

from game.rules.traits.trait import Trait

ALL: tuple[type[Trait], ...] = ()
