"""Traits of body and mind: senses, morale and the like."""

from game.rules.traits.trait import Trait

ALL: tuple[type[Trait], ...] = ()
