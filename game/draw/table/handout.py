"""A picture that the GM shows the players, over the map."""

import pygame

from game.draw.primitives import shapes, theme
from game.draw.primitives.sprites import blank, decoded_picture, kept

_SHARE = 0.88
"""Of the table's width or height."""


@kept(megabytes=8)
def fitted(content: bytes, room: tuple[int, int]) -> pygame.Surface:
    """A picture file, as large as fits. A damaged one is a clear pixel."""
    if (picture := decoded_picture(content, upright=True)) is None:
        return blank((1, 1))
    scale = min(room[0] / picture.width, room[1] / picture.height)
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    return pygame.transform.smoothscale(picture, size)


@kept(megabytes=1)
def handout(content: bytes, size: tuple[int, int]) -> pygame.Surface:
    """The whole table. The map shows faintly round it, for the miniatures that stand there."""
    sheet = blank(size)
    sheet.fill(theme.faded(theme.BLACK, 0.86))
    picture = fitted(content, (round(size[0] * _SHARE), round(size[1] * _SHARE)))
    place, rim = picture.get_rect(center=sheet.get_rect().center), max(2, min(size) // 160)
    shapes.panel(sheet, place.inflate(2 * rim, 2 * rim), theme.TEXT, rim)
    sheet.blit(picture, place)
    return sheet
