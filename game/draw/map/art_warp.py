"""Draws a sprite through a matrix. Surfaces here are 32-bit with premultiplied alpha."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from game.draw.map.art_sprites import clear_surface
from game.files.maps.game_map import Matrix

_HAIR = 1 / 65536
"""On the line between two of a sprite's pixels, Tiled takes the first."""


def is_upright(matrix: Matrix) -> bool:
    """Whether it keeps edges level and plumb, as flips and quarter turns do."""
    a, b, c, d, _, _ = matrix
    return b == c == 0 or a == d == 0


def bounds(size: tuple[int, int], matrix: Matrix) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of the pixels that a sprite is drawn on."""
    a, b, c, d, e, f = matrix
    xs = [e + a * x + c * y for x in (0, size[0]) for y in (0, size[1])]
    ys = [f + b * x + d * y for x in (0, size[0]) for y in (0, size[1])]
    if not is_upright(matrix):
        return math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys))
    left, top, right, bottom = (
        math.floor(edge + 0.5 + 1e-7) for edge in (min(xs), min(ys), max(xs), max(ys))
    )
    return left, top, right, bottom


def filling(own: tuple[int, int], matrix: Matrix, size: tuple[int, int]) -> Matrix:
    """An upright matrix, adjusted so that a sprite fills a box from (0, 0) exactly."""
    a, b, c, d = (
        math.copysign(wanted / length, part) if part else 0.0
        for part, wanted, length in zip(
            matrix, size * 2, (own[0], own[0], own[1], own[1]), strict=False
        )
    )
    return a, b, c, d, size[0] * (a + c < 0), size[1] * (b + d < 0)


def sampled(sprite: pygame.Surface, matrix: Matrix, area: pygame.Rect) -> pygame.Surface:
    """This area of the drawn sprite, with each pixel taken from the nearest."""
    u, v = (np.floor(axis - _HAIR).astype(np.intp) for axis in _sources(matrix, area))
    result = clear_surface(area.size)
    pygame.surfarray.pixels2d(result)[:] = _pixels_at(sprite, u, v, is_upright(matrix))
    return result


def blended(sprite: pygame.Surface, matrix: Matrix, area: pygame.Rect) -> pygame.Surface:
    """This area of the drawn sprite, with each pixel mixed from the four nearest."""
    u, v = (axis - 0.5 for axis in _sources(matrix, area))
    left, top = np.floor(u).astype(np.intp), np.floor(v).astype(np.intp)
    across, down = (u - left).astype(np.float32), (v - top).astype(np.float32)
    total = np.full((*area.size, 4), 0.5, np.float32)
    for dx, wide in enumerate((1 - across, across)):
        for dy, high in enumerate((1 - down, down)):
            pixels = _pixels_at(sprite, left + dx, top + dy, is_upright(matrix))
            total += _channels(pixels) * (wide * high)[..., None]
    result = clear_surface(area.size)
    pygame.surfarray.pixels2d(result)[:] = total.astype(np.uint8).view(np.uint32)[..., 0]
    return result


def squared_up(sprite: pygame.Surface, matrix: Matrix) -> pygame.Surface:
    """A sprite flipped and turned as an upright matrix says, but not scaled."""
    a, b, c, d, _, _ = matrix
    if a == 0:
        sprite, a, d = pygame.transform.rotate(sprite, 90), c, -b
    return pygame.transform.flip(sprite, a < 0, d < 0) if min(a, d) < 0 else sprite


def shrunk(sprite: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """Averaged down to a size that is no larger either way."""
    if size == sprite.size:
        return sprite
    # Its sums overflow if it averages more than a few hundred pixels along a side.
    between = max(size[0], sprite.width // 128), max(size[1], sprite.height // 128)
    if between != size:
        sprite = shrunk(sprite, between)
    result = pygame.transform.smoothscale(sprite, size)
    # Its rounding leaves solid pixels a little see-through.
    alpha = pygame.surfarray.pixels_alpha(result)
    alpha[alpha >= 248] = 255
    return result


def cover_seams(smooth: pygame.Surface, sharp: pygame.Surface) -> pygame.Surface:
    """`smooth`, made as solid as `sharp` wherever that is more so.

    Where two soft edges meet, the ground shows through both. Sharp edges meet exactly.
    """
    result = smooth.copy()
    alpha, wanted = pygame.surfarray.pixels_alpha(result), pygame.surfarray.pixels_alpha(sharp)
    colour = pygame.surfarray.pixels3d(result)
    faint, thin = (alpha < wanted) & (alpha < 32), (alpha < wanted) & (alpha >= 32)
    colour[thin] = np.minimum(255, colour[thin] * (wanted[thin] / alpha[thin])[:, None])
    colour[faint] = pygame.surfarray.pixels3d(sharp)[faint]
    np.maximum(alpha, wanted, out=alpha)
    return result


def _sources(matrix: Matrix, area: pygame.Rect) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Where in the sprite each pixel of the area comes from, indexed `[x, y]`."""
    a, b, c, d, e, f = matrix
    x = np.arange(area.left, area.right)[:, None] + (0.5 - e)
    y = np.arange(area.top, area.bottom)[None, :] + (0.5 - f)
    determinant = a * d - b * c
    if b == c == 0:
        return x / a, y / d
    return (d * x - c * y) / determinant, (a * y - b * x) / determinant


def _pixels_at(
    sprite: pygame.Surface, u: NDArray[np.intp], v: NDArray[np.intp], repeat_edge: bool
) -> NDArray[np.uint32]:
    near_u, near_v = u.clip(0, sprite.width - 1), v.clip(0, sprite.height - 1)
    pixels: NDArray[np.uint32] = pygame.surfarray.pixels2d(sprite)[near_u, near_v]
    if not repeat_edge:
        pixels[(u != near_u) | (v != near_v)] = 0
    return pixels


def _channels(pixels: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(pixels)[..., None].view(np.uint8)
