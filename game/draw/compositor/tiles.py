"""The square pieces into which a picture of the mat is cut, counted from the mat's corner."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import TypeAlias

import pygame
from pygame import Rect

from game.draw.primitives.theme import Colour

SIDE = 256
PIECE = Rect(0, 0, SIDE, SIDE)

Place: TypeAlias = tuple[int, int]
"""A piece's column and row."""


def places_in(area: Rect) -> Iterable[Place]:
    columns = range(area.left // SIDE, (area.right - 1) // SIDE + 1)
    return product(columns, range(area.top // SIDE, (area.bottom - 1) // SIDE + 1)) if area else ()


@lru_cache(4)
def flat(colour: Colour) -> pygame.Surface:
    """A piece of one colour. It is shared."""
    piece = pygame.Surface(PIECE.size, 0, 32)
    piece.fill(colour)
    return piece
