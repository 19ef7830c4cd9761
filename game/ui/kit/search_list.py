"""A list under a field that narrows it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top, padded
from game.ui.kit.scroll import Cursor

T = TypeVar("T")


class SearchList(Generic[T]):
    """`words` gives an item's name and the rest of its text. Matches by name come first."""

    def __init__(
        self, items: Sequence[T], words: Callable[[T], tuple[str, str]], hint: str
    ) -> None:
        self.items, self._words = list(items), words
        self.cursor = Cursor()
        self.field = TextField(placeholder=hint, on_change=lambda _: self.cursor.go_to(0))

    def found(self) -> list[T]:
        wanted = self.field.value.casefold().split()
        ranked = []
        for item in self.items:
            name, rest = (text.casefold() for text in self._words(item))
            if all(word in f"{name} {rest}" for word in wanted):
                is_near = all(word in name for word in wanted)
                ranked.append(((name.split() != wanted, not is_near), item))
        return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]

    def draw(
        self, gui: Gui, rect: Rect, height: int, draw_row: Callable[[T, bool, Rect], object]
    ) -> None:
        """`draw_row` is told whether its item is the current one."""
        gui.field(cut_top(rect, gui.row, gui.gap), self.field)
        if not (found := self.found()):
            gui.text(cut_top(rect, gui.px(height)), "Nothing matches.", colour=theme.MUTED)
        gui.scroll_list(
            rect, self.cursor, [gui.px(height)] * len(found),
            lambda n, place: draw_row(found[n], n == self.cursor.current, place),
        )  # fmt: skip


class Chooser(Dialog, Generic[T]):
    """The dialog that picks one item, by a click or by Enter. Each row is `height` units tall."""

    def __init__(
        self,
        title: str,
        items: SearchList[T],
        height: int,
        draw_item: Callable[[Gui, Rect, T], object],
        on_pick: Callable[[T], object],
    ) -> None:
        self.title, self._items, self._height = title, items, height
        self._draw_item, self._on_pick = draw_item, on_pick
        self.focus = items.field

    def draw(self, gui: Gui) -> None:
        answers = [Answer("Cancel"), Answer("Choose", self._pick_current, "primary")]
        body = self.frame(gui, self.title, (gui.px(760), gui.px(500)), answers)
        self._items.draw(gui, body, self._height, partial(self._row, gui))

    def _row(self, gui: Gui, item: T, is_current: bool, rect: Rect) -> None:
        if gui.area(rect, partial(self._pick, item)) or is_current:
            gui.box(rect, theme.RAISED)
        self._draw_item(gui, padded(rect, gui.px(10), gui.px(6)), item)

    def _pick_current(self) -> None:
        if found := self._items.found():
            self._pick(found[self._items.cursor.current])

    def _pick(self, item: T) -> None:
        self.close()
        self._on_pick(item)
