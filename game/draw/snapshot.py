"""A picture of the mat that stands in at other scales until a sharp one is painted."""

import math
from typing import NamedTuple

import pygame
from pygame import Rect

from game.draw.camera import Camera

_BLOCKY = 2.5
"""Enlarged by more than this, pixels are blended. Blending costs more the more there are."""


class Snapshot(NamedTuple):
    picture: pygame.Surface
    camera: Camera

    def place(self, camera: Camera) -> Rect:
        """Where a camera that is turned the same way shows it."""
        return _through(self.camera, self.picture.get_rect(), camera)

    def stretch(self, surface: pygame.Surface, camera: Camera, area: Rect) -> None:
        """Over this area, as far as it reaches."""
        area = area.clip(self.place(camera))
        part = _through(camera, area, self.camera).clip(self.picture.get_rect())
        if not (area and part):
            return
        blends = area.width > _BLOCKY * part.width
        scale = pygame.transform.smoothscale if blends else pygame.transform.scale
        source = self.picture.subsurface(part)
        if source.get_masks() == surface.get_masks() and not source.get_masks()[3]:
            scale(source, area.size, surface.subsurface(area))
        else:
            surface.blit(scale(source, area.size), area)


def _through(one: Camera, area: Rect, other: Camera) -> Rect:
    """Where the other camera shows what lies in an area of the first."""
    across, down = other.scale_x / one.scale_x, other.scale_y / one.scale_y
    x = other.origin[0] + (area.x - one.origin[0]) * across
    y = other.origin[1] + (area.y - one.origin[1]) * down
    return Rect(round(x), round(y), math.ceil(area.width * across), math.ceil(area.height * down))
