"""The dialog for choosing a file to open, or a name to save under."""

import os
import string
import sys
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

import platformdirs
from pygame import Rect

from game.draw.primitives import theme
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.images import PICTURE_SUFFIXES
from game.files.names import is_device_name
from game.ui.kit.dialogs import Answer, Confirm, Dialog
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_top, padded
from game.ui.kit.scroll import Scroll

_ICONS = {
    **dict.fromkeys(PICTURE_SUFFIXES, "picture"),
    **dict.fromkeys((".tmx", ".tmj", ".dd2vtt", ".uvtt", ".df2vtt"), "map"),
}


class _Entry(NamedTuple):
    path: Path
    is_folder: bool
    changed: str


class FileBrowser(Dialog):
    """Opens a file, or saves one if it is given a `save_as` name to suggest.

    It lists files with these suffixes (all, if none), and saving adds the first if it is missing.
    It starts where it last was for this `purpose`, or else in `folder`. If `on_choose` raises
    FileError, the dialog shows it and stays open.
    """

    def __init__(
        self,
        title: str,
        on_choose: Callable[[Path], object],
        *,
        suffixes: Sequence[str] = (),
        save_as: str | None = None,
        folder: Path | None = None,
        purpose: str = "files",
    ) -> None:
        self.title, self.error = title, ""
        self.folder = folder or Path.home()
        self._on_choose, self._purpose = on_choose, purpose
        self._suffixes = tuple(suffix.lower() for suffix in suffixes)
        self._saving = save_as is not None
        self._name = TextField(
            save_as or "", placeholder="Type a name or paste a path", on_change=self._typed
        )
        self.focus = self._name
        self._places = _places()
        self._entries: list[_Entry] = []
        self._selected: int | None = None
        self._scroll, self._places_scroll = Scroll(), Scroll()

    def opened(self) -> None:
        last = self.app.settings.values.last_folders.get(self._purpose)
        starts = (Path(last or self.folder), self.folder, Path.home())
        self._enter(next((path for path in starts if _is_folder(path)), Path.cwd()))

    def file_dropped(self, path: Path) -> None:
        self._name.value, self._selected = str(path), None

    def draw(self, gui: Gui) -> None:
        verb = "Save" if self._saving else "Open"
        answers = [Answer("Cancel"), Answer(verb, self._accept, "primary")]
        body = self.frame(gui, self.title, (gui.px(780), gui.px(420)), answers)
        note = Rect(body.left, body.bottom + gui.px(12), body.width - gui.px(200), gui.px(52))
        kinds = "  ".join(f"*{suffix}" for suffix in self._suffixes)
        colour = theme.BAD if self.error else theme.FAINT
        gui.paragraph(note, self.error or kinds, theme.SMALL, colour)
        gui.field(cut_bottom(body, gui.row, gui.px(12)), self._name)
        side, heights = cut_left(body, gui.px(160), gui.px(12)), [gui.row] * len(self._places)
        gui.scroll_list(side, self._places_scroll, heights, partial(self._place, gui))
        self._trail(gui, cut_top(body, gui.row, gui.gap))
        gui.box(body, theme.WELL, theme.BORDER)
        heights = [gui.px(30)] * len(self._entries)
        gui.scroll_list(padded(body, gui.px(4)), self._scroll, heights, partial(self._row, gui))
        if not self._entries:
            gui.text(body, "No files of this kind here", colour=theme.FAINT, align="centre")
        gui.bind("Down", partial(self._step, 1), repeat=True)
        gui.bind("Up", partial(self._step, -1), repeat=True)

    def _place(self, gui: Gui, index: int, rect: Rect) -> None:
        label, icon, path = self._places[index]
        go = partial(self._enter, path)
        gui.list_row(rect, label, go, icon=icon, selected=path == self.folder)

    def _trail(self, gui: Gui, rect: Rect) -> None:
        up = partial(self._enter, self.folder.parent)
        gui.button(cut_left(rect, gui.row, gui.gap), "Up", up, icon="chevron-up", key="Alt+Up")
        steps = [(path, path.name or str(path)) for path in (self.folder, *self.folder.parents)]
        arrow = gui.px(12)
        widths = [gui.text_width(name, bold=True) + 2 * gui.gap for _, name in steps]
        while len(steps) > 1 and sum(widths) + arrow * len(widths) > rect.width:
            del steps[-1], widths[-1]
        for (path, name), width in zip(steps[::-1], widths[::-1], strict=True):
            gui.button(cut_left(rect, width), name, partial(self._enter, path), style="quiet")
            if path != self.folder:
                gui.icon("chevron-right", cut_left(rect, arrow).center, 12, theme.FAINT)

    def _row(self, gui: Gui, index: int, rect: Rect) -> None:
        path, is_folder, changed = self._entries[index]
        gui.list_row(
            rect,
            path.name,
            partial(self._select, index),
            icon="folder" if is_folder else _ICONS.get(path.suffix.lower(), "file"),
            detail=changed,
            selected=index == self._selected,
            on_double_click=partial(self._take, path),
        )

    def _enter(self, folder: Path) -> None:
        try:
            found = [entry for path in folder.iterdir() if (entry := self._entry(path))]
        except OSError as error:
            self.error = f"{folder} cannot be opened ({error.strerror})."
            return
        self._entries = sorted(found, key=lambda e: (not e.is_folder, e.path.name.casefold()))
        self.folder, self.error, self._selected = (
            Path(os.path.normpath(folder.absolute())),
            "",
            None,
        )
        self._scroll = Scroll()
        if not self._saving:
            self._name.value = ""

    def _entry(self, path: Path) -> _Entry | None:
        if path.name.startswith((".", "$")):
            return None
        if _is_folder(path):
            return _Entry(path, True, "")
        try:
            changed = datetime.fromtimestamp(path.stat().st_mtime).strftime("%d %b %Y, %H:%M")
        except (OSError, ValueError):
            return None
        return _Entry(path, False, changed) if self._suits(path) else None

    def _suits(self, path: Path) -> bool:
        return not self._suffixes or path.name.lower().endswith(self._suffixes)

    def _typed(self, _: str) -> None:
        self._selected, self.error = None, ""

    def _select(self, index: int) -> None:
        self._selected, self.error = index, ""
        self._scroll.reveal(index)
        if not self._entries[index].is_folder:
            self._name.value = self._entries[index].path.name

    def _step(self, direction: int) -> None:
        if self._entries:
            wanted = 0 if self._selected is None else self._selected + direction
            self._select(min(len(self._entries) - 1, max(0, wanted)))

    def _accept(self) -> None:
        # Windows' "Copy as path" adds the quotes.
        typed = self._name.value.strip().strip('"')
        if self._selected is not None:
            self._take(self._entries[self._selected].path)
        elif not typed:
            self.error = "Type a name for the file." if self._saving else "Choose a file."
        else:
            path = self.folder / os.path.expanduser(typed)  # noqa: PTH111 (Path's raises on ~name)
            if _is_folder(path):
                self._name.value = ""
            self._take(path)

    def _take(self, path: Path) -> None:
        if _is_folder(path):
            self._enter(path)
            return
        if self._saving and not self._suits(path):
            path = path.with_name(path.name + self._suffixes[0])
        if not _is_folder(path.parent):
            self.error = f"There is no folder {path.parent}."
        elif self._saving and is_device_name(path.name):
            self.error = f"Windows keeps the name {path.name} for a device: choose another."
        elif not self._saving and not os.path.lexists(path):
            self.error = f"There is no file called {path.name} in {path.parent}."
        elif self._saving and os.path.lexists(path):
            answers = [Answer("Cancel"), Answer("Replace", partial(self._finish, path), "danger")]
            message = f"{path.name} is already in {path.parent}."
            self.app.push(Confirm("Replace the file?", message, answers, tone="warning"))
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        try:
            self._on_choose(path)
        except FileError as error:
            self.error = str(error)
            return
        self.close()
        folders = {**self.app.settings.values.last_folders, self._purpose: str(path.parent)}
        self.app.change_settings(last_folders=folders)


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path's raises on a forbidden or overlong name)


def _places() -> list[tuple[str, str, Path]]:
    places = [
        ("Home", "home", Path.home()),
        ("Desktop", "screen", platformdirs.user_desktop_path()),
        ("Documents", "file", platformdirs.user_documents_path()),
        ("Downloads", "download", platformdirs.user_downloads_path()),
        ("Battlemat", "dice", user_folder()),
    ]
    if sys.platform == "win32":
        places += [(f"{drive}:", "drive", Path(f"{drive}:/")) for drive in string.ascii_uppercase]
    else:
        places += [("Drives", "drive", Path("/Volumes" if sys.platform == "darwin" else "/media"))]
    return [place for place in places if _is_folder(place[2])]
