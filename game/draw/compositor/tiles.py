"""The square tiles into which a picture of the mat is cut, counted from the mat's corner."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

import pygame
from pygame import Rect

from game.draw.primitives.camera import Camera
from game.draw.primitives.theme import Colour

SIDE = 256
TILE = Rect(0, 0, SIDE, SIDE)

Place: TypeAlias = tuple[int, int]
"""A tile's column and row."""
_BLOCKY = 2.5
"""Enlarged by more than this, pixels are blended. Blending costs more the more there are."""


def places_in(area: Rect) -> Iterable[Place]:
    columns = range(area.left // SIDE, (area.right - 1) // SIDE + 1)
    return product(columns, range(area.top // SIDE, (area.bottom - 1) // SIDE + 1)) if area else ()


@lru_cache(4)
def flat(colour: Colour) -> pygame.Surface:
    """A tile of one colour. It is shared."""
    tile = pygame.Surface(TILE.size, 0, 32)
    tile.fill(colour)
    return tile


class Snapshot(NamedTuple):
    """Tiles that stand in at other scales until sharp ones are painted."""

    pictures: Mapping[Place, pygame.Surface | None]
    area: Rect
    """What they cover, in pixels from the mat's corner."""
    lens: Camera

    def place(self, camera: Camera) -> Rect:
        """Where a camera that is turned the same way shows it."""
        return _through(self.lens, self.area, camera)

    def stretch(self, surface: pygame.Surface, camera: Camera, area: Rect) -> None:
        """Over this area, as far as it reaches."""
        area = area.clip(self.place(camera))
        blends = camera.scale > _BLOCKY * self.lens.scale
        scale = pygame.transform.smoothscale if blends else pygame.transform.scale
        wanted = _through(camera, area, self.lens).inflate(2, 2).clip(self.area)
        for column, row in places_in(wanted) if area else ():
            tile = TILE.move(column * SIDE, row * SIDE)
            there = _through(self.lens, tile, camera).clip(area)
            if not (there and (picture := self.pictures[column, row])):
                continue
            part = _through(camera, there, self.lens)
            part.size = max(1, part.width), max(1, part.height)
            source = picture.subsurface(part.move(-tile.x, -tile.y).clamp(TILE).clip(TILE))
            if source.get_masks() == surface.get_masks() and not source.get_masks()[3]:
                scale(source, there.size, surface.subsurface(there))
            else:
                surface.blit(scale(source, there.size), there)


def _through(one: Camera, area: Rect, other: Camera) -> Rect:
    """Where the other camera shows what lies in an area of the first. Neighbours still meet."""
    across, down = other.scale_x / one.scale_x, other.scale_y / one.scale_y
    x, y = other.origin[0] - one.origin[0] * across, other.origin[1] - one.origin[1] * down
    left, top = round(x + area.left * across), round(y + area.top * down)
    return Rect(
        left, top, round(x + area.right * across) - left, round(y + area.bottom * down) - top
    )
