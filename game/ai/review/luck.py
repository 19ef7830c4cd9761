"""A whole battle's luck: by side, by kind and over time, and how unusual it was."""

import math
from itertools import accumulate
from statistics import NormalDist
from typing import NamedTuple

from game.ai.review.throws import Kind, Throw, throws_of
from game.ai.review.timeline import Timeline
from game.battle.model.events import Attacked, Checked

_LEAST_NOTABLE = 1.0
"""In hit points."""


class Count(NamedTuple):
    tries: int
    successes: int
    expected: float


class SideLuck(NamedTuple):
    """One side's luck, less its enemies' luck against it."""

    side: str
    luck: float
    spread: float
    """The standard deviation of that luck, over the same throws."""

    @property
    def deviations(self) -> float:
        return self.luck / self.spread if self.spread > 1e-6 else 0.0

    @property
    def rarity(self) -> float:
        """The chance of luck that goes at least this far this way."""
        return NormalDist().cdf(-abs(self.deviations))


class Luck:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        throws, self.called = throws_of(timeline.battle)
        self.throws = [throw for throw in throws if not _is_secret(timeline, throw)]
        self.by_step = {side: [0.0] * len(timeline.steps) for side in timeline.sides}
        """What each step added to each side's fortune."""
        for throw in self.throws:
            for side, steps in self.by_step.items():
                steps[timeline.step_of(throw.record)] += throw.luck_for(side)

    def running(self, side: str) -> list[float]:
        """The side's fortune as each step begins."""
        return [0.0, *accumulate(self.by_step[side][:-1])]

    def side_luck(self, side: str) -> SideLuck:
        variance = sum(t.variance for t in self.throws if side == t.side or side in t.against)
        return SideLuck(side, sum(self.by_step[side]), math.sqrt(variance))

    def luckiest(self) -> SideLuck:
        return max(map(self.side_luck, self._timeline.sides), key=lambda each: each.deviations)

    def own(self, side: str, kind: Kind | None = None) -> float | None:
        """Of the side's own dice alone. None if it threw none of that kind."""
        parts = [
            luck
            for throw in self.throws
            for each, luck in throw.parts.items()
            if throw.side == side and kind in (None, each)
        ]
        return sum(parts) if parts else None

    def count(self, side: str, kind: type[Attacked | Checked]) -> Count:
        """Hits or saves, whatever each was worth."""
        throws = [t for t in self.throws if t.side == side and isinstance(t.event, kind)]
        expected = sum(throw.chance or 0 for throw in throws)
        return Count(len(throws), sum(throw.success for throw in throws), expected)

    def moments(self, side: str, most: int) -> tuple[list[Throw], list[Throw]]:
        """The throws that did most for the side, and those that did most against it."""
        ranked = sorted(self.throws, key=lambda throw: -throw.luck_for(side))
        best = [throw for throw in ranked[:most] if throw.luck_for(side) >= _LEAST_NOTABLE]
        worst = [throw for throw in ranked[::-1][:most] if throw.luck_for(side) <= -_LEAST_NOTABLE]
        return best, worst


def _is_secret(timeline: Timeline, throw: Throw) -> bool:
    """An attack gives its maker away, but a hidden figure may make a save unseen."""
    event = throw.event
    return isinstance(event, Checked) and not timeline.knows(throw.state.figures[event.plan.figure])
