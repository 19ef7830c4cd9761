"""Line icons and token emblems: white SVG files, drawn in any colour at any size."""

from functools import cache
from pathlib import Path

import pygame

from game.draw.primitives import theme
from game.draw.primitives.camera import Pixel
from game.draw.primitives.sprites import kept, tinted
from game.draw.primitives.theme import Colour
from game.files.folders import bundled


@cache
def _files(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((bundled("assets") / folder).glob("*.svg"))}


def emblem_names() -> tuple[str, ...]:
    return tuple(_files("emblems"))


@kept(megabytes=16)
def _picture(path: Path, size: int, colour: Colour) -> pygame.Surface:
    return tinted(pygame.image.load_sized_svg(path, (max(1, size), max(1, size))), colour)


def icon(name: str, size: int, colour: Colour = theme.TEXT) -> pygame.Surface:
    """The file of that name in assets/icons, this many pixels square."""
    return _picture(_files("icons")[name], size, colour)


def emblem(name: str, size: int, colour: Colour = theme.TEXT) -> pygame.Surface:
    """One of `emblem_names()`, this many pixels square."""
    return _picture(_files("emblems")[name], size, colour)


def draw_icon(
    surface: pygame.Surface, name: str, centre: Pixel, size: int, colour: Colour = theme.TEXT
) -> None:
    picture = icon(name, size, colour)
    surface.blit(picture, picture.get_rect(center=(round(centre[0]), round(centre[1]))))
