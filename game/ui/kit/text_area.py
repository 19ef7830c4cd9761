"""Text entry of many lines, which are wrapped and numbered."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Rect

from game.draw.primitives import text, theme
from game.ui.kit import shortcuts
from game.ui.kit.field import TextField
from game.ui.kit.frame import Frame, Hit
from game.ui.kit.layout import centred, cut_left, padded
from game.ui.kit.scroll import BAR, Scroll

_SIZE = 13
_GUTTER = 40
_TAB = "\N{EM SPACE}"
_TABS = re.compile("\t")
_WORD = re.compile(r"\S{1,20}\s?|\s")
_TYPED = {"Enter": "\n", "Tab": "\t"}
_ROWS = {"Up": -1, "Down": 1, "PageUp": -10, "PageDown": 10}


class _Row(NamedTuple):
    start: int
    stop: int
    line: int
    """Counted from 0."""


@lru_cache(maxsize=8192)
def _breaks(line: str, size: int, room: int) -> tuple[int, ...]:
    """Where each of its rows starts. Adding up words is quick enough for a whole chapter."""
    starts, used = [0], 0
    for word in _WORD.finditer(line):
        width = text.width(word[0].replace("\t", _TAB), size)
        if used and used + width > room:
            starts.append(word.start())
            used = 0
        used += width
    return tuple(starts)


class TextArea(TextField):
    """A field of many lines, numbered from `first`. Those in `marks` get a bar of that colour.

    With no `first` it is a form's field: it has no numbers, and leaves Tab to the form.
    """

    def __init__(self, value: str, first: int | None, placeholder: str) -> None:
        super().__init__(value, placeholder=placeholder)
        self._move(0)
        self.marks: Mapping[int, theme.Colour] = {}
        self.lit: int | None = None
        """The number of a line that is picked out."""
        self._first, self._scroll = first or 0, Scroll()
        self._is_numbered = first is not None
        self._gutter = _GUTTER if self._is_numbered else 6
        self._rows = [_Row(0, len(value), 0)]
        self._laid_out: tuple[str, int, int] = "", 0, 0
        self._wanted: int | None = None
        self._past: list[tuple[str, int]] = []

    def reveal(self, number: int) -> None:
        """Brings that line into view at the next frame."""
        self._wanted = number - self._first

    def take(self, event: pygame.Event) -> bool:
        before, caret = self.value, self._composed.start if self._composed else self._caret
        if not self._is_numbered and shortcuts.matches("Tab", event):
            return False
        if shortcuts.matches("Ctrl+Z", event):
            self._value, caret = self._past.pop() if self._past else (before, caret)
            self._move(caret)
        elif not (self._take_key(event) or super().take(event)):
            return False
        elif self.value != before:
            self._past.append((before, caret))
        self._lay_out(*self._laid_out[1:])
        self._scroll.reveal(self._row_at(self._caret))
        return True

    def _take_key(self, event: pygame.Event) -> bool:
        """Those that mean something else in a single line."""
        if typed := next((t for key, t in _TYPED.items() if shortcuts.matches(key, event)), ""):
            self._replace_selection(typed)
            return True
        now = self._row_at(self._caret)
        row, size = self._rows[now], self._laid_out[1]
        for key in (*_ROWS, "Home", "End"):
            selects = shortcuts.matches(f"Shift+{key}", event)
            if selects or shortcuts.matches(key, event):
                to = self._rows[min(max(now + _ROWS.get(key, 0), 0), len(self._rows) - 1)]
                x = {"Home": 0, "End": 10**6}.get(key, self._x(row, self._caret, size))
                self._move(self._index(to, x, size), selects)
                return True
        return False

    def _paste(self, copied: str) -> None:
        self._replace_selection(copied)

    def _lay_out(self, size: int, room: int) -> None:
        if self._laid_out == (self._value, size, room) or not size:
            return
        self._laid_out, self._rows, start = (self._value, size, room), [], 0
        for number, line in enumerate(self._value.split("\n")):
            for a, b in pairwise((*_breaks(line, size, room), len(line))):
                self._rows.append(_Row(start + a, start + b, number))
            start += len(line) + 1

    def _row_at(self, index: int) -> int:
        return bisect_right(self._rows, index, key=lambda row: row.start) - 1

    def _shown(self, start: int, stop: int) -> str:
        return self._value[start:stop].replace("\t", _TAB)

    def _x(self, row: _Row, index: int, size: int) -> int:
        return text.width(self._shown(row.start, min(max(index, row.start), row.stop)), size)

    def _index(self, row: _Row, x: int, size: int) -> int:
        # The end of a row that wraps is the start of the next.
        last = row.stop - (self._rows[self._row_at(row.stop)] != row)
        return min(range(row.start, last + 1), key=lambda at: abs(self._x(row, at, size) - x))

    def draw(self, gui: Frame, rect: Rect) -> None:
        focused, size = gui.app.top.focus is self, gui.px(_SIZE)
        gui.fields.append(self)
        gui.box(rect, theme.WELL, theme.ACCENT if focused else theme.BORDER)
        inside, step = padded(rect, gui.px(4), gui.px(6)), gui.line_height(_SIZE) + gui.px(2)
        self._lay_out(size, inside.width - gui.px(self._gutter + BAR + 10))
        if self._wanted is not None:
            rows = [n for n, row in enumerate(self._rows) if row.line == self._wanted]
            if rows and not 0 <= rows[0] * step - self._scroll.offset <= inside.height - 2 * step:
                self._scroll.offset = (rows[0] - 2) * step
            self._wanted = None
        words = inside.move(gui.px(self._gutter), 0).clip(inside)
        heights = [step] * len(self._rows)
        self._scroll.draw(gui, inside, heights, partial(self._draw_row, gui, focused))
        point = partial(self._point_in, gui, words, step)
        gui.add(Hit(inside.move_to(width=inside.width - gui.px(BAR)), "The text", on_drag=point))
        if not self._value:
            gui.text(words.move_to(height=step), self.placeholder, _SIZE, theme.FAINT)

    def _draw_row(self, gui: Frame, focused: bool, index: int, rect: Rect) -> None:
        row, size = self._rows[index], gui.px(_SIZE)
        number = self._first + row.line
        if number == self.lit:
            gui.box(rect, theme.mix(theme.WELL, theme.ACCENT, 0.16), radius=0)
        gutter = cut_left(rect, gui.px(self._gutter))
        if number in self.marks:
            gui.box(gutter.move_to(width=gui.px(3)), self.marks[number], radius=0)
        if self._is_numbered and (not index or self._rows[index - 1].line != row.line):
            gutter.width -= gui.px(7)
            gui.text(gutter, str(number), theme.SMALL - 1, theme.FAINT, align="right")
        left, right = sorted(self._x(row, at, size) for at in (self._anchor, self._caret))
        if focused and left < right:
            selection = Rect(rect.left + left, rect.top, right - left, rect.height)
            gui.box(selection, theme.faded(theme.ACCENT, 0.35), radius=0)
        gui.text(rect.inflate(gui.px(200), 0).move_to(left=rect.left), self._shown(*row[:2]), _SIZE)
        self._underline(gui, rect, partial(self._x, row, size=size))
        # A table's columns could not be told apart otherwise.
        for tab in _TABS.finditer(self._value, row.start, row.stop):
            middle = sum(self._x(row, at, size) for at in tab.span()) // 2
            gui.box(
                padded(rect, 0, gui.px(3)).move_to(
                    left=rect.left + middle, width=max(1, gui.px(1))
                ),
                theme.FAINT,
                radius=0,
            )
        if focused and self._row_at(self._caret) == index:
            bar = centred(rect, gui.px(1.4), gui.line_height(_SIZE))
            bar.left = rect.left + self._x(row, self._caret, size)
            gui.box(bar, theme.TEXT, radius=0)
            gui.app.place_input_method(bar)

    def _point_in(self, gui: Frame, words: Rect, step: int, event: pygame.Event) -> None:
        gui.app.top.focus = self
        (x, y), is_drag = event.pos, event.type == pygame.MOUSEMOTION
        index = min(max(int(y - words.top + self._scroll.offset) // step, 0), len(self._rows) - 1)
        self._move(self._index(self._rows[index], x - words.left, gui.px(_SIZE)), is_drag)
        self._scroll.reveal(index)
