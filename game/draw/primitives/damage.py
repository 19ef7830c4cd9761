"""The parts of a picture that need repainting: gathering, cutting and copying them."""

from collections.abc import Iterable, Iterator

import numpy as np
import pygame
from pygame import Rect

from game.draw.primitives.paint_queue import PaintJob

_BLOCK = 64
_CACHE_LINE = 16
"""In pixels."""
_STRIP = 1_000_000
"""Pixels that can be drawn without a pause."""


def blocks_under(areas: Iterable[Rect], whole: Rect) -> list[Rect]:
    """A few rectangles that cover the areas and never overlap. `whole` starts at (0, 0)."""
    rows, columns = (-(-side // _BLOCK) for side in (whole.height, whole.width))
    hit = np.zeros((rows, columns + 2), np.int8)
    for area in filter(None, map(whole.clip, areas)):
        left, right = area.left // _BLOCK + 1, (area.right - 1) // _BLOCK + 2
        hit[area.top // _BLOCK : (area.bottom - 1) // _BLOCK + 1, left:right] = 1
    blocks: list[Rect] = []
    growing: dict[tuple[int, int], Rect] = {}
    for row, start, _, end in np.argwhere(np.diff(hit)).reshape(-1, 4).tolist():
        above = growing.get((start, end))
        if above and above.bottom == row * _BLOCK:
            above.height += _BLOCK
        else:
            growing[start, end] = Rect(start * _BLOCK, row * _BLOCK, (end - start) * _BLOCK, _BLOCK)
            blocks.append(growing[start, end])
    return blocks


def in_strips(areas: Iterable[Rect]) -> Iterator[Rect]:
    for area in filter(None, areas):
        rows = max(1, _STRIP // area.width)
        for top in range(area.top, area.bottom, rows):
            yield area.clip(area.left, top, area.width, rows)


def around(hole: Rect, area: Rect) -> list[Rect]:
    """The parts of an area that lie outside a hole."""
    if not (hole := hole.clip(area)):
        return [area]
    return [
        Rect(area.left, area.top, area.width, hole.top - area.top),
        Rect(area.left, hole.bottom, area.width, area.bottom - hole.bottom),
        Rect(area.left, hole.top, hole.left - area.left, hole.height),
        Rect(hole.right, hole.top, area.right - hole.right, hole.height),
    ]


def aligned_within(area: Rect) -> Rect:
    """The most of it whose rows are whole lines of the processor's cache, which copy fastest."""
    left, right = area.left + -area.left % _CACHE_LINE, area.right - area.right % _CACHE_LINE
    return Rect(left, area.top, max(0, right - left), area.height)


def mirroring(
    picture: pygame.Surface, onto: pygame.Surface, parts: Iterable[Rect], across: bool, down: bool
) -> PaintJob[list[Rect]]:
    """Copies these parts, flipped, to a surface of the same size, and returns where they went."""
    places = []
    for part in in_strips(map(picture.get_rect().clip, parts)):
        x = picture.width - part.right if across else part.x
        y = picture.height - part.bottom if down else part.y
        flipped = pygame.transform.flip(picture.subsurface(part), across, down)
        places.append(onto.blit(flipped, (x, y)))
        yield
    return places
