"""A character's numbers under the d20 rules, and those of a stat block that gives none."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Attribute
from game.battle.model.stats import Attack, D20Stats, StatBlock
from game.battle.protocols.characters import Training
from game.rules.d20.weapons import is_a

HELPLESS_DEX = -5
_SAVED_BY: dict[str, Attribute] = {"fortitude": "con", "reflex": "dex", "will": "wis"}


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


class D20Characters:
    own_keys: tuple[str, ...] = D20Stats.__struct_fields__

    def modifier(self, house: HouseRules, score: int) -> int:
        return (score - 10) // 2

    def strength_damage(self, attack: Attack, strength: int, two_handed: bool) -> int:
        if attack.thrown or is_a(attack, "sling"):
            return strength
        if attack.is_ranged:
            return 0 if is_a(attack, "crossbow") else min(0, strength)
        return strength * 3 // 2 if two_handed and strength > 0 else strength

    def trained(self, stats: StatBlock, training: Training) -> StatBlock:
        saves = {
            save: base_save(stats.level, good=save in training.good_saves)
            + modifier(stats, attribute)
            + training.save_bonuses.get(save, 0)
            for save, attribute in _SAVED_BY.items()
        }
        return replace(
            stats,
            d20=D20Stats(training.base_attack, **saves),
            most_dex=training.most_dex,
            heavy_armour=training.heavy_armour,
        )

    def own_numbers(self, stats: StatBlock) -> dict[str, int]:
        return asdict(d20_stats(stats))

    def with_numbers(self, stats: StatBlock, numbers: Mapping[str, int]) -> StatBlock:
        return replace(stats, d20=replace(d20_stats(stats), **numbers)) if numbers else stats
