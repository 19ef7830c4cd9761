"""Fog and light are worked out in square blocks of samples, each from the cells round it alone.

So a step changes few of them.
"""

import math
from collections.abc import Callable
from itertools import product
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.draw.fog.rooms import Mask, Patch, Rooms, beside
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import Bounds
from game.draw.primitives.paint_queue import PaintJob

_Light: TypeAlias = NDArray[np.float32]
Samples: TypeAlias = NDArray[np.uint8]

BLOCK = 80
"""Samples along a side."""
MARGIN = 2
"""In cells: light from further off is too faint to show."""


def stitched(
    bounds: Bounds, fineness: int, block_in: Callable[[Patch], PaintJob[Samples]], *depth: int
) -> PaintJob[tuple[Rect, Samples]]:
    """The samples that cover the bounds, and which those are. Each may hold `depth` values."""
    left, top = (math.floor(end * fineness) - 1 for end in bounds[0])
    right, bottom = (math.ceil(end * fineness) + 2 for end in bounds[1])
    part = Rect(left, top, right - left, bottom - top)
    samples = np.empty((part.height, part.width, *depth), np.uint8)
    # Blocks start a cell outside the map, which is as far as any sample lies.
    starts = (
        range(low - (low + fineness) % BLOCK, high, BLOCK)
        for low, high in ((left, right), (top, bottom))
    )
    for x, y in product(*starts):
        side = BLOCK // fineness + 2 * MARGIN
        patch = Patch(x // fineness - MARGIN, y // fineness - MARGIN, side, side, fineness)
        block = yield from block_in(patch)
        shared = part.clip(x, y, BLOCK, BLOCK)
        samples[_within(shared.move(-left, -top))] = block[_within(shared.move(-x, -y))]
    return part, samples


def _within(rect: Rect) -> tuple[slice, slice]:
    return np.s_[rect.top : rect.bottom, rect.left : rect.right]


def stretched(
    samples: pygame.Surface, part: Rect, fineness: int, camera: Camera, area: Rect
) -> tuple[pygame.Surface, Rect]:
    """At the camera's scale, with the part of it that lies over the area."""
    # Smooth scaling runs from the middle of the first sample to the middle of the last.
    ends = (part.left + 0.5, part.top + 0.5), (part.right - 0.5, part.bottom - 0.5)
    place = camera.rect(*((x / fineness, y / fineness) for x, y in ends))
    turned = pygame.transform.rotate(samples, -90 * camera.quarter_turns)
    return pygame.transform.smoothscale(turned, place.size), area.move(-place.x, -place.y)


def middle_of(light: _Light, patch: Patch) -> _Light:
    """The block, without the margin that it was worked out with."""
    margin = MARGIN * patch.fineness
    return light.reshape(BLOCK + 2 * margin, -1)[margin:-margin, margin:-margin]


def blur(light: _Light, rooms: Rooms, cells: float) -> None:
    """As heat spreads, with the walls as insulation."""
    floor = rooms.owners >= 0
    links = [
        (light[to], light[by], (floor[to] & floor[by]) / np.float32(3))
        for to, by in beside(rooms.patch)[::2]
    ]
    for _ in range(round(1.5 * (cells * rooms.patch.fineness) ** 2)):
        for here, there, conducts in links:
            flow = there - here
            flow *= conducts
            here += flow
            there -= flow


def soak(
    light: _Light, patch: Patch, walls: Mask, depth: int, fade: float = 0,
    cuts: tuple[Mask, Mask] | None = None,
) -> None:  # fmt: skip
    """Lights a wall from the floor beside it, this many samples deep and never over a cut."""
    if walls.any():
        pairs = beside(patch)
        soaks = [walls[to] for to, _ in pairs]
        if cuts:
            soaks = [each & ~cuts[way // 2][: each.size] for way, each in enumerate(soaks)]
        for _ in range(depth):
            for (to, by), soaked in zip(pairs, soaks, strict=True):
                np.maximum(light[to], (light[by] - fade) * soaked, out=light[to])
