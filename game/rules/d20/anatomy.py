"""What a creature's type spares it."""

from game.battle.model.stats import StatBlock


def is_unliving(stats: StatBlock) -> bool:
    """It is destroyed at 0 hit points, and never dies of massive damage."""
    return stats.type in ("undead", "construct")


def is_shapeless(stats: StatBlock) -> bool:
    """It cannot be flanked."""
    return stats.type in ("ooze", "elemental")


def has_vitals(stats: StatBlock) -> bool:
    """It can take a critical hit."""
    return not (is_unliving(stats) or is_shapeless(stats) or stats.type == "plant")
