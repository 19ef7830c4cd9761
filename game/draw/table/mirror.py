"""Flips the table's picture, for a projector that throws it by way of a mirror."""

from collections.abc import Iterable

import pygame
from pygame import Rect

from game.draw.primitives.damage import in_strips
from game.draw.primitives.paint_queue import PaintJob


def mirroring(
    picture: pygame.Surface, onto: pygame.Surface, parts: Iterable[Rect], across: bool, down: bool
) -> PaintJob[list[Rect]]:
    """Copies these parts to a surface of the same size, and returns where they went."""
    places = []
    for part in in_strips(map(picture.get_rect().clip, parts)):
        x = picture.width - part.right if across else part.x
        y = picture.height - part.bottom if down else part.y
        flipped = pygame.transform.flip(picture.subsurface(part), across, down)
        places.append(onto.blit(flipped, (x, y)))
        yield
    return places
