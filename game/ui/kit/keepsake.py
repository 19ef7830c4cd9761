"""Keeps a part of the frame that is slow to draw and seldom changes."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

import pygame
from pygame import Rect

from game.ui.kit.frame import Frame, Hit

T = TypeVar("T")


class _Drawn(NamedTuple):
    key: object
    picture: pygame.Surface
    hits: list[Hit]
    texts: list[tuple[str, Rect]]


class Keepsake(Generic[T]):
    """For widgets on an opaque panel that bind no keys."""

    _answer: T

    def __init__(self) -> None:
        self._drawn: _Drawn | None = None

    def draw(self, gui: Frame, rect: Rect, about: object, draw: Callable[[], T]) -> T:
        """`about` is all that `draw` depends on, apart from the pointer and the layout."""
        rect = rect.clip(gui.surface.get_clip())
        key = about, rect, gui.scale, gui.pointing_within(rect)
        if self._drawn and self._drawn.key == key:
            gui.surface.blit(self._drawn.picture, rect)
            gui.hits += self._drawn.hits
            gui.texts += self._drawn.texts
        else:
            hits, texts = len(gui.hits), len(gui.texts)
            self._answer = draw()
            picture = gui.surface.subsurface(rect).copy() if rect else pygame.Surface((0, 0))
            self._drawn = _Drawn(key, picture, gui.hits[hits:], gui.texts[texts:])
        return self._answer
