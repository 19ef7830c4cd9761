"""Ability modifiers, and the d20 numbers of a stat block that gives none."""

from game.battle.model.powers import Attribute
from game.battle.model.stats import D20Stats, StatBlock

HELPLESS_DEX = -5


def modifier(stats: StatBlock, attribute: Attribute) -> int:
    return (stats.score(attribute) - 10) // 2


def dex_to_ac(stats: StatBlock) -> int:
    """What Dexterity gives in the AC that the stat block lists."""
    dex = modifier(stats, "dex")
    return dex if stats.most_dex is None else min(dex, stats.most_dex)


def base_save(level: int, *, good: bool) -> int:
    return 2 + level // 2 if good else level // 3


def d20_stats(stats: StatBlock) -> D20Stats:
    """Without its own, a Prime stands for a good save, and Prime Strength for a warrior's arm."""
    if stats.d20:
        return stats.d20

    def save(attribute: Attribute) -> int:
        return base_save(stats.level, good=attribute in stats.primes) + modifier(stats, attribute)

    base_attack = stats.level if "str" in stats.primes else stats.level * 3 // 4
    return D20Stats(base_attack, save("con"), save("dex"), save("wis"))
