"""The computer's displays, and how large their pixels are."""

import math
from typing import NamedTuple

import pygame

from game.draw.primitives.camera import Pixel


class Display(NamedTuple):
    place: int
    """From 0."""
    size: tuple[int, int]
    """In window points, each of which is several pixels on a high-density display."""

    @property
    def key(self) -> str:
        return f"{self.place + 1}:{self.size[0]}x{self.size[1]}"

    @property
    def middle(self) -> tuple[int, int]:
        """The position at which SDL centres a window on it."""
        return pygame.WINDOWPOS_CENTERED | self.place, pygame.WINDOWPOS_CENTERED | self.place

    def per_inch(self, diagonal: float) -> Pixel:
        return math.hypot(*self.size) / diagonal, math.hypot(*self.size) / diagonal

    def diagonal(self, per_inch: Pixel) -> float:
        return math.hypot(self.size[0] / per_inch[0], self.size[1] / per_inch[1])


def displays() -> list[Display]:
    return [Display(*each) for each in enumerate(pygame.display.get_desktop_sizes())]


def find_display(key: str) -> Display | None:
    return next((display for display in displays() if display.key == key), None)
