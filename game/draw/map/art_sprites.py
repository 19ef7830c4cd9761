"""Decodes a map's pictures and cuts out its sprites, all with premultiplied alpha."""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.draw.primitives.sprites import SurfaceCache, decoded_picture
from game.files.images import MOST_PIXELS, PictureError, size_of
from game.files.maps.game_map import WHITE, Colour, MapArt, Sprite

_PLACEHOLDER = (74, 70, 82)
_PLACEHOLDER_LINES = (112, 104, 126)
_LARGEST_SHEET = 4_000_000
_GOLDEN_ANGLE = 137.5


def clear_surface(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, pygame.SRCALPHA, 32)


def unpremultiply(surface: pygame.Surface) -> pygame.Surface:
    alpha, colour = pygame.surfarray.pixels_alpha(surface), pygame.surfarray.pixels3d(surface)
    partly = np.nonzero((alpha > 0) & (alpha < 255))
    colour[partly] = np.minimum(255, colour[partly] * (255 / alpha[partly])[:, None] + 0.5)
    return surface


class Sprites:
    def __init__(self, art: MapArt) -> None:
        self._art = art
        self._pictures: dict[str, pygame.Surface | None] = {}
        self._made = SurfaceCache(MOST_PIXELS)

    def get(self, index: int, tint: Colour = WHITE, opacity: float = 1) -> pygame.Surface:
        """A sprite as a layer shows it. It may share a picture's pixels, so never draw on it."""
        sprite = self._art.sprites[index]
        return self._made.get(
            (index, tint, opacity), lambda: _coloured(self._cut(sprite), tint, opacity)
        )

    def _cut(self, sprite: Sprite) -> pygame.Surface:
        if sprite.picture not in self._pictures:
            content = self._art.pictures.get(sprite.picture, b"")
            decode = _decoded_sheet if _is_a_sheet(content) else _decoded
            self._pictures[sprite.picture] = decode(content)
        picture, part = self._pictures[sprite.picture], pygame.Rect(sprite.corner, sprite.size)
        if picture is None or not picture.get_rect().contains(part):
            return _placeholder(sprite.size, sum(sprite.corner))
        cut = picture.subsurface(part)
        if sprite.see_through:
            cut = cut.copy()
            pixels = pygame.surfarray.pixels2d(cut)
            pixels[pixels == cut.map_rgb(sprite.see_through[:3]) & 0xFFFFFFFF] = 0
        return cut


def _decoded(content: bytes) -> pygame.Surface | None:
    picture = decoded_picture(content)
    return picture and picture.premul_alpha_ip()


_decoded_sheet = lru_cache(maxsize=16)(_decoded)
"""The table screen, a rematch and the next map use the same tile sheets."""


def _is_a_sheet(content: bytes) -> bool:
    try:
        return math.prod(size_of(content)) <= _LARGEST_SHEET
    except PictureError:
        return False


def _placeholder(size: tuple[int, int], number: int) -> pygame.Surface:
    """Each tile has its own shade, so that a map's layout shows without its tileset."""
    surface, shade = clear_surface(size), pygame.Color(_PLACEHOLDER)
    if number:
        shade.hsla = number * _GOLDEN_ANGLE % 360, 22, 24 + number % 4 * 7, 100
    surface.fill(shade)
    box, width = surface.get_rect(), max(1, min(size) // 32)
    pygame.draw.rect(surface, _PLACEHOLDER_LINES, box, width)
    pygame.draw.line(surface, _PLACEHOLDER_LINES, box.topleft, box.bottomright, width)
    pygame.draw.line(surface, _PLACEHOLDER_LINES, box.bottomleft, box.topright, width)
    return surface


def _coloured(sprite: pygame.Surface, tint: Colour, opacity: float) -> pygame.Surface:
    if tint != WHITE:
        # As in Tiled, a partly clear pixel is tinted as it would look on white.
        tinted = clear_surface(sprite.size)
        tinted.fill(WHITE)
        tinted.blit(sprite, special_flags=pygame.BLEND_PREMULTIPLIED)
        tinted.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
        pygame.surfarray.pixels_alpha(tinted)[:] = pygame.surfarray.pixels_alpha(sprite)
        sprite = tinted.premul_alpha_ip()
    if (alpha := round(opacity * tint[3])) < 255:
        sprite = sprite.copy()
        sprite.fill((alpha,) * 4, special_flags=pygame.BLEND_RGBA_MULT)
    return sprite
