"""Noise that wraps round, and the small helpers that shape it."""

from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Field: TypeAlias = NDArray[np.floating[Any]]
"""Values over pixels, indexed `[y, x]`, or `[y, x, channel]` for colours."""

_TABLE = 256
_TABLE_FEATURE = 4


def clouds(size: int, feature: float, seed: int, stretch: float = 1) -> Field:
    """A seamless square of blotches about `feature` pixels tall, with mean 0 and spread 1."""
    spectrum = np.fft.rfft2(np.random.RandomState(seed).normal(size=(size, size)))
    frequency = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size) * stretch)
    spectrum *= np.exp(-((frequency * feature * 2) ** 2))
    spectrum[0, 0] = 0
    field = np.fft.irfft2(spectrum)
    return np.asarray(field / field.std())


def fractal(size: int, feature: float, seed: int) -> Field:
    """Clouds with finer and fainter clouds on top."""
    octaves = [clouds(size, feature / 2.2**n, seed + n) * 0.6**n for n in range(4)]
    return np.asarray(np.sum(octaves, axis=0) / 1.25)


@cache
def _table() -> Field:
    return clouds(_TABLE, _TABLE_FEATURE, 1)


def noise_at(u: Field, v: Field) -> Field:
    """Smooth noise at any coordinates, with blotches about 1 across."""
    x, y = u * _TABLE_FEATURE, v * _TABLE_FEATURE
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    across, down = x - left, y - top
    table = _table()

    def along(row: NDArray[np.int_]) -> Field:
        first, second = table[row % _TABLE, left % _TABLE], table[row % _TABLE, (left + 1) % _TABLE]
        return np.asarray(first + (second - first) * across)

    return np.asarray(along(top) * (1 - down) + along(top + 1) * down)


def crazing(size: int, count: int, seed: int, wobble: float = 4) -> tuple[Field, Field]:
    """Seamless irregular plates: the distance to the nearest crack, and each plate's own tone."""
    random = np.random.RandomState(seed)
    y, x = np.mgrid[:size, :size].astype(np.float32)
    x, y = x + fractal(size, 30, seed) * wobble, y + fractal(size, 30, seed + 9) * wobble
    nearest, second = np.full((2, size, size), np.inf)
    tone = np.zeros((size, size))
    for px, py in random.uniform(0, size, (count, 2)):
        dx, dy = np.abs(x - px), np.abs(y - py)
        distance = np.sqrt(np.minimum(dx, size - dx) ** 2 + np.minimum(dy, size - dy) ** 2)
        tone[distance < nearest] = random.uniform(-1, 1)
        second = np.minimum(second, np.maximum(nearest, distance))
        nearest = np.minimum(nearest, distance)
    return (second - nearest) / 2, tone


def ramp(values: Field, start: float, end: float) -> Field:
    """Rises smoothly from 0 at `start` to 1 at `end`, which may be the smaller."""
    t = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))
