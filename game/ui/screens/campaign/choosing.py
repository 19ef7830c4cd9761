"""Choosing an adventure, for a new campaign or for a band that has finished one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.draw.primitives import theme
from game.files.campaigns.adventures import (
    OpenAdventure,
    adventure_name,
    bundled_adventures,
    read_adventure,
    user_adventures,
)
from game.files.errors import FileError
from game.files.opening import SCENARIO_SUFFIX
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right, cut_top
from game.ui.kit.scroll import Scroll
from game.ui.screens.campaign.parts import draw_story
from game.ui.screens.campaign.road import draw_chapters, thumbnails_of


class Choice(NamedTuple):
    path: Path
    opened: OpenAdventure
    thumbnails: list[bytes]


class AdventureChooser:
    """Making one raises FileError if `path` is not a good adventure."""

    def __init__(self, path: Path | None = None) -> None:
        self._names = {path: _name(path) for path in (*bundled_adventures(), *user_adventures())}
        self.choose(path or next(iter(self._names)))

    def choose(self, path: Path) -> None:
        opened = read_adventure(path)
        path = next((known for known in self._names if known.resolve() == path.resolve()), path)
        self.choice, self._scroll = Choice(path, opened, thumbnails_of(opened)), Scroll()
        self._names[path] = opened.adventure.name

    def under(self, rules: str) -> tuple[OpenAdventure, list[bytes]]:
        """Read afresh, since its author may be editing it."""
        opened = read_adventure(self.choice.path, rules)
        return opened, thumbnails_of(opened)

    def draw_row(self, gui: Gui, rect: Rect) -> None:
        draw_label(gui, rect, "Adventure")
        label, browse = "From a file…", partial(_browse, gui, self.choose)
        place = cut_right(rect, gui.button_width(label, "open"), gui.gap)
        gui.button(place, label, browse, icon="open")
        gui.dropdown(rect, self._names, self.choice.path, self.choose)

    def draw_preview(self, gui: Gui, rect: Rect) -> None:
        adventure = self.choice.opened.adventure
        chapters = cut_top(rect, min(rect.height // 2, rect.width // 4), gui.px(16))
        draw_chapters(gui, chapters, adventure, self.choice.thumbnails, ())
        title, battles = cut_top(rect, gui.px(32), gui.px(6)), len(adventure.chapters)
        note = f"{battles} battle{'s' * (battles != 1)}"
        note += f", for a band worth about {adventure.value}" if adventure.value else ""
        gui.text(cut_right(title, gui.text_width(note), gui.gap), note, colour=theme.MUTED)
        gui.text(title, adventure.name, theme.TITLE, bold=True)
        story = (adventure.description, *(f"Warning: {w}" for w in self.choice.opened.warnings))
        draw_story(gui, rect, self._scroll, "\n\n".join(story))


def draw_label(gui: Gui, rect: Rect, label: str) -> None:
    gui.text(cut_left(rect, gui.px(88), gui.gap), label, colour=theme.MUTED)


def _name(path: Path) -> str:
    try:
        return adventure_name(path)
    except FileError:
        return path.stem  # choosing it gives the message


def _browse(gui: Gui, choose: Callable[[Path], object]) -> None:
    browser = FileBrowser(
        "Open an adventure", choose, suffixes=[SCENARIO_SUFFIX], purpose="adventures"
    )
    gui.app.push(browser)
