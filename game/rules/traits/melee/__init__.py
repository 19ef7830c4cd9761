"""Traits that bear on how a creature fights hand to hand."""

from game.rules.traits.trait import Trait

ALL: tuple[type[Trait], ...] = ()
