"""The running totals of a series of battles, as rates with their confidence intervals."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import NormalDist
from typing import NamedTuple

from game.ai.trials.series import Result, Series
from game.battle.model.figure import FigureId, Position, Status

FEWEST_BATTLES = 10
"""With fewer, nothing is concluded."""
_Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    times: int
    out_of: int

    @property
    def share(self) -> float:
        return self.times / self.out_of if self.out_of else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%.

        >>> [round(end, 4) for end in Rate(81, 263).interval]
        [0.2553, 0.3662]
        """
        times, tries = self
        if not tries:
            return 0.0, 1.0
        middle = times + _Z**2 / 2
        reach = _Z * math.sqrt(times * (tries - times) / tries + _Z**2 / 4)
        low, high = ((middle + way * reach) / (tries + _Z**2) for way in (-1, 1))
        return low if times else 0.0, high if times < tries else 1.0

    def is_above(self, other: "Rate") -> bool:
        """By more than luck: Newcombe's 95% interval for the difference lies above zero."""
        doubt = math.hypot(self.share - self.interval[0], other.interval[1] - other.share)
        return min(self.out_of, other.out_of) >= FEWEST_BATTLES and self.share - other.share > doubt

    @property
    def percent(self) -> str:
        return f"{_points(self.share)}%"

    @property
    def interval_text(self) -> str:
        low, high = map(_points, self.interval)
        return f"{low}-{high}%"


def _points(share: float) -> int:
    """Never rounded to a certainty that isn't one."""
    return min(99, max(1, round(100 * share))) if 0 < share < 1 else round(100 * share)


class OutcomeKey(NamedTuple):
    """What battles are counted under."""

    winner: str | None
    first: str | None
    layout: int


class Rounds(NamedTuple):
    mean: float
    deviation: float
    least: int
    usual: tuple[int, int]
    """The 10th and 90th percentiles."""
    most: int


@dataclass(frozen=True)
class Tally:
    """A series' totals. They are frozen, so no thread or interrupt finds a battle half counted."""

    series: Series
    outcomes: Counter[OutcomeKey] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    """Battles, by their rounds."""
    falls: Counter[tuple[FigureId, Position]] = field(default_factory=Counter)
    ends: Counter[tuple[FigureId, Status]] = field(default_factory=Counter)

    def plus(self, result: Result) -> "Tally":
        return Tally(
            self.series,
            self.outcomes + Counter([OutcomeKey(result.winner, result.first, result.layout)]),
            self.lengths + Counter([result.rounds]),
            self.falls + Counter(result.falls.items()),
            self.ends + Counter(result.ends.items()),
        )

    @property
    def battles(self) -> int:
        return self.outcomes.total()

    @property
    def sides(self) -> list[str]:
        """Those that have figures."""
        setup = self.series.setup
        present = {figure.side for figure in setup.figures.values()}
        return [side.name for side in setup.sides if side.name in present]

    def wins(
        self, side: str | None, *, first: str | None = None, layout: int | None = None
    ) -> Rate:
        """With no side, the draws. `first` and `layout` narrow the battles that count."""
        counted = [
            (key.winner, count)
            for key, count in self.outcomes.items()
            if first in (None, key.first) and layout in (None, key.layout)
        ]
        return Rate(sum(n for winner, n in counted if winner == side), sum(n for _, n in counted))

    def wins_by_start(self, side: str) -> tuple[Rate, Rate]:
        """When it moved first, and when it did not."""
        always, first = self.wins(side), self.wins(side, first=side)
        return first, Rate(always.times - first.times, always.out_of - first.out_of)

    def wins_by_place(self, side: str) -> list[Rate]:
        """From the first side's first place, and so on. In each layout all move on by one."""
        layouts, index = len(self.series.layouts), self.sides.index(side)
        return [self.wins(side, layout=(place - index) % layouts) for place in range(layouts)]

    def fall_rates(self) -> dict[FigureId, Rate]:
        times = dict.fromkeys(self.series.setup.figures, 0)
        for (key, _), count in self.falls.items():
            times[key] += count
        battles = self.battles
        return {key: Rate(count, battles) for key, count in times.items()}

    def death_rate(self, figure: FigureId) -> Rate:
        return Rate(self.ends[figure, "dead"], self.battles)

    def mean_lost(self, side: str) -> float:
        """Its figures that end a battle down, fled or surrendered."""
        figures = self.series.setup.figures
        lost = (
            count
            for (key, status), count in self.ends.items()
            if figures[key].side == side and status not in ("standing", "removed")
        )
        return sum(lost) / self.battles

    @property
    def rounds(self) -> Rounds:
        """Once there has been a battle."""
        battles, lengths = self.battles, sorted(self.lengths.items())
        mean = sum(rounds * count for rounds, count in lengths) / battles
        squares = sum((rounds - mean) ** 2 * count for rounds, count in lengths)
        over_by = list(zip(sorted(self.lengths), accumulate(n for _, n in lengths), strict=True))
        low, high = (
            next(rounds for rounds, over in over_by if 10 * over >= tenths * battles)
            for tenths in (1, 9)
        )
        deviation = math.sqrt(squares / max(1, battles - 1))
        return Rounds(mean, deviation, lengths[0][0], (low, high), lengths[-1][0])
