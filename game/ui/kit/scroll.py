"""A scrolling list's position, and its drawing."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

import pygame
from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.frame import Frame, Hit
from game.ui.kit.layout import centred, cut_right

BAR = 12
"""The units that the scroll bar takes from the rows' width, when there is one."""


class Scroll:
    """One list's position. With `follow_end`, a list at its end stays there as it grows."""

    def __init__(self, *, follow_end: bool = False) -> None:
        self.offset = 0.0
        self._follow_end = follow_end
        self._limit = 0
        self._wanted: int | None = None
        self._grip = 0.0

    def reveal(self, index: int) -> None:
        """Bring this row into view at the next frame."""
        self._wanted = index

    def draw(
        self,
        gui: Frame,
        rect: Rect,
        heights: Sequence[int],
        draw_row: Callable[[int, Rect], object],
    ) -> None:
        tops = [0, *accumulate(heights)]
        self._settle(tops, rect.height)
        gui.add(Hit(rect, on_wheel=lambda notches: self._move(-notches * 2 * gui.row)))
        body = rect.copy()
        if self._limit:
            self._draw_bar(gui, cut_right(body, gui.px(BAR)), tops[-1])
        with gui.clipped(body):
            for index in range(bisect_right(tops, self.offset) - 1, len(heights)):
                top = body.top + tops[index] - round(self.offset)
                if top >= body.bottom:
                    break
                draw_row(index, Rect(body.left, top, body.width, heights[index]))

    def _settle(self, tops: list[int], height: int) -> None:
        following = self._follow_end and self.offset >= self._limit
        self._limit = max(0, tops[-1] - height)
        if following:
            self.offset = self._limit
        if self._wanted is not None and 0 <= self._wanted < len(tops) - 1:
            self.offset = min(max(self.offset, tops[self._wanted + 1] - height), tops[self._wanted])
        self._wanted = None
        self._move(0)

    def _move(self, pixels: float) -> None:
        self.offset = min(self._limit, max(0, self.offset + pixels))

    def _draw_bar(self, gui: Frame, track: Rect, total: int) -> None:
        thumb = centred(track, gui.px(5), max(gui.px(24), track.height**2 // total))
        travel = max(1, track.height - thumb.height)
        thumb.top = track.top + round(travel * self.offset / self._limit)

        def drag(event: pygame.Event) -> None:
            y = event.pos[1]
            if event.type == pygame.MOUSEBUTTONDOWN:
                self._grip = y - thumb.top if thumb.top <= y < thumb.bottom else thumb.height / 2
            self._move((y - self._grip - track.top) / travel * self._limit - self.offset)

        hovered = gui.add(Hit(track, on_drag=drag))
        gui.box(thumb, theme.MUTED if hovered else theme.HOVER)


class Cursor(Scroll):
    """A list with a current row, which Up and Down move and keep in view."""

    def __init__(self) -> None:
        super().__init__()
        self.current = 0

    def go_to(self, index: int) -> None:
        self.current = index
        self.reveal(index)

    def draw(
        self,
        gui: Frame,
        rect: Rect,
        heights: Sequence[int],
        draw_row: Callable[[int, Rect], object],
    ) -> None:
        super().draw(gui, rect, heights, draw_row)
        gui.bind("Down", lambda: self._step(1, len(heights)), repeat=True)
        gui.bind("Up", lambda: self._step(-1, len(heights)), repeat=True)

    def _step(self, way: int, rows: int) -> None:
        self.go_to(max(0, min(rows - 1, self.current + way)))
