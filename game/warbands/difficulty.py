"""How hard a fight is: ratios of match value, as chances of winning and as points of rating."""

import math
from collections.abc import Sequence
from itertools import pairwise

RATIOS = {"easy": 0.7, "even": 1.0, "hard": 1.12}
"""The enemy's match value over the player's. Calibrate them with `benchmarks.practice`."""
AIMS = {"easy": 0.8, "even": 0.5, "hard": 0.25}
"""The share of fights that a veteran should win against a veteran at each."""

LEVEL_RATINGS = {"rookie": 1140, "regular": 1260, "veteran": 1500}
"""From each level's share of wins against the rookie, in `benchmarks.strength`."""
FIRST_RATING = LEVEL_RATINGS["veteran"]

_TENFOLD = 400
"""Elo's scale: a lead of so many points is odds of ten to one."""
_SCALE = [(math.log(RATIOS[key]), _TENFOLD * math.log10(1 / AIMS[key] - 1)) for key in RATIOS]
"""What each ratio's logarithm is worth in points."""
_LEAST_RATIO, _MOST_RATIO = 0.4, 2.5


def _along(points: Sequence[tuple[float, float]], x: float) -> float:
    """On the line through the points, which runs straight on past both ends."""
    *inner, last = pairwise(points)
    (x0, y0), (x1, y1) = next((part for part in inner if x <= part[1][0]), last)
    return y0 + (x - x0) * (y1 - y0) / (x1 - x0)


def enemy_rating(level: str, ratio: float) -> float:
    """That of a player who would win half of such fights."""
    return LEVEL_RATINGS[level] + _along(_SCALE, math.log(ratio))


def chance_against(rating: float, enemy: float) -> float:
    """
    >>> [round(chance_against(1500, enemy_rating("veteran", r)), 2) for r in RATIOS.values()]
    [0.8, 0.5, 0.25]
    """
    return 1 / (1 + math.pow(10, (enemy - rating) / _TENFOLD))


def ratio_to_match(rating: float, level: str) -> float:
    """The one at which a player of this rating has an even chance, within reason."""
    exponent = _along([(y, x) for x, y in _SCALE], rating - LEVEL_RATINGS[level])
    return min(_MOST_RATIO, max(_LEAST_RATIO, math.exp(exponent)))
