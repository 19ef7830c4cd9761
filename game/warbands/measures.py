"""Either measure of what a figure is worth, behind one face."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, get_args

from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import MATCH_VALUE, UNIT_VALUE, Measure
from game.battle.model.stats import StatBlock
from game.util.words import sentence
from game.warbands import match_value, unit_value

MEASURES: dict[Measure, str] = {each: sentence(each) for each in get_args(Measure)}
"""With each one's title."""


def text_in(measure: Measure, value: Fraction) -> str:
    """
    >>> text_in("match value", Fraction(5, 2)), text_in("Unit Value", Fraction(5, 2))
    ('2.5', '2 1/2')
    """
    return (match_value.match_text if measure == MATCH_VALUE else unit_value.value_text)(value)


class Valuer(NamedTuple):
    """A measure, with the rules that it is worked out under."""

    measure: Measure
    rules: str
    house: HouseRules

    @property
    def title(self) -> str:
        return MEASURES[self.measure]

    @property
    def other(self) -> "Valuer":
        return self._replace(measure=UNIT_VALUE if self.measure == MATCH_VALUE else MATCH_VALUE)

    def total(self, blocks: Iterable[StatBlock]) -> Fraction:
        if self.measure == MATCH_VALUE:
            return match_value.band_match_value(blocks, self.rules, self.house)
        return unit_value.band_value(self.house, blocks)

    def of(self, stats: StatBlock) -> Fraction:
        return self.total([stats])

    def text(self, value: Fraction) -> str:
        return text_in(self.measure, value)

    def total_text(self, *blocks: StatBlock) -> str:
        return self.text(self.total(blocks))

    def in_both(self, *blocks: StatBlock) -> str:
        """As in "match value 2.4, Unit Value 3"."""
        return ", ".join(f"{v.measure} {v.total_text(*blocks)}" for v in (self, self.other))

    def working(self, stats: StatBlock) -> list[tuple[str, str]]:
        """Each term's name and amount, with a sign on all but the first."""
        if self.measure == MATCH_VALUE:
            terms = match_value.match_working(stats, self.rules, self.house)
        else:
            terms = unit_value.working(self.house, stats)
        return [
            (name, "+" * (index > 0 and amount >= 0) + self.text(amount))
            for index, (name, amount) in enumerate(terms)
        ]
