"""The search for a picture's grid, off the window's thread, and the choices that it gives."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.files.errors import FileError
from game.files.images import PICTURE_SUFFIXES, PictureError
from game.files.maps.open_map import open_map
from game.files.maps.pictures import GridChoice, grid_choices
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.gui import Gui
from game.ui.kit.screen import ScreenHost
from game.ui.shell.background import LOOK_AGAIN_SECONDS, BackgroundTask


def once_grid_is_found(app: ScreenHost, path: Path | None, then: Callable[[], object]) -> None:
    """Calls `then` when opening this map needs no search: at once, unless it is a picture."""
    if path and path.suffix.lower() in PICTURE_SUFFIXES:
        task = BackgroundTask(partial(_search, path))
        if not task.answer(lambda: None):
            app.push(_Searching(path.name, task, then))
            return
    then()


def _search(path: Path) -> bool:
    """What it finds is cached. Whoever opens the file next tells of any fault in it."""
    with suppress(FileError):
        open_map(path)
    return True


class _Searching(Dialog):
    def __init__(self, name: str, task: BackgroundTask[bool], then: Callable[[], object]) -> None:
        self._name, self._task, self._then = name, task, then

    def wake_in(self) -> float | None:
        return LOOK_AGAIN_SECONDS

    def update(self, seconds: float) -> None:
        if self._task.answer(self.close):
            self._leave(self._then)

    def draw(self, gui: Gui) -> None:
        body = self.frame(gui, "Finding the grid…", (gui.px(340), gui.px(22)), [Answer("Cancel")])
        gui.text(body, self._name, colour=theme.MUTED)


class GridChoices:
    """A picture's likeliest grids, for a screen that passes on its `update` and `wake_in`."""

    def __init__(self, content: bytes, name: str) -> None:
        self.found: list[GridChoice] = []
        self._task: BackgroundTask[list[GridChoice]] | None = BackgroundTask(
            partial(_choices, content, name)
        )
        self.update()

    def wake_in(self) -> float | None:
        return LOOK_AGAIN_SECONDS if self._task else None

    def update(self) -> None:
        if self._task and (found := self._task.answer(self._stop)) is not None:
            self.found = found
            self._stop()

    def _stop(self) -> None:
        self._task = None

    def verdict(self) -> tuple[str, Colour]:
        """What the first is known from."""
        if not self.found:
            return "Looking for the picture's grid…" if self._task else "", theme.MUTED
        first = self.found[0]
        if first.source == "name":
            return f"Its name gives {first.label}.", theme.MUTED
        if first.is_sure:
            return f"It has {first.label} drawn on it.", theme.MUTED
        return f"It shows no clear grid: {first.label} is a guess.", theme.WARNING


def _choices(content: bytes, name: str) -> list[GridChoice]:
    try:
        return grid_choices(content, name)
    except PictureError:
        return []  # A Tiled map's picture may be missing or damaged.
