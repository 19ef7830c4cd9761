"""The scrolling list of headed sections in a full stat card, and in the builder's."""

from collections.abc import Iterable
from functools import partial

from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_right, cut_top
from game.ui.kit.scroll import Scroll
from game.ui.presenters.sheet import Item, Section
from game.util.words import sentence


def heading(gui: Gui, rect: Rect, title: str, note: str = "", height: int = 24) -> None:
    """Cuts a ruled heading from the top of the rect."""
    line = cut_top(rect, gui.px(height))
    gui.text(line, title, bold=True)
    gui.text(line, note, theme.SMALL, theme.MUTED, align="right")
    gui.box(cut_top(rect, max(1, gui.px(1)), gui.px(6)), theme.BORDER, radius=0)


class ItemList:
    """A list of items in sections, of which the empty are left out. Details wrap to `width`."""

    def __init__(self, gui: Gui, sections: Iterable[Section], width: int, dense: bool) -> None:
        self._width, self._dense, self._line = width, dense, gui.px(22 if dense else 24)
        self._rows: list[Section | Item] = []
        for section in sections:
            self._rows += [section, *(self._fitted(gui, e) for e in section.items)] * bool(
                section.items
            )
        self.heights = [self._height(gui, row) for row in self._rows]

    def _fitted(self, gui: Gui, item: Item) -> Item:
        """What has no room beside its name goes under it."""
        room = self._width - gui.text_width(item.name) - gui.gap
        if not item.brief or gui.text_width(item.brief) <= room:
            return item
        return item._replace(brief="", detail=f"{sentence(item.brief)}\n{item.detail}".strip())

    def _height(self, gui: Gui, row: Section | Item) -> int:
        if isinstance(row, Section):
            return gui.px(34 if self._dense else 40)
        detail = gui.paragraph_height(row.detail, self._width, theme.SMALL)
        return self._line * bool(row.name) + (detail + gui.px(4 - self._dense)) * bool(row.detail)

    def draw(self, gui: Gui, rect: Rect, scroll: Scroll) -> None:
        gui.scroll_list(rect, scroll, self.heights, partial(self._draw_row, gui))

    def _draw_row(self, gui: Gui, index: int, rect: Rect) -> None:
        if isinstance(row := self._rows[index], Section):
            above, height = (4, 24) if self._dense else (12, 22)
            heading(gui, rect.move(0, gui.px(above)), row.title, row.legend, height)
            return
        if row.name:
            line = cut_top(rect, self._line)
            if row.brief:
                gui.text(cut_right(line, gui.text_width(row.brief), gui.gap), row.brief)
            gui.text(line, row.name, colour=theme.ACCENT if row.marked else theme.TEXT)
        if row.detail:
            gui.paragraph(rect.move_to(width=self._width), row.detail, theme.SMALL, theme.MUTED)
