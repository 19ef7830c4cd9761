"""What follows from a creature's kind of body, under every rule set."""

from game.battle.model.stats import StatBlock
from game.rules.traits.defences.all_around_vision import AllAroundVision
from game.rules.traits.defences.incorporeal import Incorporeal
from game.rules.traits.defences.swarm import Swarm


def is_unliving(stats: StatBlock) -> bool:
    return stats.type in ("undead", "construct")


def never_lingers(stats: StatBlock) -> bool:
    """It is destroyed at 0 hit points, and is never disabled or dying."""
    return is_unliving(stats) or Swarm.key in stats.traits


def _is_shapeless(stats: StatBlock) -> bool:
    return stats.type in ("ooze", "elemental") or Swarm.key in stats.traits


def has_vitals(stats: StatBlock) -> bool:
    """It can take a critical hit or a sneak attack."""
    return not (is_unliving(stats) or _is_shapeless(stats) or stats.type == "plant")


def has_flanks(stats: StatBlock) -> bool:
    return not (_is_shapeless(stats) or AllAroundVision.key in stats.traits)


def is_solid(stats: StatBlock) -> bool:
    """It can grapple, trip and push, and have those done to it."""
    return Swarm.key not in stats.traits and Incorporeal.key not in stats.traits
