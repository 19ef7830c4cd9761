"""Traits that work as powers do, or against them."""

from game.rules.traits.magic.evasion import Evasion
from game.rules.traits.magic.resistances import MagicImmunity, SpellResistance, TurnResistance
from game.rules.traits.magic.spells_per_day import SpellsPerDay
from game.rules.traits.trait import Trait

ALL: tuple[type[Trait], ...] = (
    SpellResistance, MagicImmunity, TurnResistance, Evasion, SpellsPerDay,
)  # fmt: skip
