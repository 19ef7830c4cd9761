"""The base of a long form: a dialog whose entries lie in rows, on pages."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.entries import Entry
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.scroll import Scroll

CAPTION = 20
_BETWEEN_ROWS = 10


class Row(NamedTuple):
    height: int
    """In units, with the space under it."""
    draw: Callable[[Gui, Rect], object]
    entries: Sequence[Entry] = ()


Pages: TypeAlias = dict[str, list[Row]]


class PagedForm(Dialog):
    """A subclass gives `pages` and `finish`, and draws with `form_frame` and `draw_page`."""

    def __init__(self, title: str, page: str = "") -> None:
        self.title, self.page, self.refusal = title, page, ""
        self._scrolls: dict[str, Scroll] = defaultdict(Scroll)
        self._faulted: list[Entry] = []

    def pages(self) -> Pages:
        raise NotImplementedError

    def finish(self) -> str | None:
        """Called once every entry is right. Returns None to close, or a refusal to show."""
        raise NotImplementedError

    def tab_label(self, page: str) -> str:
        return page

    def form_frame(self, gui: Gui, width: int, height: int) -> Rect:
        """Draws the dialog, whose body has this size in units, and any error by its buttons."""
        answers = [Answer("Cancel"), Answer("Done", self._submit, "primary")]
        body = self.frame(gui, self.title, (gui.px(width), gui.px(height)), answers)
        note = Rect(body.left, body.bottom + gui.px(20), body.width - gui.px(200), gui.px(44))
        live = (entry.problem for _, _, entry in self._placed() if entry in self._faulted)
        gui.paragraph(note, next(filter(None, live), self.refusal), colour=theme.BAD)
        gui.bind("Tab", partial(self._step, 1), repeat=True)
        gui.bind("Shift+Tab", partial(self._step, -1), repeat=True)
        return body

    def draw_page(self, gui: Gui, rect: Rect) -> None:
        pages = self.pages()
        if len(pages) > 1:
            tabs = {page: self.tab_label(page) for page in pages}
            gui.segmented(cut_top(rect, gui.row, gui.px(12)), tabs, self.page, self._turn_to)
            gui.bind("PageDown", partial(self._leaf, 1))
            gui.bind("PageUp", partial(self._leaf, -1))
        rows = pages[self.page]
        heights = [gui.px(row.height) for row in rows]
        gui.scroll_list(rect, self._scrolls[self.page], heights, lambda n, r: rows[n].draw(gui, r))

    def line(self, *entries: Entry, shares: Sequence[float] = (), height: int = 0) -> Row:
        """Entries side by side. Shares beyond theirs are left empty."""
        caption = CAPTION * any(entry.has_caption for entry in entries)
        height = height or theme.CONTROL - 8 * (not caption)
        under = _BETWEEN_ROWS if caption else 2

        def draw(gui: Gui, rect: Rect) -> None:
            places = columns(rect, shares or len(entries), gui.gap)
            for place, entry in zip(places, entries, strict=False):
                above = cut_top(place, gui.px(caption))
                if entry.has_caption:
                    self.draw_caption(gui, above, entry)
                self.draw_entry(gui, place.move_to(height=gui.px(height)), entry)

        return Row(caption + height + under, draw, entries)

    def draw_caption(self, gui: Gui, rect: Rect, entry: Entry) -> None:
        tip = entry.disabled or entry.tip
        gui.area(rect, partial(self.go_to, entry), label=entry.label, tooltip=tip)
        gui.text(rect, entry.label, theme.SMALL, theme.FAINT if entry.disabled else theme.MUTED)

    def draw_entry(self, gui: Gui, rect: Rect, entry: Entry) -> None:
        entry.draw(gui, rect)
        if entry in self._faulted and entry.problem:
            gui.box(rect, None, theme.BAD)

    def go_to(self, entry: Entry) -> None:
        for page, index, each in self._placed():
            if each is entry and entry.field:
                self.page, self.focus = page, entry.field
                self._scrolls[page].reveal(index)
                entry.field.select_all()

    def accepts(self, entries: Sequence[Entry]) -> bool:
        """Whether they are all right. If not, it marks the wrong ones and goes to the first."""
        self._faulted = [entry for entry in entries if entry.problem]
        if self._faulted:
            self.go_to(self._faulted[0])
        return not self._faulted

    def _placed(self) -> Iterator[tuple[str, int, Entry]]:
        for page, rows in self.pages().items():
            yield from ((page, n, entry) for n, row in enumerate(rows) for entry in row.entries)

    def _turn_to(self, page: str) -> None:
        self.page, self.focus = page, None
        self._step(1)
        self._scrolls[page] = Scroll()

    def _leaf(self, way: int) -> None:
        pages = list(self.pages())
        self._turn_to(pages[(pages.index(self.page) + way) % len(pages)])

    def _step(self, way: int) -> None:
        here = (entry for page, _, entry in self._placed() if page == self.page)
        if entries := [entry for entry in here if entry.field and not entry.disabled]:
            now = next((i for i, entry in enumerate(entries) if entry.field is self.focus), -1)
            self.go_to(entries[(now + way) % len(entries)])

    def _submit(self) -> None:
        self.refusal = ""
        if self.accepts([entry for _, _, entry in self._placed()]):
            self.refusal = self.finish() or ""
            if not self.refusal:
                self.close()


def heading(title: str, note: str = "", *buttons: MenuItem) -> Row:
    def draw(gui: Gui, rect: Rect) -> None:
        cut_bottom(rect, gui.px(6 if buttons else 2))
        line = cut_bottom(rect, gui.row if buttons else gui.px(24))
        for each in reversed(buttons):
            place = cut_right(line, gui.button_width(each.label, each.icon), gui.gap)
            gui.button(place, each.label, each.action, icon=each.icon, disabled=each.disabled)
        cut_left(line, gui.text(line, title, bold=True).width, gui.px(12))
        gui.text(line, note, theme.SMALL, theme.MUTED)

    return Row(theme.CONTROL + 6 if buttons else 30, draw)


def remark(words: str) -> Row:
    return Row(40, lambda gui, rect: gui.paragraph(rect, words, colour=theme.MUTED))


def cut_icon_button(gui: Gui, row: Rect, label: str, icon: str, act: Callable[[], object]) -> None:
    """A quiet button, cut from the right of a row."""
    place = centred(cut_right(row, gui.row), gui.row, gui.row)
    gui.button(place, label, act, icon=icon, style="quiet")
