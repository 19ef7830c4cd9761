"""A map's tiles put together, so that a frame in which the camera rests needs only one copy."""

from collections.abc import Sequence
from typing import Any

import pygame
from pygame import Rect

from game.draw.compositor.tile_cache import Place, TileCache, place_on_screen
from game.draw.primitives.camera import Camera


class Composite:
    """Copying it is twice as quick as copying the tiles, whose rows are short and unaligned."""

    def __init__(self) -> None:
        self._picture = pygame.Surface((0, 0))
        self._view: object = None
        self._contents: dict[Place, object] | None = None
        """What the picture holds. None until the view has lasted for a second frame."""

    def draw(
        self, surface: pygame.Surface, tiles: TileCache[Any], camera: Camera, parts: Sequence[Rect]
    ) -> None:
        """These parts of the clip, which is the area that the tiles were last shown in."""
        clip = surface.get_clip()
        view = tiles, tiles.covered(), camera, clip, surface.size
        if view != self._view:
            self._view, self._contents = view, None
            tiles.draw_parts(surface, camera, parts)
            return
        if self._picture.size != surface.size:
            self._picture = pygame.Surface(surface.size, 0, surface)
        old, new, stale = self._contents, tiles.contents(), [clip]
        if old is not None:
            changed = (place for place in new if new[place] is not old[place])
            stale = [place_on_screen(camera, place).clip(clip) for place in changed]
        tiles.draw_parts(self._picture, camera, stale)
        self._contents = new
        surface.blits([(self._picture, part, part) for part in parts], False)
