"""The start screen's lists, opened over a game to choose or prepare its next map."""

from collections.abc import Callable
from pathlib import Path

from pygame import Rect

from game.files.linked_maps import SUFFIXES
from game.ui.forms.file_entries import Entry
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top
from game.ui.kit.pages import draw_back, draw_title
from game.ui.screens.start.screen import StartScreen


class NextMapScreen(StartScreen):
    def __init__(
        self, verb: str, choose: Callable[[Path], object], edit: Callable[[Path | None], object]
    ) -> None:
        super().__init__()
        self._on_choose, self._on_edit = choose, edit
        self.tabs = {kind: self.tabs[kind] for kind in ("scenarios", "maps")}
        self.verbs = dict.fromkeys(self.tabs, (verb, "stairs"))

    def opened(self) -> None:
        dropped = self.app.on_file_dropped
        super().opened()
        self.app.on_file_dropped = dropped

    def file_dropped(self, path: Path) -> None:
        self._open(path)

    def _open(self, path: Path) -> None:
        self._on_choose(path)

    def _go(self, entry: Entry) -> None:
        self._open(entry.path)

    def _edit(self, entry: Entry | None) -> None:
        self._entries = None
        self._on_edit(entry.path if entry else None)

    def _browse(self) -> None:
        self.app.push(FileBrowser("Open a map or scenario", self._open, suffixes=SUFFIXES))

    def _draw_heading(self, gui: Gui, page: Rect) -> None:
        row = cut_top(page, gui.px(40), gui.px(18))
        draw_back(gui, row, self.close)
        draw_title(gui, row, "Another map", "Choose one, or drop a file here")

    def _draw_foot(self, gui: Gui, rect: Rect) -> None:
        pass

    def _draw_autosaves(self, gui: Gui, rect: Rect) -> None:
        pass

    def _draw_players(self, gui: Gui, inside: Rect, entry: Entry) -> None:
        """The game has its own."""
