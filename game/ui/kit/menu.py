"""Popup and context menus."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from game.draw.primitives import theme
from game.draw.primitives.camera import Pixel
from game.ui.kit import shortcuts
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.screen import Screen
from game.ui.kit.scroll import Scroll


class Menu(Screen):
    """A menu, beside a rect or at a pixel. None among the items is a dividing line."""

    overlay = True

    def __init__(self, items: Sequence[MenuItem | None], at: Rect | Pixel) -> None:
        self._items = items
        self._anchor = at if isinstance(at, Rect) else Rect(at, (0, 0))
        self._scroll = Scroll()
        self._current = next((i for i, item in enumerate(items) if item and item.checked), -1)
        self._scroll.reveal(self._current)
        self._marked = any(item and (item.icon or item.checked) for item in items)
        self._pointer: Pixel | None = None
        self._pointer_moved = False

    def draw(self, gui: Gui) -> None:
        self._pointer_moved, self._pointer = gui.pointer != self._pointer, gui.pointer
        heights = [gui.px(9 if not item else 60 if item.shortcuts else 30) for item in self._items]
        rect = self._place(gui, sum(heights) + 2 * gui.px(5))
        gui.panel(rect, radius=theme.RADIUS)
        gui.scroll_list(padded(rect, gui.px(5)), self._scroll, heights, partial(self._row, gui))
        gui.bind("Esc", self.close)
        gui.bind("Down", partial(self._step, 1), repeat=True)
        gui.bind("Up", partial(self._step, -1), repeat=True)
        for index, item in enumerate(self._items):
            if item and item.key:
                gui.bind(item.key, partial(self._choose, item))
            if item and index == self._current:
                gui.bind("Enter", partial(self._choose, item))

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.close()

    def _place(self, gui: Gui, height: int) -> Rect:
        window, anchor = padded(gui.rect, gui.gap), self._anchor.inflate(0, gui.gap)
        widths = (
            gui.text_width(item.label + shortcuts.shown(item.key or ""))
            + gui.px(48 + 26 * self._marked + 24 * bool(item.key))
            for item in self._items
            if item
        )
        rows = (
            (gui.text_width(short.label, bold=True) + gui.px(22)) * len(item.shortcuts)
            for item in self._items
            if item
            for short in item.shortcuts
        )
        width = min(max(anchor.width, gui.px(120), *widths, *rows), window.width)
        below, above = window.bottom - anchor.bottom, anchor.top - window.top
        if not self._anchor.width:  # at the pointer, there is no button to keep clear of
            rect = Rect(anchor.left, anchor.bottom, width, min(height, window.height))
        elif height <= below or below >= above:
            rect = Rect(anchor.left, anchor.bottom, width, min(height, below))
        else:
            rect = Rect(anchor.left, anchor.top - min(height, above), width, min(height, above))
        return rect.clamp(window)

    def _row(self, gui: Gui, index: int, rect: Rect) -> None:
        item = self._items[index]
        if item is None:
            gui.box(centred(rect, rect.width - gui.gap, gui.px(1)), theme.BORDER)
            return
        if item.shortcuts:
            rect, below = (
                cut_top(rest := rect.copy(), gui.px(30)),
                padded(rest, gui.px(4), gui.px(2)),
            )
            places = columns(below, len(item.shortcuts), gui.px(3))
            for place, short in zip(places, item.shortcuts, strict=True):
                gui.button(place, short.label, partial(self._choose, short), selected=short.checked)
        choose = partial(self._choose, item)
        hovered = gui.area(rect, choose, label=item.label, tooltip=item.disabled or "")
        if hovered and self._pointer_moved and index != self._current:
            self._current = index
            self.app.redraw()
        if index == self._current:
            gui.box(rect, theme.RAISED if item.disabled else theme.HOVER)
        ink = theme.FAINT if item.disabled else theme.BAD if item.danger else theme.TEXT
        inside = padded(rect, gui.px(10), 0)
        if self._marked:
            centre = cut_left(inside, gui.px(16), gui.px(10)).center
            if item.checked:
                gui.icon("check", centre, 16, theme.ACCENT)
            elif item.icon:
                gui.icon(item.icon, centre, 16, theme.MUTED if ink == theme.TEXT else ink)
        if item.key:
            name = shortcuts.shown(item.key)
            place = cut_right(inside, gui.text_width(name, theme.SMALL))
            gui.text(place, name, theme.SMALL, theme.MUTED)
        gui.text(inside, item.label, colour=ink)

    def _step(self, direction: int) -> None:
        choices = [index for index, item in enumerate(self._items) if item][::direction]
        onward = [index for index in choices if (index - self._current) * direction > 0]
        self._current = next(iter(onward or choices), -1)
        self._scroll.reveal(self._current)

    def _choose(self, item: MenuItem) -> None:
        if item.disabled:
            self.app.toast(item.disabled, "warning")
        else:
            self.close()
            item.action()
