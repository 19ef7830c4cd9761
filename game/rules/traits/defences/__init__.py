"""Traits that keep a creature from harm."""

from game.rules.traits.defences.all_around_vision import AllAroundVision
from game.rules.traits.defences.damage_reduction import DamageReduction
from game.rules.traits.defences.distraction import Distraction
from game.rules.traits.defences.fast_healing import FastHealing
from game.rules.traits.defences.half_from import HalfFrom, UnharmedBy
from game.rules.traits.defences.hit_only_by import HitOnlyBy
from game.rules.traits.defences.incorporeal import Incorporeal
from game.rules.traits.defences.miss_chance import MissChance
from game.rules.traits.defences.regeneration import Regeneration
from game.rules.traits.defences.resist import Resist
from game.rules.traits.defences.retaliation import Retaliation
from game.rules.traits.defences.rock_catching import RockCatching
from game.rules.traits.defences.strikes_as import StrikesAs
from game.rules.traits.defences.swarm import Swarm
from game.rules.traits.defences.uncanny_dodge import UncannyDodge
from game.rules.traits.defences.vulnerable import Vulnerable
from game.rules.traits.trait import Trait

ALL: tuple[type[Trait], ...] = (
    DamageReduction, HitOnlyBy, Resist, Vulnerable, HalfFrom, UnharmedBy, StrikesAs, Regeneration,
    FastHealing, MissChance, Incorporeal, Retaliation, UncannyDodge, AllAroundVision, Swarm,
    Distraction, RockCatching,
)  # fmt: skip
