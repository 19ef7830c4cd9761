"""A character's numbers under the siege rules."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import Attack, StatBlock
from game.battle.protocols.characters import Training


class SiegeCharacters:
    own_keys: tuple[str, ...] = ()

    def modifier(self, house: HouseRules, score: int) -> int:
        return house.attribute_modifier(score)

    def strength_damage(self, attack: Attack, strength: int, two_handed: bool) -> int:
        return strength if attack.thrown or not attack.is_ranged else 0

    def trained(self, stats: StatBlock, training: Training) -> StatBlock:
        primes = tuple(dict.fromkeys((*stats.primes, *training.lent_primes)))
        more = training.attacks_twice
        return replace(
            stats,
            attacks=tuple(replace(a, count=a.count + more, unarmed=False) for a in stats.attacks),
            primes=primes,
            semi_primes=tuple(key for key in stats.semi_primes if key not in primes),
        )

    def own_numbers(self, stats: StatBlock) -> dict[str, int]:
        return {}

    def with_numbers(self, stats: StatBlock, numbers: Mapping[str, int]) -> StatBlock:
        return stats
