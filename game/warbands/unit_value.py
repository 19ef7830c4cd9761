"""Unit Value: challenge rating or level, adjusted for abilities and wealth."""

from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import NamedTuple, get_args

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import Attribute, StatBlock
from game.util.words import counted

STANDARD_POINTS = 25
_HIGH_POWERED_POINTS = 32
_DEAR_SCORES = {15: 8, 16: 10, 17: 13, 18: 16}


class Term(NamedTuple):
    name: str
    amount: Fraction


def score_cost(score: int) -> int:
    """
    >>> [score_cost(score) for score in (3, 8, 14, 15, 18, 19)]
    [0, 0, 6, 8, 16, 19]
    """
    if score > 18:
        return _DEAR_SCORES[18] + 3 * (score - 18)
    return _DEAR_SCORES.get(score, max(0, score - 8))


def points_of(stats: StatBlock) -> int:
    """Once any score is written, those left out are 10, as they are in play."""
    if stats.points is not None:
        return stats.points
    if not stats.abilities:
        return STANDARD_POINTS
    return sum(score_cost(stats.abilities.get(key, 10)) for key in get_args(Attribute))


def ability_adjustment(points: int) -> int:
    if points > _HIGH_POWERED_POINTS:
        return 3 + ceil(Fraction(points - _HIGH_POWERED_POINTS, 3))
    return ceil(Fraction(points - STANDARD_POINTS, 3))


def wealth_level(house: HouseRules, gold: int) -> int:
    return 1 + bisect_right(house.wealth_by_level, gold)


def working(house: HouseRules, stats: StatBlock) -> list[Term]:
    """The terms that add up to a unit's value."""
    base = Term("Level", Fraction(stats.level))
    if stats.cr is not None:
        base = Term("Challenge rating", Fraction(stats.cr))
    terms = [base]
    if stats.points is not None or not stats.is_monster:
        points = points_of(stats)
        name = f"Abilities of {counted(points, 'point')}"
        terms.append(Term(name, Fraction(ability_adjustment(points))))
    if stats.wealth is not None:
        rich_as = wealth_level(house, stats.wealth)
        # Wealth levels begin at 1, so a fraction of a challenge rating is not rich for having none.
        lead = rich_as - (max(1, ceil(base.amount)) if stats.is_monster else stats.level)
        change = _total(terms) - rich_as if house.printed_wealth_order else Fraction(lead // 2)
        terms.append(Term(f"Wealth of {stats.wealth:,} gp (level {rich_as})", change))
    short_by = base.amount / 2 - _total(terms)
    least = Term(f"Raised to half its {base.name.lower()}", short_by)
    return [*terms, least] if short_by > 0 else terms


def unit_value(house: HouseRules, stats: StatBlock) -> Fraction:
    return _total(working(house, stats))


def band_value(house: HouseRules, units: Iterable[StatBlock]) -> Fraction:
    return sum((unit_value(house, stats) for stats in units), Fraction())


def _total(terms: Iterable[Term]) -> Fraction:
    return sum((term.amount for term in terms), Fraction())


def value_text(value: Fraction) -> str:
    """
    >>> [value_text(Fraction(*ratio)) for ratio in ((9, 1), (1, 2), (10, 3), (-3, 1), (0, 1))]
    ['9', '1/2', '3 1/3', '-3', '0']
    """
    whole, part = divmod(value, 1)
    return f"{whole} {part}" if whole > 0 and part else str(value)
