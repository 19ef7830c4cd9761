"""A bounded store of surfaces that are slow to make."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import pygame

from game.draw.primitives.paint_queue import PaintJob

_OVERHEAD = 64
"""What an entry costs besides its pixels, as a number of pixels."""


class SurfaceCache:
    """Drops the surfaces that were used longest ago, but never the newest."""

    def __init__(self, most_pixels: int) -> None:
        self.most_pixels = most_pixels
        self.pixels = 0
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def find(self, key: Hashable) -> pygame.Surface | None:
        if (surface := self._surfaces.get(key)) is not None:
            self._surfaces.move_to_end(key)
        return surface

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        found = self.find(key)
        return self.keep(key, make()) if found is None else found

    def getting(
        self, key: Hashable, make: Callable[[], PaintJob[pygame.Surface]]
    ) -> PaintJob[pygame.Surface]:
        if (found := self.find(key)) is not None:
            return found
        surface = yield from make()
        # Another job may have made it meanwhile.
        return self.get(key, lambda: surface)

    def keep(self, key: Hashable, surface: pygame.Surface) -> pygame.Surface:
        self._surfaces[key] = surface
        self.pixels += _cost(surface)
        while self.pixels > self.most_pixels and len(self._surfaces) > 1:
            self.pixels -= _cost(self._surfaces.popitem(last=False)[1])
        return surface


def _cost(surface: pygame.Surface) -> int:
    return _OVERHEAD + (0 if surface.get_parent() else surface.width * surface.height)
