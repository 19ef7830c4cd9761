"""Keeps a part of the frame that is slow to draw and seldom changes."""

from collections.abc import Callable, Sized
from typing import Generic, NamedTuple, TypeVar

import pygame
from pygame import Rect

from game.draw.primitives.damage import aligned_within, around
from game.ui.kit.frame import Binding, Frame, Hit

T = TypeVar("T")


class _Drawn(NamedTuple):
    layout: object
    about: object
    pictures: list[tuple[pygame.Surface, Rect]]
    hits: list[Hit]
    bindings: list[Binding]
    texts: list[tuple[str, Rect]]


class PanelCache(Generic[T]):
    """An opaque panel's picture and widgets, kept unless they take typing or stray outside it.

    One must not be inside another, which would keep it while it waits to catch up.
    """

    _answer: T

    def __init__(self) -> None:
        self._drawn: _Drawn | None = None
        self._waited = 0

    def draw(self, gui: Frame, rect: Rect, about: object, draw: Callable[[], T]) -> T:
        """`about` is all that `draw` depends on, apart from the pointer and the layout."""
        rect = rect.clip(gui.surface.get_clip())
        layout = rect, gui.scale, gui.pointing_within(rect)
        if self._drawn and self._drawn.layout == layout and self._will_do(self._drawn, gui, about):
            gui.surface.blits(self._drawn.pictures, False)
            gui.hits += self._drawn.hits
            gui.bindings += self._drawn.bindings
            gui.texts += self._drawn.texts
            return self._answer
        lists: tuple[Sized, ...] = gui.hits, gui.bindings, gui.texts, gui.fields
        hits, bindings, texts, fields = (len(each) for each in lists)
        self._answer, self._drawn, self._waited = draw(), None, 0
        strays = any(
            hit.rect and not (hit.is_cut_text or rect.contains(hit.rect)) for hit in gui.hits[hits:]
        )
        if rect and not strays and len(gui.fields) == fields:
            parts = filter(None, (aligned_within(rect), *around(aligned_within(rect), rect)))
            copies = [(gui.surface.subsurface(part).copy(), part) for part in parts]
            self._drawn = _Drawn(
                layout, about, copies, gui.hits[hits:], gui.bindings[bindings:], gui.texts[texts:]
            )
        return self._answer

    def _will_do(self, drawn: _Drawn, gui: Frame, about: object) -> bool:
        """A new turn changes every panel, and they need not all catch up in the same frame."""
        if drawn.about == about:
            return True
        self._waited += 1
        return gui.app.lets_a_panel_wait(self._waited)
