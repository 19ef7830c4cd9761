"""Traits that work as powers do, or against them."""

from game.rules.traits.magic.evasion import Evasion
from game.rules.traits.magic.feather_fall import FeatherFall
from game.rules.traits.magic.magic_circle import MagicCircle
from game.rules.traits.magic.resistances import MagicImmunity, SpellResistance, TurnResistance
from game.rules.traits.magic.save_bonus import SaveBonus
from game.rules.traits.magic.spells_per_day import SpellsPerDay
from game.rules.traits.trait import Trait

ALL: tuple[type[Trait], ...] = (
    SpellResistance, MagicImmunity, TurnResistance, Evasion, SpellsPerDay, SaveBonus, MagicCircle,
    FeatherFall,
)  # fmt: skip
