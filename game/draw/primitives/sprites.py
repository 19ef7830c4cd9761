"""Making small pictures and keeping them. Kept surfaces are shared, so never draw on one."""

import io
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import pygame

from game.draw.primitives.surface_cache import SurfaceCache
from game.draw.primitives.theme import Colour, opacity
from game.files.images import PictureError, as_rgba, opened

_STRIP = 256
_Arguments = ParamSpec("_Arguments")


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
    return with_alpha(pygame.image.load(io.BytesIO(svg.encode()), "shape.svg"))


def with_alpha(picture: pygame.Surface) -> pygame.Surface:
    """A copy in the format that blits fastest: `convert_alpha`, but needing no window."""
    result = blank(picture.size)
    result.blit(picture, (0, 0))
    return result


def decoded_picture(content: bytes) -> pygame.Surface | None:
    """A user's picture file, in the same format. None if it is damaged or past the limits."""
    try:
        with opened(content) as picture:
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
