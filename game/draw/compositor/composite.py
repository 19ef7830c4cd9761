"""A map's tiles put together, so that a frame in which the camera rests needs only one copy."""

from collections.abc import Sequence
from typing import Any

import pygame
from pygame import Rect

from game.draw.compositor.tile_cache import Place, TileCache, place_on_screen
from game.draw.primitives.camera import Camera
from game.draw.primitives.damage import around

_FRAMES_TO_FILL = 3


class Composite:
    """Copying it is twice as quick as copying the tiles, whose rows are short and unaligned.

    It is filled from the top down, over the first few frames in which the view stays the same.
    """

    def __init__(self) -> None:
        self._picture = pygame.Surface((0, 0))
        self._view: object = None
        self._filled = Rect(0, 0, 0, 0)
        self._contents: dict[Place, object] = {}

    def draw(
        self, surface: pygame.Surface, tiles: TileCache[Any], camera: Camera, parts: Sequence[Rect]
    ) -> None:
        """These parts of the clip, which is the area that the tiles were last shown in."""
        clip = surface.get_clip()
        if (view := (tiles, tiles.covered(), camera, clip, surface.size)) != self._view:
            self._view, self._filled, self._contents = view, clip.move_to(height=0), {}
            tiles.draw_parts(surface, camera, parts)
            return
        if self._picture.size != surface.size:
            self._picture = pygame.Surface(surface.size, 0, surface)
        old, new, was = self._contents, tiles.contents(), self._filled
        changed = [place_on_screen(camera, at).clip(was) for at in old if old[at] is not new[at]]
        more = clip.move_to(top=was.bottom, height=clip.height // _FRAMES_TO_FILL + 1).clip(clip)
        tiles.draw_parts(self._picture, camera, filter(None, [*changed, more]))
        filled = was.move_to(height=was.height + more.height)
        self._contents, self._filled = new, filled
        surface.blits([(self._picture, part, part) for part in map(filled.clip, parts)], False)
        rest = (each for part in parts for each in around(filled, part))
        tiles.draw_parts(surface, camera, filter(None, rest))
