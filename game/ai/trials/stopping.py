"""When a test may stop early, by likelihood ratios, which stay sound however often it looks.

By Ville's inequality, the chance that the ratio against a truth ever reaches 20 is at most 1 in 20.
"""

import math
from collections.abc import Sequence
from statistics import fmean

from game.ai.trials.tally import FEWEST_BATTLES, Rate, Tally
from game.ai.trials.verdict import FAIR_BELOW, verdict

_RISK = 0.05
_FAR_AHEAD = 0.75, 0.8, 0.85, 0.9, 0.95, 0.99
"""The chances that are tried against one of `FAIR_BELOW`, or of a half for draws."""
_SURE = 50.0


def _evidence(rate: Rate, against: float, rivals: Sequence[float]) -> float:
    """How many times likelier the rate is under the rival chances."""
    times, others = rate.times, rate.out_of - rate.times
    logs = (
        times * math.log(p / against) + others * math.log((1 - p) / (1 - against)) for p in rivals
    )
    return fmean(math.exp(min(each, _SURE)) for each in logs)


def stands(tally: Tally) -> bool:
    """Whether its battles have settled that the fight is fair, unfair or a stalemate."""
    # Only when each side has had each place as often.
    if tally.battles < FEWEST_BATTLES or tally.battles % len(tally.series.layouts):
        return False
    kind, wins = verdict(tally).kind, [tally.wins(side).times for side in tally.sides]
    lead = Rate(max(wins), max(wins) + min(wins))
    if kind == "stalemate":
        return _evidence(tally.wins(None), 0.5, _FAR_AHEAD) >= 1 / _RISK
    if kind in ("unfair", "one-sided"):
        pairs = len(wins) * (len(wins) - 1)  # Any of them might have seemed to lead any other.
        return _evidence(lead, FAIR_BELOW, _FAR_AHEAD) >= pairs / _RISK
    return kind == "fair" and _evidence(lead, FAIR_BELOW, (0.5,)) >= 1 / _RISK
