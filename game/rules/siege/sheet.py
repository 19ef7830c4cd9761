"""The sheet line: the rolls that a figure needs with one attribute."""

from typing import Literal, NamedTuple, get_args

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import Attribute, StatBlock
from game.rules.siege.checks import DIFFICULTIES, non_proficient_needs, roll_needed

Grade = Literal["Prime", "Semi-Prime", "Non-Prime"]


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
