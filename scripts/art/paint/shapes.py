"""Shapes as signed distances: negative inside, in pixels. Angles are clockwise degrees."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from scripts.art.paint.noise import Field, noise_at


@dataclass(frozen=True)
class Shape:
    x: float
    y: float
    half_length: float
    half_width: float
    distance: Callable[[Field, Field], Field]
    """Takes coordinates along and across the shape, from its centre."""
    angle: float = 0

    def rough(self, depth: float, feature: float = 10) -> "Shape":
        """The same shape with a ragged edge."""
        shift = self.x * 1.7 + self.y * 3.1 + self.half_length

        def distance(u: Field, v: Field) -> Field:
            return self.distance(u, v) + depth * noise_at(u / feature + shift, v / feature - shift)

        return self._grown(depth * 3, distance)

    def outline(self, width: float) -> "Shape":
        return self._grown(width, lambda u, v: np.abs(self.distance(u, v)) - width / 2)

    def _grown(self, by: float, distance: Callable[[Field, Field], Field]) -> "Shape":
        length, width = self.half_length + by, self.half_width + by
        return replace(self, half_length=length, half_width=width, distance=distance)


def polar(radius: float, angle: float, x: float = 0, y: float = 0) -> tuple[float, float]:
    return x + radius * math.cos(math.radians(angle)), y + radius * math.sin(math.radians(angle))


def spokes(random: Random, count: int, jitter: float = 0.3) -> Iterator[float]:
    """Angles spread all the way round, each a little out of step."""
    start = random.uniform(0, 360)
    return (start + (n + random.uniform(-jitter, jitter)) * 360 / count for n in range(count))


def disc(x: float, y: float, radius: float) -> Shape:
    return Shape(x, y, radius, radius, lambda u, v: np.hypot(u, v) - radius)


def oval(x: float, y: float, long: float, short: float, angle: float = 0) -> Shape:
    def distance(u: Field, v: Field) -> Field:
        return np.asarray((np.hypot(u / long, v / short) - 1) * min(long, short))

    return Shape(x, y, long, short, distance, angle)


def box(
    x: float, y: float, length: float, width: float, angle: float = 0, corner: float = 2
) -> Shape:
    def distance(u: Field, v: Field) -> Field:
        du, dv = np.abs(u) - length / 2 + corner, np.abs(v) - width / 2 + corner
        outside = np.hypot(np.maximum(du, 0), np.maximum(dv, 0))
        return np.asarray(outside + np.minimum(np.maximum(du, dv), 0) - corner)

    return Shape(x, y, length / 2, width / 2, distance, angle)


def rod(
    x: float, y: float, length: float, angle: float, radius: float, tip: float | None = None
) -> Shape:
    """A round-ended stick that starts at (x, y) and may taper."""
    end = radius if tip is None else tip

    def distance(u: Field, v: Field) -> Field:
        t = np.clip(u / length + 0.5, 0, 1)
        return np.asarray(np.hypot(u - (t - 0.5) * length, v) - (radius + (end - radius) * t))

    widest = max(radius, end)
    return Shape(*polar(length / 2, angle, x, y), length / 2 + widest, widest, distance, angle)


def leaf(x: float, y: float, length: float, angle: float, width: float, bend: float = 0) -> Shape:
    """Pointed at both ends, growing from (x, y)."""

    def distance(u: Field, v: Field) -> Field:
        belly = 1 - (2 * u / length) ** 2
        return np.asarray(np.abs(v - bend * belly) - width / 2 * belly)

    centre = polar(length / 2, angle, x, y)
    return Shape(*centre, length / 2 + 3, width / 2 + abs(bend), distance, angle)


def chunk(random: Random, x: float, y: float, radius: float, sides: int = 7) -> Shape:
    """An irregular convex lump, whose bevel reads as the facets of a rock."""
    faces = [
        (*polar(1, angle), radius * random.uniform(0.72, 1), random.uniform(0.75, 1.25))
        for angle in spokes(random, sides)
    ]

    def distance(u: Field, v: Field) -> Field:
        cuts = [(u * dx + v * dy - reach) * slope for dx, dy, reach, slope in faces]
        return np.asarray(np.maximum(np.max(cuts, axis=0), np.hypot(u, v) - radius * 1.15))

    return Shape(x, y, radius * 1.15, radius * 1.15, distance)


def rosette(x: float, y: float, radius: float, lobes: int, depth: float, angle: float = 0) -> Shape:
    """A disc with a scalloped edge."""

    def distance(u: Field, v: Field) -> Field:
        notch = 1 - np.abs(np.cos(np.arctan2(v, u) * lobes / 2))
        return np.asarray(np.hypot(u, v) - radius + depth * notch)

    return Shape(x, y, radius, radius, distance, angle)
