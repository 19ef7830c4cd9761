"""The list of every autosave, to open or to delete."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.draw import theme
from game.files.autosaves.store import KEPT, Autosave, free_autosaves
from game.files.errors import FileError
from game.ui.autosave.listing import ICONS, Listing, listing
from game.ui.kit.dialogs import Answer, Confirm, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.scroll import Scroll

_ROW = 58
_MOST_ROWS = 7


class AutosaveShelf(Dialog):
    def __init__(self, on_open: Callable[[Path], object]) -> None:
        self._on_open = on_open
        self._scroll = Scroll()
        self._listed = list(map(listing, free_autosaves()))

    def _open(self, autosave: Autosave) -> None:
        self._leave(partial(self._on_open, autosave.path))

    def _ask_to_delete(self, doomed: list[Listing], title: str) -> None:
        def delete() -> None:
            try:
                for each in doomed:
                    each.autosave.delete()
            except FileError as error:
                self.app.toast(str(error), "warning")
            self._listed = list(map(listing, free_autosaves()))

        answers = [Answer("Delete", delete, "danger"), Answer("Keep", style="primary")]
        words = "This cannot be undone. Files that you saved yourself are not touched."
        self.app.push(Confirm(title, words, answers, tone="warning"))

    def draw(self, gui: Gui) -> None:
        listed, step = self._listed, gui.px(_ROW)
        height = step * max(2, min(len(listed), _MOST_ROWS)) + gui.row + gui.px(12)
        body = self.frame(gui, "Autosaves", (gui.px(620), height))
        foot = cut_bottom(body, gui.row, gui.px(12))
        if listed:
            label = "Delete all…"
            clear = partial(self._ask_to_delete, listed, "Delete every autosave?")
            gui.button(cut_right(foot, gui.button_width(label), gui.gap), label, clear)
        else:
            gui.box(body, theme.WELL, theme.BORDER, radius=theme.RADIUS)
            words = "Battles and edits that you leave unsaved are listed here."
            gui.text(body, words, colour=theme.MUTED, align="centre")
        note = f"Every change is kept as you make it. The last {KEPT} of each kind stay here."
        gui.text(foot, note, theme.SMALL, theme.MUTED)
        gui.scroll_list(
            body, self._scroll, [step] * len(listed), lambda n, row: self._row(gui, row, listed[n])
        )

    def _row(self, gui: Gui, row: Rect, each: Listing) -> None:
        row.height -= gui.px(6)
        open_it = partial(self._open, each.autosave)
        hovered = gui.area(row, label=each.name, on_double_click=open_it)
        gui.box(row, theme.RAISED if hovered else theme.WELL, radius=theme.RADIUS)
        inside = padded(row, gui.gap, gui.px(6))
        icon = ICONS[each.autosave.kind] if each.is_sound else "warning"
        colour = theme.ACCENT if each.is_sound else theme.WARNING
        gui.icon(icon, cut_left(inside, gui.px(32), gui.gap).center, 20, colour)
        delete = partial(self._ask_to_delete, [each], f"Delete this autosave of {each.name}?")
        place = centred(cut_right(inside, gui.row, gui.px(4)), gui.row, gui.row)
        gui.button(place, "Delete", delete, icon="trash", style="quiet")
        place = cut_right(inside, gui.button_width("Open"), gui.gap)
        gui.button(centred(place, place.width, gui.row), "Open", open_it)
        gui.text(cut_top(inside, gui.px(22)), each.name, bold=True)
        gui.text(inside, each.detail, theme.SMALL, theme.MUTED)
