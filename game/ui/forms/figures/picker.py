"""Choosing a unit from the bestiary, or a whole party or war band, and saving a side as a party."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.files.band_files import (
    Party,
    bundled_bands,
    is_war_band,
    parties_folder,
    read_party,
    saved_bands,
    write_party,
)
from game.files.disk import make_folder
from game.files.errors import FileError
from game.files.folders import refuse_bundled
from game.files.names import file_title
from game.files.read_once import sharing_reads
from game.files.units.armoury import load_bestiary
from game.ui.forms.figures.form import FigureForm
from game.ui.forms.figures.tokens import token_of
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.field import TextField
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left, cut_right, cut_top, padded, rows
from game.ui.kit.screen import ScreenHost
from game.ui.kit.scroll import Cursor
from game.util.words import sentence


class _Listing(NamedTuple):
    party: Party
    detail: str
    numbers: tuple[str, ...]


def _lone(stats: StatBlock, pictures: dict[str, bytes]) -> Party:
    return Party(stats.name, [stats], {k: v for k, v in pictures.items() if k == stats.picture})


def _unit_listing(stats: StatBlock, pictures: dict[str, bytes]) -> _Listing:
    attacks = ", ".join(f"{each.name} {each.bonus:+} ({each.damage})" for each in stats.attacks)
    size = "" if stats.size == "medium" else f"{stats.size.title()} · "
    rank = f"CR {stats.cr}" if stats.is_monster else f"Level {stats.level}"
    numbers = rank, f"{stats.hp} hp", f"AC {stats.ac}", f"{stats.speed} ft"
    return _Listing(_lone(stats, pictures), size + attacks, numbers)


def _party_listing(party: Party, path: Path) -> _Listing:
    names = ", ".join(dict.fromkeys(stats.name for stats in party.members))
    kind = "War band" if is_war_band(path) else "Party"
    return _Listing(party, names, (f"{kind} of {len(party.members)}",))


class BestiaryPicker(Dialog):
    """The dialog that gives `on_pick` a party: a saved one, or a unit or new figure on its own.

    Making the picker raises FileError if the user's own bestiary cannot be read.
    """

    def __init__(
        self,
        rules: str,
        on_pick: Callable[[Party], object],
        *,
        side: int = 1,
        house: HouseRules | None = None,
    ) -> None:
        self._rules, self._house, self._on_pick, self._side = rules, house, on_pick, side
        self._search = TextField(placeholder="Search", on_change=self._searched)
        self.focus = self._search
        self._list = Cursor()
        self._problem = ""
        catalogue, pictures = load_bestiary(rules)
        units = sorted(catalogue.units.values(), key=lambda s: (Fraction(s.cr or -1), s.name))
        self._listings = [_unit_listing(stats, pictures) for stats in units]

    def opened(self) -> None:
        with sharing_reads():
            own = self._parties(saved_bands(folders_saved_to(self.app)))
            self._listings = [*own, *self._listings, *self._parties(bundled_bands())]

    def _parties(self, paths: list[Path]) -> list[_Listing]:
        listings = []
        for path in paths:
            try:
                listings.append(_party_listing(self._read_party(path), path))
            except FileError as error:
                self._problem = f"{path.name} is left out: {error.problem}"
        return listings

    def _read_party(self, path: Path) -> Party:
        party = read_party(path, self._rules, self._house)
        if not party.members:
            raise FileError(path, "it has no figures")
        return party

    def _found(self) -> list[_Listing]:
        """Those whose names match come before those that only carry the words."""
        words = self._search.value.casefold().split()

        def holds(*texts: str) -> bool:
            return all(word in " ".join(texts).casefold() for word in words)

        found = [e for e in self._listings if holds(e.party.name, e.detail, e.numbers[0])]
        return sorted(found, key=lambda listing: not holds(listing.party.name))

    def _searched(self, _: str) -> None:
        self._list.go_to(0)

    def draw(self, gui: Gui) -> None:
        answers = [
            Answer("New figure…", self._make),
            Answer("Open a party…", self._browse),
            Answer("Choose", self._choose_current, "primary"),
        ]
        body = self.frame(gui, "Bestiary and parties", (gui.px(720), gui.px(500)), answers)
        gui.field(cut_top(body, gui.row, gui.gap), self._search)
        if self._problem:
            gui.text(cut_top(body, gui.px(20), gui.gap), self._problem, theme.SMALL, theme.WARNING)
        found = self._found()
        gui.box(body, theme.WELL, theme.BORDER)
        heights, row = [gui.px(50)] * len(found), partial(self._row, gui, found)
        gui.scroll_list(padded(body, gui.px(4)), self._list, heights, row)
        if not found:
            gui.text(body, "Nothing matches", colour=theme.FAINT, align="centre")

    def _row(self, gui: Gui, found: list[_Listing], index: int, rect: Rect) -> None:
        party, detail, numbers = found[index]
        hovered = gui.area(rect, partial(self._choose, party), label=party.name)
        if hovered or index == self._list.current:
            gui.box(rect, theme.RAISED, theme.ACCENT if index == self._list.current else None)
        inside, first = padded(rect, gui.gap, gui.px(5)), party.members[0]
        token = token_of(first, self._side if first.is_monster else 0, party.pictures)
        place = cut_left(inside, inside.height, gui.px(12))
        draw_token(gui.surface, token, place.center, gui.px(38))
        places = columns(cut_right(inside, gui.px(250), gui.gap), len(numbers))
        for place, number in zip(places, numbers, strict=True):
            gui.text(place, number, colour=theme.MUTED, align="right")
        name, under = rows(inside, 2)
        gui.text(name, party.name, bold=True)
        gui.text(under, detail, theme.SMALL, theme.MUTED)

    def _choose_current(self) -> None:
        if found := self._found():
            self._choose(found[self._list.current].party)

    def _choose(self, party: Party) -> None:
        self.close()
        self._on_pick(party)

    def _make(self) -> None:
        def choose(stats: StatBlock, pictures: dict[str, bytes]) -> None:
            self._choose(_lone(stats, pictures))

        self.app.push(FigureForm(self._rules, None, {}, choose))

    def _browse(self) -> None:
        browser = FileBrowser(
            "Open a party", self.file_dropped,
            suffixes=(".toml",), folder=parties_folder(), purpose="parties",
        )  # fmt: skip
        self.app.push(browser)

    def file_dropped(self, path: Path) -> None:
        self._choose(self._read_party(path))


def folders_saved_to(app: ScreenHost) -> list[Path]:
    """Where a party or a band was last saved or opened, which the save dialogs offer next."""
    last = app.settings.values.last_folders
    return [Path(last[purpose]) for purpose in ("parties", "bands") if purpose in last]


def save_party(app: ScreenHost, state: State, side: str, pictures: Mapping[str, bytes]) -> None:
    """Everyone on the side who has not been removed, unwounded."""
    figures = state.figures.values()
    members = [f.stats for f in figures if f.side == side and f.status != "removed"]

    def write(path: Path) -> None:
        refuse_bundled(path)
        write_party(path, path.stem, members, pictures, state.rules)
        app.toast(f"Saved {path.stem}, a party of {len(members)}", "good")

    make_folder(parties_folder())
    browser = FileBrowser(
        "Save the party", write, suffixes=[".toml"],
        save_as=f"{file_title(sentence(side), 'Party')}.toml",
        folder=parties_folder(), purpose="parties",
    )  # fmt: skip
    app.push(browser)
