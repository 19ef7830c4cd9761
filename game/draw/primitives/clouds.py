"""Soft, billowing shapes over sets of cells, worked out from each pixel's place on the mat."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from game.draw.primitives.camera import Camera
from game.draw.primitives.sprites import with_alpha
from game.grid.cells import Cell, Point
from game.grid.grid import Grid

Field: TypeAlias = NDArray[np.floating]
Ramp: TypeAlias = Sequence[tuple[float, tuple[int, int, int, int]]]
"""Colours with their opacity, at values from 0 to 1."""

_NOISE = 256
_FINE = 8
"""The samples to a cell in a shape's outline."""
_MARGIN = 2
_SOFTNESS = 0.42


def points_under(camera: Camera, area: pygame.Rect, step: int) -> tuple[Field, Field]:
    """The mat's x and y at every so many pixels of an area, indexed `[row, column]`."""
    (x, y), right, down = (camera.to_mat(at) for at in ((0, 0), (1, 0), (0, 1)))
    across = np.arange(area.left, area.right, step, dtype=np.float32)[None] + step / 2
    along = np.arange(area.top, area.bottom, step, dtype=np.float32)[:, None] + step / 2
    return (
        x + across * (right[0] - x) + along * (down[0] - x),
        y + across * (right[1] - y) + along * (down[1] - y),
    )


def noise(x: Field, y: Field, size: float, seed: float = 0) -> Field:
    """About -1 to 1, in billows of about `size` cells."""
    scale = _NOISE / 12 / size
    return _sampled(_noise(), x * scale + 71 * seed, y * scale + 113 * seed)


@cache
def _noise() -> Field:
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(_NOISE, 1 / _NOISE)] * 2))
    strength = (waves > 2) / (waves**2 + 36) * np.exp(-((waves / 60) ** 2))
    white = np.random.RandomState(1).normal(size=waves.shape)
    field = np.fft.ifft2(np.fft.fft2(white) * strength).real
    scaled: Field = (field / field.std() / 2).astype(np.float32)
    return scaled


def _sampled(field: Field, x: Field, y: Field) -> Field:
    """Between its samples, and wrapping round."""
    (rows, columns), left, top = field.shape, np.floor(x), np.floor(y)
    across, down = x - left, y - top
    x0, y0 = left.astype(np.intp) % columns, top.astype(np.intp) % rows
    x1, y0, y1 = (x0 + 1) % columns, y0 * columns, (y0 + 1) % rows * columns
    a, b, c, d = (field.take(at) for at in (y0 + x0, y0 + x1, y1 + x0, y1 + x1))
    upper = a + (b - a) * across
    blended: Field = upper + (c + (d - c) * across - upper) * down
    return blended


def inside(grid: Grid, cells: frozenset[Cell], x: Field, y: Field) -> Field:
    """1 well within the cells, a half at their edge, and 0 well outside."""
    (left, top), shape = _shape(grid, cells)
    x = ((x - left) * _FINE).clip(0, shape.shape[1] - 1)
    return _sampled(shape, x, ((y - top) * _FINE).clip(0, shape.shape[0] - 1))


@lru_cache(maxsize=16)
def _shape(grid: Grid, cells: frozenset[Cell]) -> tuple[Point, Field]:
    centres = np.array([grid.centre(cell) for cell in cells])
    corner, reach = centres.min(0) - _MARGIN, _MARGIN * _FINE - 1
    spots = ((centres - corner) * _FINE).round().astype(int)
    shape = np.zeros(spots.max(0)[::-1] + _MARGIN * _FINE + 1, np.float32)
    bell = np.exp(-((np.arange(-reach, reach + 1) / _FINE / _SOFTNESS) ** 2) / 2)
    stamp = np.outer(bell, bell) / (2 * np.pi * _SOFTNESS**2)
    for x, y in spots.tolist():
        shape[y - reach : y + reach + 1, x - reach : x + reach + 1] += stamp
    return (corner[0], corner[1]), np.minimum(1, shape * 1.12)


def coloured(values: Field, ramp: Ramp, opacity: Field | float = 1) -> pygame.Surface:
    pixels = _palette(tuple(ramp))[(values.clip(0, 1) * 255).astype(np.uint8)]
    pixels[..., 3] = pixels[..., 3] * np.clip(opacity, 0, 1)
    return with_alpha(pygame.image.frombuffer(pixels.tobytes(), values.shape[::-1], "RGBA"))


@cache
def _palette(ramp: Ramp) -> NDArray[np.uint8]:
    stops, colours = zip(*ramp, strict=True)
    channels = [
        np.interp(np.linspace(0, 1, 256), stops, each) for each in zip(*colours, strict=True)
    ]
    return np.stack(channels, -1).astype(np.uint8)
