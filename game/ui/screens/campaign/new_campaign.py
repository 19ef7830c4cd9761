"""The forms for choosing an adventure, and for giving a new campaign its band and rules."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.commands import Refused
from game.draw.primitives import theme
from game.files.band_files import bundled_bands, read_band
from game.files.campaigns.adventures import (
    OpenAdventure,
    adventure_name,
    bundled_adventures,
    read_adventure,
    user_adventures,
)
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError
from game.files.names import file_stem
from game.files.opening import SCENARIO_SUFFIX
from game.files.units.armoury import load_armoury
from game.rules.rule_sets import RULE_NAMES
from game.ui.forms.bands.picker import BandPicker
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, padded, rows
from game.ui.kit.screen import ScreenHost
from game.ui.kit.scroll import Scroll
from game.ui.screens.bands.builder import Builder
from game.ui.screens.bands.filing import NEW_BAND
from game.ui.screens.battle.menus import new_seed
from game.ui.screens.campaign.widgets import (
    draw_chapters,
    draw_kinds_of_map,
    draw_story,
    thumbnails_of,
)
from game.ui.shell.app import App
from game.ui.shell.waiting import opening_sign
from game.util.words import counted
from game.warbands.band import Band, band_value
from game.warbands.campaigns.endless import LONG_ROAD
from game.warbands.measures import text_in

_FIRST_BAND = "lantern-fellowship"
"""All its members are characters, who gain levels and can carry loot."""
_CLOSE_ENOUGH = 0.15


class Choice(NamedTuple):
    path: Path | None
    """None for the endless campaign."""
    opened: OpenAdventure
    thumbnails: list[bytes]


_ENDLESS = Choice(None, OpenAdventure(LONG_ROAD, (), ()), [])


class AdventureChooser:
    """A choice of adventure, with a preview. Raises FileError if `path` is not a good one."""

    def __init__(self, path: Path | None = None) -> None:
        paths = *bundled_adventures(), *user_adventures()
        self._names: dict[Path | None, str] = {path: _name(path) for path in paths}
        self._names[None] = f"{LONG_ROAD.name} (endless)"
        self.choose(path or paths[0])

    def choose(self, path: Path | None) -> None:
        if path is None:
            self.choice, self._scroll = _ENDLESS, Scroll()
            return
        opened = read_adventure(path)
        same = (known for known in self._names if known and known.resolve() == path.resolve())
        path = next(same, path)
        self.choice, self._scroll = Choice(path, opened, thumbnails_of(opened)), Scroll()
        self._names[path] = opened.adventure.name

    def found(self, app: App, band: Band, rules: str) -> CampaignStore:
        """Raises Refused or FileError."""
        if self.choice.path:
            return CampaignStore.found(file_stem(band.name), band, *_read(self.choice.path, rules))
        with opening_sign(app, "the road"):
            return CampaignStore.found_endless(file_stem(band.name), band, rules, new_seed())

    def set_off(self, app: App, store: CampaignStore) -> None:
        """Raises Refused or FileError."""
        if self.choice.path:
            store.set_off(*_read(self.choice.path, store.campaign.rules))
            return
        with opening_sign(app, "the road"):
            store.take_the_road(new_seed())

    def draw_row(self, gui: Gui, rect: Rect) -> None:
        draw_label(gui, rect, "Adventure")

        def browse() -> None:
            browser = partial(FileBrowser, suffixes=[SCENARIO_SUFFIX], purpose="adventures")
            gui.app.push(browser("Open an adventure", self.choose))

        label = "From a file…"
        place = cut_right(rect, gui.button_width(label, "open"), gui.gap)
        gui.button(place, label, browse, icon="open")
        gui.dropdown(rect, self._names, self.choice.path, self.choose)

    def draw_preview(self, gui: Gui, rect: Rect) -> None:
        adventure = self.choice.opened.adventure
        chapters = cut_top(rect, min(rect.height // 2, rect.width // 4), gui.px(16))
        if self.choice.path:
            draw_chapters(gui, chapters, adventure, self.choice.thumbnails, ())
        else:
            draw_kinds_of_map(gui, chapters)
        title, battles = cut_top(rect, gui.px(32), gui.px(6)), len(adventure.chapters)
        dungeons = sum(chapter.is_dungeon for chapter in adventure.chapters)
        note = counted(battles - dungeons, "battle") * (battles > dungeons)
        note = " and ".join(filter(None, (note, counted(dungeons, "dungeon") * bool(dungeons))))
        note += f", for a band of {adventure.measure} {adventure.value}" if adventure.value else ""
        note = note or "Endless, on new maps, for any band"
        gui.text(cut_right(title, gui.text_width(note), gui.gap), note, colour=theme.MUTED)
        gui.text(title, adventure.name, theme.TITLE, bold=True)
        story = (adventure.description, *(f"Warning: {w}" for w in self.choice.opened.warnings))
        draw_story(gui, rect, self._scroll, "\n\n".join(story))


def _read(path: Path, rules: str) -> tuple[OpenAdventure, list[bytes]]:
    """Afresh, since its author may be editing it."""
    opened = read_adventure(path, rules)
    return opened, thumbnails_of(opened)


def draw_label(gui: Gui, rect: Rect, label: str) -> None:
    gui.text(cut_left(rect, gui.px(88), gui.gap), label, colour=theme.MUTED)


def _name(path: Path) -> str:
    try:
        return adventure_name(path)
    except FileError:
        return path.stem  # choosing it gives the message


class NewCampaignPage:
    def __init__(self, on_found: Callable[[CampaignStore], object], adventure: Path | None) -> None:
        self._on_found, self._armoury = on_found, load_armoury()
        self.chooser = AdventureChooser(adventure)
        self._band = read_band(min(bundled_bands(), key=lambda path: path.stem != _FIRST_BAND))
        self._rules = next(iter(RULE_NAMES))

    def draw(self, gui: Gui, rect: Rect, app: App) -> None:
        form = cut_bottom(rect, 3 * gui.row + 2 * gui.px(10), gui.px(16))
        gui.box(Rect(form.left, form.top - gui.px(14), form.width, 1), theme.BORDER, radius=0)
        self.chooser.draw_preview(gui, rect)
        begin = cut_bottom(cut_right(form, gui.px(180), gui.px(28)), gui.px(48))
        adventure, band, rules = rows(form, 3, gui.px(10))
        self.chooser.draw_row(gui, adventure)
        self._draw_band(gui, band)
        draw_label(gui, rules, "Rules")
        place, choose = cut_left(rules, gui.px(180)), partial(setattr, self, "_rules")
        gui.segmented(place, RULE_NAMES, self._rules, choose)
        gui.button(
            begin, "Set out", partial(self._found, app), icon="flag", style="primary",
            key="Enter", disabled=None if self._band.units else "This band has no units.",
        )  # fmt: skip

    def _draw_band(self, gui: Gui, rect: Rect) -> None:
        draw_label(gui, rect, "Band")
        place = cut_right(rect, gui.button_width("From a file…", "open"), gui.gap)
        gui.button(place, "Change…", partial(self._pick, gui.app), icon="swap")
        band, adventure = self._band, self.chooser.choice.opened.adventure
        advised, measure = adventure.value, adventure.measure
        value = band_value(replace(band, rules=self._rules), self._armoury, measure)
        note, ink = f"worth {text_in(measure, value)}", theme.MUTED
        if advised and abs(value - advised) > _CLOSE_ENOUGH * advised:
            note, ink = f"{note}: too {'weak' if value < advised else 'strong'}", theme.WARNING
        gui.box(rect, theme.WELL, theme.BORDER)
        inside = padded(rect, gui.px(12), 0)
        gui.text(cut_right(inside, gui.text_width(note), gui.gap), note, colour=ink)
        gui.text(inside, band.name, bold=True)

    def _pick(self, app: ScreenHost) -> None:
        def take(band: Band, _: Path | None) -> None:
            self._band = band

        adventure = self.chooser.choice.opened.adventure
        blank = replace(NEW_BAND, budget=adventure.value, budget_in=adventure.measure)
        build = partial(Builder, blank, rules=self._rules, on_done=take)
        new = partial(BandPicker, take, rules=self._rules, measure=adventure.measure)
        app.push(new(on_new=lambda: app.push(build())))

    def _found(self, app: App) -> None:
        try:
            self._on_found(self.chooser.found(app, self._band, self._rules))
        except Refused as refused:
            app.toast(refused.refusal.reason, "warning")
