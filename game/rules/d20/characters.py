"""A character's numbers under the d20 rules."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Attribute
from game.battle.model.stats import Attack, D20Stats, StatBlock
from game.battle.protocols.characters import Training
from game.rules.d20.abilities import base_save, d20_stats, modifier
from game.rules.d20.weapons import is_a

_SAVED_BY: dict[str, Attribute] = {"fortitude": "con", "reflex": "dex", "will": "wis"}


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
