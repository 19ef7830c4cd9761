"""The dialog that lists autosaves and earlier versions of files, to restore or to delete."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.draw.primitives import theme
from game.files.autosaves.store import Autosave, free_autosaves
from game.files.errors import FileError
from game.files.restoring import restoration
from game.files.user_files import Version, all_versions
from game.ui.kit.dialogs import Answer, Confirm, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.screen import ScreenHost
from game.ui.kit.scroll import Scroll
from game.ui.presenters.autosaves import Listing, listings

_ROW = 58
_MOST_ROWS = 7
_NOTE = "Unfinished work and a GM's battles stay here until you delete them."

_Kept = Autosave | Version


class AutosavesDialog(Dialog):
    def __init__(
        self, on_open: Callable[[Path], object], on_restored: Callable[[Path], object]
    ) -> None:
        self._on_open, self._on_restored = on_open, on_restored
        self._scroll = Scroll()
        self._refresh()

    def _refresh(self) -> None:
        kept: list[_Kept] = [*free_autosaves(), *all_versions()]
        self._listed = sorted(kept, key=lambda each: each.changed_at, reverse=True)
        self._shown = listings(self._listed)

    def _bring_back(self, each: _Kept) -> None:
        if isinstance(each, Autosave):
            self._leave(partial(self._on_open, each.path))
        else:
            restore(self.app, each, lambda path: self._leave(partial(self._on_restored, path)))

    def _ask_to_delete(self, doomed: list[_Kept], title: str) -> None:
        def delete() -> None:
            try:
                for each in doomed:
                    each.delete()
            except FileError as error:
                self.app.toast(str(error), "warning")
            self._refresh()

        answers = [Answer("Delete", delete, "danger"), Answer("Keep", style="primary")]
        words = "This cannot be undone, and there may be no other copy. "
        words += "The files in your own folders are not touched."
        self.app.push(Confirm(title, words, answers, tone="warning"))

    def draw(self, gui: Gui) -> None:
        listed, step = self._listed, gui.px(_ROW)
        height = step * max(2, min(len(listed), _MOST_ROWS)) + gui.row + gui.px(12)
        body = self.frame(gui, "Autosaves and earlier versions", (gui.px(720), height))
        foot = cut_bottom(body, gui.row, gui.px(12))
        if listed:
            label = "Delete all…"
            clear = partial(self._ask_to_delete, listed, "Delete everything in this list?")
            gui.button(cut_right(foot, gui.button_width(label), gui.gap), label, clear)
        else:
            gui.box(body, theme.WELL, theme.BORDER, radius=theme.RADIUS)
            words = "What you leave unsaved, save over or delete is listed here."
            gui.text(body, words, colour=theme.MUTED, align="centre")
        gui.text(foot, _NOTE, theme.SMALL, theme.MUTED)
        gui.scroll_list(
            body, self._scroll, [step] * len(listed),
            lambda n, row: self._row(gui, row, listed[n], self._shown[n]),
        )  # fmt: skip

    def _row(self, gui: Gui, row: Rect, each: _Kept, shown: Listing) -> None:
        row.height -= gui.px(6)
        verb = "Open" if isinstance(each, Autosave) else "Restore"
        go = partial(self._bring_back, each)
        hovered = gui.area(row, label=shown.name, on_double_click=go, tooltip=shown.file)
        gui.box(row, theme.RAISED if hovered else theme.WELL, radius=theme.RADIUS)
        inside = padded(row, gui.gap, gui.px(6))
        colour = theme.WARNING if shown.icon == "warning" else theme.ACCENT
        gui.icon(shown.icon, cut_left(inside, gui.px(32), gui.gap).center, 20, colour)
        delete = partial(self._ask_to_delete, [each], f"Delete this copy of {shown.name}?")
        place = centred(cut_right(inside, gui.row, gui.px(4)), gui.row, gui.row)
        gui.button(place, "Delete", delete, icon="trash", style="quiet")
        place = cut_right(inside, gui.button_width("Restore"), gui.gap)
        gui.button(centred(place, place.width, gui.row), verb, go)
        top = cut_top(inside, gui.px(22))
        fate = cut_right(top, gui.text_width(shown.fate, theme.SMALL), gui.gap)
        gui.text(fate, shown.fate, theme.SMALL, theme.MUTED, align="right")
        gui.text(top, shown.name, bold=True)
        gui.text(inside, shown.detail, theme.SMALL, theme.MUTED)


def restore(app: ScreenHost, version: Version, then: Callable[[Path], object]) -> None:
    """`then` gets the file that it has become. Raises FileError."""
    plan = restoration(version)

    def put(way: Callable[[], Path]) -> None:
        path = way()
        app.toast(f"Restored as {path.name} in {path.parent}", "good")
        then(path)

    if not (names := [path.name for path in plan.replaced]):
        put(plan.put_back)
        return
    answers = [
        Answer("Cancel"),
        Answer("Replace", partial(put, plan.put_back), "danger"),
        Answer("Keep both", partial(put, plan.put_beside), "primary"),
    ]
    message = (
        f"There is a later {' and a later '.join(names)} in {version.origin.parent}. "
        "What you replace is kept in this list."
    )
    if plan.changes_a_map:
        message += " Replacing a map changes every scenario that is played on it."
    app.push(Confirm(f"Restore {version.origin.name}?", message, answers))
