"""Choosing a war band: the user's own, a saved party or a ready-made one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.battle.model.objectives import MATCH_VALUE, Measure
from game.draw.primitives import theme
from game.files.band_files import (
    bands_folder,
    bundled_bands,
    parties_folder,
    read_band,
    saved_bands,
)
from game.files.errors import FileError
from game.files.read_once import sharing_reads
from game.files.units.armoury import load_armoury
from game.ui.forms.bands.context import CHOSEN, BandContext
from game.ui.forms.figures.picker import folders_saved_to
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_right, cut_top, padded, rows
from game.ui.kit.menu_item import Action
from game.ui.kit.scroll import Scroll
from game.ui.presenters import units as words
from game.util.words import counted
from game.warbands.band import Band


class _Listing(NamedTuple):
    band: Band
    path: Path
    origin: str
    context: BandContext


class BandPicker(Dialog):
    """The dialog that chooses a band, and gives `on_pick` the band and its file.

    One over the `budget` is marked, but may be picked. With `on_new` there is a button for
    building one. It opens at the band `in_use`. Raises FileError if the user's own bestiary cannot
    be read.
    """

    def __init__(
        self,
        on_pick: Callable[[Band, Path], object],
        *,
        rules: str | None = None,
        budget: int | None = None,
        measure: Measure = MATCH_VALUE,
        title: str = "Choose a band",
        verb: str = "Choose",
        on_new: Action | None = None,
        in_use: Path | None = None,
    ) -> None:
        self._on_pick, self._on_new, self._title, self._verb = on_pick, on_new, title, verb
        self._rules, self._budget, self._armoury = rules, budget, load_armoury()
        self._scroll, self._units_scroll, self._current = Scroll(), Scroll(), 0
        self._listings: list[_Listing] = []
        self._measure, self._problem, self._in_use = measure, "", in_use

    def opened(self) -> None:
        own = saved_bands(folders_saved_to(self.app))
        parties = [path for path in own if path.parent == parties_folder()]
        shelves = {
            "Yours": [path for path in own if path not in parties],
            "Saved party": parties,
            "Ready-made": bundled_bands(),
        }
        with sharing_reads():
            for origin, path in ((o, path) for o, paths in shelves.items() for path in paths):
                try:
                    self._listings.append(self._listing(path, origin))
                except FileError as error:
                    self._problem = f"{path.name} is left out: {error.problem}"
        self._select(next((n for n, e in enumerate(self._listings) if e.path == self._in_use), 0))

    def _listing(self, path: Path, origin: str) -> _Listing:
        band = read_band(path)
        rules = self._rules or band.rules
        context = BandContext(self._armoury, rules, band.house, band.pictures, self._measure)
        return _Listing(band, path, origin, context)

    def draw(self, gui: Gui) -> None:
        listing = self._listings[self._current]
        choose = partial(self._choose, listing.band, listing.path)
        answers = [
            Answer("From a file…", self._browse),
            Answer("Cancel"),
            Answer(self._verb, choose, "primary"),
        ]
        if self._on_new:
            answers.insert(0, self.closing(Answer("Build a new band", self._on_new)))
        body = self.frame(gui, self._title, (gui.px(800), gui.px(440)), answers)
        if self._problem:
            gui.text(
                cut_bottom(body, gui.px(20), gui.gap), self._problem, theme.SMALL, theme.WARNING
            )
        self._draw_band(gui, cut_right(body, gui.px(400), gui.px(20)), listing)
        caption = padded(cut_top(body, gui.px(20), gui.px(2)), gui.px(14), 0)
        gui.text(caption, listing.context.valuer.title, theme.SMALL, theme.ACCENT, align="right")
        gui.box(body, theme.WELL, theme.BORDER)
        heights = [gui.px(56)] * len(self._listings)
        gui.scroll_list(padded(body, gui.px(4)), self._scroll, heights, partial(self._row, gui))
        gui.bind("Down", partial(self._select, self._current + 1), repeat=True)
        gui.bind("Up", partial(self._select, self._current - 1), repeat=True)

    def _select(self, index: int) -> None:
        self._current = max(0, min(len(self._listings) - 1, index))
        self._scroll.reveal(self._current)
        self._units_scroll.reveal(0)

    def _row(self, gui: Gui, index: int, rect: Rect) -> None:
        band, path, origin, context = self._listings[index]
        select, choose = partial(self._select, index), partial(self._choose, band, path)
        hovered = gui.area(rect, select, label=band.name, on_double_click=choose)
        if index == self._current:
            gui.box(rect, CHOSEN, theme.ACCENT)
        elif hovered:
            gui.box(rect, theme.RAISED)
        inside = padded(rect, gui.px(10), gui.gap)
        if band.units:
            context.draw_token(
                gui, inside, context.stats(max(band.units, key=lambda unit: unit.leader))
            )
        over = self._budget is not None and sum(map(context.value, band.units)) > self._budget
        context.draw_value(gui, inside, band.units, theme.BAD if over else theme.ACCENT)
        top, bottom = rows(inside, 2)
        figures = sum(unit.count for unit in band.units)
        notes = [origin, counted(figures, "figure"), *["over budget"] * over]
        gui.text(top, band.name, bold=True)
        gui.text(bottom, " · ".join(notes), theme.SMALL, theme.MUTED)

    def _draw_band(self, gui: Gui, rect: Rect, listing: _Listing) -> None:
        band, context = listing.band, listing.context
        if band.description:
            room = Rect(rect.topleft, (rect.width, 3 * gui.line_height()))
            cut_top(rect, gui.paragraph(room, band.description, colour=theme.MUTED), gui.px(10))

        def row(index: int, line: Rect) -> None:
            unit, line = band.units[index], padded(line, 0, gui.px(4))
            stats = context.stats(unit)
            context.draw_token(gui, line, stats)
            context.draw_value(gui, line, [unit])
            top, bottom = rows(line, 2)
            gui.text(top, f"{unit.count} × " * (unit.count > 1) + stats.name)
            notes = [
                words.rank_text(unit, stats, context.armoury),
                f"{stats.hp} hp",
                f"AC {stats.ac}",
            ]
            ink = theme.WARNING if stats.custom else theme.MUTED
            gui.text(bottom, " · ".join(["Custom"] * stats.custom + notes), theme.SMALL, ink)

        gui.scroll_list(rect, self._units_scroll, [gui.px(46)] * len(band.units), row)

    def _choose(self, band: Band, path: Path) -> None:
        self.close()
        self._on_pick(band, path)

    def _browse(self) -> None:
        browser = FileBrowser(
            "Open a war band", self.file_dropped,
            suffixes=(".toml",), folder=bands_folder(), purpose="bands",
        )  # fmt: skip
        self.app.push(browser)

    def file_dropped(self, path: Path) -> None:
        self._choose(read_band(path), path)
