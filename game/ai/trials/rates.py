"""How often something happened, and how far that can be trusted."""

import math
from statistics import NormalDist
from typing import NamedTuple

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
