"""The AC that an attack must hit, which for a touch leaves armour out."""

from game.battle.model.stats import Attack, StatBlock
from game.grid.footprints import Size

SIZE_MODIFIERS: dict[Size, int] = {
    "fine": 8, "diminutive": 4, "tiny": 2, "small": 1, "medium": 0,
    "large": -1, "huge": -2, "gargantuan": -4, "colossal": -8,
}  # fmt: skip
_UNARMOURED = 10


def ac_against(attack: Attack, stats: StatBlock, dex: int) -> int:
    """`dex` is what Dexterity gives to the AC that the stat block lists."""
    if not attack.touch:
        return stats.ac
    if stats.touch_ac is not None:
        return stats.touch_ac
    return min(stats.ac, _UNARMOURED + dex + SIZE_MODIFIERS[stats.size])
