"""A bounded store of surfaces that are slow to make."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

import pygame

from game.draw.chores import Work

_OVERHEAD = 64
"""What an entry costs besides its pixels, as a number of pixels."""


class SurfaceCache:
    """Drops the surfaces that were used longest ago, but never the newest."""

    def __init__(self, most_pixels: int) -> None:
        self.most_pixels = most_pixels
        self.pixels = 0
        self._surfaces: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        if key in self._surfaces:
            self._surfaces.move_to_end(key)
            return self._surfaces[key]
        return self._keep(key, make())

    def getting(
        self, key: Hashable, make: Callable[[], Work[pygame.Surface]]
    ) -> Work[pygame.Surface]:
        if key in self._surfaces:
            self._surfaces.move_to_end(key)
            return self._surfaces[key]
        surface = yield from make()
        # Another chore may have made it meanwhile.
        return self.get(key, lambda: surface)

    def _keep(self, key: Hashable, surface: pygame.Surface) -> pygame.Surface:
        self._surfaces[key] = surface
        self.pixels += _cost(surface)
        while self.pixels > self.most_pixels and len(self._surfaces) > 1:
            self.pixels -= _cost(self._surfaces.popitem(last=False)[1])
        return surface


def _cost(surface: pygame.Surface) -> int:
    return _OVERHEAD + (0 if surface.get_parent() else surface.width * surface.height)
