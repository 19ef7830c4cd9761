"""A scrolling page made of blocks, each of which knows its height."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action
from game.ui.kit.scroll import BAR, Scroll


class Block(NamedTuple):
    height: int
    draw: Callable[[Rect], object]


class Page:
    """Its blocks leave room for the scroll bar, so that nothing shifts when one appears."""

    def __init__(self, gui: Gui, rect: Rect) -> None:
        self.gui, self._rect = gui, rect
        self.width = rect.width - gui.px(BAR)
        self.blocks: list[Block] = []

    def add(self, height: int, draw: Callable[[Rect], object]) -> None:
        self.blocks.append(Block(height, draw))

    def words(
        self,
        words: str,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        after: int = 6,
    ) -> None:
        gui = self.gui
        height = gui.paragraph_height(words, self.width, size, bold) + gui.px(after)
        self.add(height, lambda rect: gui.paragraph(rect, words, size, colour, bold=bold))

    def heading(self, words: str) -> None:
        gui = self.gui

        def draw(rect: Rect) -> None:
            gui.text(cut_bottom(rect, gui.px(24)), words, theme.SMALL, theme.MUTED, bold=True)

        self.add(gui.px(32), draw)

    def entry(
        self,
        title: str,
        detail: str,
        value: tuple[str, Colour],
        badge: Callable[[Rect], object],
        on_click: Action,
        *,
        selected: bool,
    ) -> None:
        """A row to click: a badge, a title over small print, and a figure at the right."""
        gui = self.gui
        lead = gui.px(20) + gui.px(10)
        small_print = gui.paragraph_height(detail, self.width - lead - 2 * gui.gap, theme.SMALL)

        def draw(rect: Rect) -> None:
            rect.height -= gui.px(2)
            hovered = gui.area(rect, on_click, label=title)
            if selected or hovered:
                gui.box(rect, theme.RAISED, theme.ACCENT if selected else None)
            inside = padded(rect, gui.gap, gui.px(4))
            badge(cut_left(inside, gui.px(20), gui.px(10)))
            row = cut_top(inside, gui.px(19))
            room = cut_right(row, gui.text_width(value[0], bold=True), gui.gap)
            gui.text(room, value[0], colour=value[1], bold=True)
            gui.text(row, title)
            gui.paragraph(inside, detail, theme.SMALL, theme.MUTED)

        self.add(gui.px(31) + small_print, draw)

    def draw(self, scroll: Scroll) -> None:
        def draw_block(index: int, row: Rect) -> None:
            self.blocks[index].draw(Rect(row.topleft, (self.width, row.height)))

        self.gui.scroll_list(self._rect, scroll, [each.height for each in self.blocks], draw_block)
