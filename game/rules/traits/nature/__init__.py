"""Traits of body and mind: senses, morale and the like."""

from game.rules.traits.nature import senses
from game.rules.traits.nature.invisible import Invisible
from game.rules.traits.nature.morale import Morale
from game.rules.traits.nature.shadow_blend import ShadowBlend
from game.rules.traits.nature.single_actions import SingleActions
from game.rules.traits.nature.slays_at_zero import SlaysAtZero
from game.rules.traits.nature.spawn import Spawn
from game.rules.traits.nature.subtypes import Subtypes
from game.rules.traits.trait import Trait

ALL: tuple[type[Trait], ...] = (
    Subtypes, Morale, SingleActions, Invisible, senses.Darkvision, senses.LowLightVision,
    senses.Blindsight, senses.Blindsense, senses.Tremorsense, senses.Scent, senses.Light,
    SlaysAtZero, Spawn, ShadowBlend,
)  # fmt: skip
