"""Making small pictures and caching them. Cached surfaces are shared, so never draw on one."""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

import pygame

from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.theme import Colour, opacity
from game.files.images import PictureError, as_rgba, opened, turn_upright

_OVERHEAD = 64
"""What an entry costs besides its pixels, as a number of pixels."""
_STRIP = 256
_Arguments = ParamSpec("_Arguments")


class SurfaceCache:
    """A bounded store. It drops the surfaces that were used longest ago, but never the newest."""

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


def kept(
    megabytes: float,
) -> Callable[[Callable[_Arguments, pygame.Surface]], Callable[_Arguments, pygame.Surface]]:
    """Like `lru_cache`, but bounded by memory: one surface at 4K outweighs a thousand at 720p."""

    def decorate(
        make: Callable[_Arguments, pygame.Surface],
    ) -> Callable[_Arguments, pygame.Surface]:
        made = SurfaceCache(most_pixels=round(megabytes * 2**20 / 4))

        @wraps(make)
        def fetch(*args: _Arguments.args, **named: _Arguments.kwargs) -> pygame.Surface:
            key = (args, *named.items()) if named else args
            found = made.find(key)
            return made.keep(key, make(*args, **named)) if found is None else found

        return fetch

    return decorate


def blank(size: tuple[int, int], colour: Colour = (0, 0, 0)) -> pygame.Surface:
    """A clear surface. Smooth edges drawn on it in `colour` get no dark fringe."""
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill((*colour[:3], 0))
    return surface


def from_svg(body: str, view: tuple[float, float, float, float], width: int) -> pygame.Surface:
    """SVG elements, of which the view (left, top, width, height) is drawn this many pixels wide."""
    height = max(1, round(width * view[3] / view[2]))
    box = " ".join(map(str, view))
    svg = f'<svg width="{max(1, width)}" height="{height}" viewBox="{box}">{body}</svg>'
    picture = pygame.image.load(io.BytesIO(svg.encode()), "shape.svg")
    # Several times quicker than `with_alpha`, which blends from one format into the other.
    return pygame.image.frombytes(pygame.image.tobytes(picture, "BGRA"), picture.size, "BGRA")


def with_alpha(picture: pygame.Surface) -> pygame.Surface:
    """A copy in the format that blits fastest: `convert_alpha`, but needing no window."""
    result = blank(picture.size)
    result.blit(picture, (0, 0))
    return result


def decoded_picture(content: bytes, upright: bool = False) -> pygame.Surface | None:
    """A user's picture file, in the same format. None if it is damaged or past the limits."""
    try:
        with opened(content) as picture:
            if upright:
                turn_upright(picture)
            surface, (width, height) = blank(picture.size), picture.size
            # In strips, so that a huge picture is never held more than twice.
            for top in range(0, height, _STRIP):
                strip = as_rgba(picture.crop((0, top, width, min(top + _STRIP, height))))
                surface.get_buffer().write(strip.tobytes("raw", "BGRA"), top * surface.get_pitch())
    except PictureError:
        return None
    return surface


def svg_colour(colour: Colour) -> str:
    return f"#{colour[0]:02x}{colour[1]:02x}{colour[2]:02x}"


def tinted(picture: pygame.Surface, colour: Colour) -> pygame.Surface:
    """A copy in which white has become this colour."""
    result = with_alpha(picture)
    result.fill((*colour[:3], opacity(colour)), special_flags=pygame.BLEND_RGBA_MULT)
    return result
