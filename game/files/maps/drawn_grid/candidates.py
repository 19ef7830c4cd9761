"""The grids that a picture's thin lines suggest, by the spacings at which they repeat."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.files.maps.drawn_grid.lines import RUN, Floats, Pair, Reading, lines_along, sides

SMALLEST_CELL = 12
FEWEST_CELLS = 3
_SMALLEST_HEX = 16
_MULTIPLES = (1, 2, 3, 4, 5, 1 / 2, 1 / 3)
"""Floor tiles may repeat more often than the grid does, and walls less often."""
_MOST_SQUASH = 1.2
_MOST_REPEATS = 48
_MOST_SQUARES = 14
_MOST_HEXES = 3
_HEX_ROW = math.sqrt(3) / 2


class Candidate(NamedTuple):
    reading: Reading
    ink: Literal[1, -1]
    """1 for dark lines and -1 for light ones."""


_INKS: tuple[Literal[1, -1], ...] = (1, -1)


def squares(upright: Floats, level: Floats) -> list[Candidate]:
    """From the `upright_lines` of a picture and of its transpose, each summed along its lines."""
    sums = [each.mean(axis=0) for each in (upright, level)]
    sums = [each - np.median(each) for each in sums]
    found = []
    for pitch in _square_pitches(sums):
        for ink in _INKS:
            (tall_x, across, x), (tall_y, down, y) = (
                _comb(ink * sums[i], pitch[i]) for i in (0, 1)
            )
            promise = min(tall_x, tall_y) / math.sqrt(across)
            found.append((promise, Candidate(Reading("square", (across, down), (x, y)), ink)))
    return [candidate for _, candidate in sorted(found, reverse=True)[:_MOST_SQUARES]]


def _square_pitches(sums: list[Floats]) -> list[Pair]:
    longest = max(map(len, sums))
    tried = _pitches(SMALLEST_CELL, longest / FEWEST_CELLS, longest)
    x, y = (_repetition(each, tried) for each in sums)
    across, down, both = (
        [float(tried[index]) for index in _peaks(scores, tried, count)]
        for scores, count in ((x, 2), (y, 2), (x + y, 4))
    )
    pairs = [(each, each) for each in (*both, *across, *down)]
    pairs += [(a, b) for a in across for b in down if max(a / b, b / a) < _MOST_SQUASH]
    found: list[Pair] = []
    for a, b in ((a * times, b * times) for a, b in pairs for times in _MULTIPLES):
        fits = min(a, b) > SMALLEST_CELL - 1 and min(len(sums[0]) / a, len(sums[1]) / b) > 2.5
        if fits and all(abs(a / c - 1) + abs(b / d - 1) > 4 / longest for c, d in found):
            found.append((a, b))
    return found


def pointy_hexes(grey: NDArray[np.uint8], upright: Floats) -> Iterator[Candidate]:
    """Hexes' upright sides lie on lines half a cell apart: on the even ones in one row, and on
    the odd ones in the next. So down each line runs a wave, opposite to its neighbours' waves,
    which square tiles do not have."""
    (runs, width), height = upright.shape, len(upright) * RUN
    waves = np.fft.rfft(upright - upright.mean(axis=0), 2 * runs, axis=0)
    found = []
    for index in range(FEWEST_CELLS, height // _SMALLEST_HEX):
        regular = height / index / _HEX_ROW / 2
        most = min(regular * _MOST_SQUASH, width / FEWEST_CELLS / 2)
        if len(tried := _pitches(regular / _MOST_SQUASH, most, width)):
            scores = _repetition(waves[index], tried, turn=-1)
            found.append((scores.max(), tried[scores.argmax()], index))
    if not found:
        return
    scores, halves, indices = np.array(found).T
    for peak in _peaks(scores, halves, _MOST_HEXES):
        index = int(indices[peak])
        _, half, x = _comb(waves[index], halves[peak], turn=-1)
        lines = upright[:, np.arange(x, width, half).astype(int)]
        swing = lines[:, ::2].mean(axis=1) - lines[:, 1::2].mean(axis=1)
        finer = 32
        wave = np.fft.rfft(swing - swing.mean(), 2 * runs * finer)
        best = (index - 1) * finer + int(np.abs(wave[(index - 1) * finer :][: 2 * finer]).argmax())
        row = height * finer / best
        for ink in _INKS:
            middle = RUN / 2 - float(np.angle(ink * wave[best])) / math.pi * row
            rough = Reading("pointy", (2 * half, row), (x, middle - row * 2 / 3))
            yield Candidate(_on_slanting_sides(grey, rough, ink), ink)


def _on_slanting_sides(grey: NDArray[np.uint8], rough: Reading, ink: int) -> Reading:
    """Moved and stretched downwards to fit them, since upright sides place rows only roughly."""
    (across, row), (x, y), height = rough.pitch, rough.offset, len(grey)
    slack = min(8, round(row / 8))
    shifts = np.arange(-slack, slack + 0.1, 0.5)
    top, bottom = (each.reshape(-1, 1) for each in np.meshgrid(shifts, shifts))
    fits = np.zeros(len(top))
    for some, step in list(sides(rough, grey.shape[::-1]))[1:]:
        starts = some[:120]
        marks = ink * lines_along(grey, starts, step, slack)
        aside = (top + (bottom - top) * starts[:, 1] / height) * step[0] / math.hypot(*step)
        fits += marks[np.arange(len(starts)), np.rint(aside).astype(int) + slack].sum(axis=1)
    shift, stretch = top.item(best := fits.argmax()), 1 + (bottom - top).item(best) / height
    return rough._replace(pitch=(across, row * stretch), offset=(x, y * stretch + shift))


def _pitches(least: float, most: float, length: int) -> Floats:
    """Each moves the farthest line a pixel from where the one before has it."""
    pitches: Floats = np.exp(np.arange(math.log(least), math.log(most), 1 / length))
    return pitches


def _repetition(profile: NDArray[np.inexact], pitches: Floats, turn: int = 1) -> Floats:
    """For each of the rising pitches, the profile's autocorrelation summed over its multiples.

    With a `turn` of -1, each line is expected to be the opposite of the one before.
    """
    length = len(profile)
    thin = profile - np.convolve(profile, np.full(15, 1 / 15), "same")
    alike = np.fft.ifft(np.abs(np.fft.fft(thin, 2 * length)) ** 2).real[:length]
    times = np.arange(1, min(_MOST_REPEATS, length / pitches[0]) + 1)
    lags = (pitches[:, None] * times + 0.5).astype(np.intp)
    total = (alike.take(lags, mode="clip") * turn**times).sum(axis=1)
    scores: Floats = total / np.sqrt(np.minimum(length / pitches, _MOST_REPEATS))
    return scores


def _peaks(scores: Floats, pitches: Floats, count: int) -> Iterator[int]:
    """The indices of the best scores whose pitches differ."""
    left = scores.copy()
    for _ in range(count):
        yield (best := int(left.argmax()))
        left[np.abs(pitches / pitches[best] - 1) < 0.02] = -np.inf


def _comb(profile: NDArray[np.inexact], pitch: float, turn: int = 1) -> tuple[float, float, float]:
    """The evenly spaced lines, at about this pitch, that lie highest on the profile: their mean
    height, their pitch and where the first is."""
    length = len(profile)
    pitches = pitch * (1 + np.linspace(-3, 3, 13) / length)
    firsts, lines = np.arange(0, pitch, 0.5), np.arange(math.ceil(length / pitch))
    places = firsts[:, None] + pitches[:, None, None] * lines
    totals = (np.interp(places, np.arange(length) + 0.5, profile, 0, 0) * turn**lines).sum(axis=2)
    heights = totals if turn == 1 else np.abs(totals)
    best, first = np.unravel_index(heights.argmax(), heights.shape)
    return float(heights[best, first]) * pitch / length, float(pitches[best]), float(firsts[first])
