"""A character's numbers under the siege rules, and the rolls that it needs with each attribute."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import Attack, Attribute, StatBlock
from game.battle.protocols.characters import Training
from game.rules.siege.checks import DIFFICULTIES, non_proficient_needs, roll_needed

Grade = Literal["Prime", "Semi-Prime", "Non-Prime"]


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


class SheetLine(NamedTuple):
    attribute: Attribute
    score: int
    grade: Grade
    modifier: int
    easy: int
    average: int
    hard: int
    non_proficient: int | None
    classic: bool

    def __str__(self) -> str:
        """Str 15 (Prime, +1) [4/7/10], 15"""
        head = (
            f"{self.attribute.capitalize()} {self.score or '—'} ({self.grade}, {self.modifier:+d})"
        )
        if self.classic:
            return f"{head} [{self.average} + challenge level]"
        tail = "" if self.non_proficient is None else f", {self.non_proficient}"
        return f"{head} [{self.easy}/{self.average}/{self.hard}]{tail}"


def sheet_line(house: HouseRules, stats: StatBlock, attribute: Attribute) -> SheetLine:
    score, average = stats.score(attribute), roll_needed(house, stats, attribute)
    classic = house.checks == "classic"
    semi_prime = attribute in stats.semi_primes and not classic
    return SheetLine(
        attribute,
        stats.abilities.get(attribute, score),
        "Prime" if attribute in stats.primes else "Semi-Prime" if semi_prime else "Non-Prime",
        house.attribute_modifier(score),
        average + DIFFICULTIES["Easy"],
        average,
        average + DIFFICULTIES["Hard"],
        non_proficient_needs(house, stats, attribute),
        classic,
    )


def sheet_lines(house: HouseRules, stats: StatBlock) -> list[SheetLine]:
    return [sheet_line(house, stats, attribute) for attribute in get_args(Attribute)]
