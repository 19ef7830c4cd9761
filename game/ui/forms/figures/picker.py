"""Choosing a unit from the bestiary, or a whole party or war band, and saving a side as a party."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.draw.figures.tokens import draw_token
from game.draw.primitives import theme
from game.draw.primitives.camera import Pixel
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
from game.ui.forms.figures import card
from game.ui.forms.figures.creature_list import SEARCH_HINT, CreatureList, Listed, Search
from game.ui.forms.figures.keeping import draw_name, draw_own_buttons, type_new_figure
from game.ui.forms.figures.pasting.dialog import PASTE, Paster
from game.ui.forms.figures.tokens import token_of
from game.ui.kit.dialogs import Answer, Dialog
from game.ui.kit.field import TextField
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_left, cut_right, cut_top, padded, rows
from game.ui.kit.screen import ScreenHost
from game.ui.kit.scroll import Cursor
from game.ui.presenters import stat_cards
from game.util.words import sentence


class _Listing(NamedTuple):
    party: Party
    detail: str
    numbers: tuple[str, ...]
    own_key: str = ""
    """That of one of the user's own creatures."""


def _party_listing(party: Party, path: Path) -> _Listing:
    names = ", ".join(dict.fromkeys(stats.name for stats in party.members))
    kind = "War band" if is_war_band(path) else "Party"
    return _Listing(party, names, (f"{kind} of {len(party.members)}",))


def _name(found: _Listing | Listed) -> str:
    return found.party.name if isinstance(found, _Listing) else found.stats.name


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
        self._search = TextField(
            placeholder=SEARCH_HINT, on_change=self._searched,
            on_paste=lambda copied: self._paster.takes_text(copied),
        )  # fmt: skip
        self.focus = self._search
        self._list, self._card = Cursor(), card.CreatureCard(rules, house or HouseRules())
        self._problem = ""
        self._creatures = CreatureList(rules, lambda stats: Fraction(stats.cr or -1))
        self._pointer: Pixel | None = None

    def opened(self) -> None:
        house, reload = self._house or HouseRules(), self._creatures.reload
        self._paster = Paster(self.app, self._rules, house, self._choose, on_kept=reload)
        with sharing_reads():
            self._saved = self._parties(saved_bands(folders_saved_to(self.app)))
            self._ready_made = self._parties(bundled_bands())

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

    def _found(self) -> list[_Listing | Listed]:
        """Those whose names match come before those that only carry the words."""
        search = Search(self._search.value)

        def parties(listings: list[_Listing]) -> Iterator[_Listing]:
            for each in listings if search.takes(None) else ():
                if search.is_in(f"{each.party.name} {each.detail} {each.numbers[0]}".casefold()):
                    yield each

        creatures = self._creatures.found(self._search.value)
        found: list[_Listing | Listed] = [*parties(self._saved)]
        found += creatures
        found += parties(self._ready_made)
        return sorted(found, key=lambda each: search.rank(_name(each))) if search.words else found

    def _listing(self, found: _Listing | Listed) -> _Listing:
        if isinstance(found, _Listing):
            return found
        stats, pictures = found.stats, self._creatures.own.pictures
        attacks = ", ".join(f"{each.name} {each.bonus:+} ({each.damage})" for each in stats.attacks)
        kind = stat_cards.kind(stats).removeprefix("medium").strip()
        rank = f"CR {stats.cr}" if stats.is_monster else f"Level {stats.level}"
        party = Party(
            stats.name, [stats], {k: v for k, v in pictures.items() if k == stats.picture}
        )
        numbers = rank, f"{stats.hp} hp", f"AC {stats.ac}", f"{stats.top_speed} ft"
        detail = " · ".join(filter(None, (sentence(kind), attacks)))
        return _Listing(party, detail, numbers, found.key * found.is_own)

    def _searched(self, _: str) -> None:
        self._list.go_to(0)

    def draw(self, gui: Gui) -> None:
        answers = [
            Answer(PASTE, self._paster.paste, key="Ctrl+V"),
            Answer("New figure…", partial(type_new_figure, self.app, self._rules, self._choose)),
            Answer("Open a party…", self._browse),
            Answer("Choose", self._choose_current, "primary"),
        ]
        body = self.frame(gui, "Bestiary and parties", (gui.px(1020), gui.px(520)), answers)
        beside = cut_right(body, gui.px(card.WIDTH), gui.px(20))
        self._creatures.read_on(gui.app)
        gui.field(cut_top(body, gui.row, gui.gap), self._search)
        if problem := self._problem or self._creatures.problem:
            gui.text(cut_top(body, gui.px(20), gui.gap), problem, theme.SMALL, theme.WARNING)
        found = self._found()
        gui.box(body, theme.WELL, theme.BORDER)
        heights, row = [gui.px(50)] * len(found), partial(self._row, gui, found)
        self._list.current = max(0, min(self._list.current, len(found) - 1))
        gui.scroll_list(padded(body, gui.px(4)), self._list, heights, row)
        self._pointer = gui.pointer
        if found:
            party = self._listing(found[self._list.current]).party
            self._card.draw(gui, beside, party.members[0], party.pictures)
        else:
            words = "Nothing matches" if self._creatures.is_whole else "Reading your bestiary…"
            gui.text(body, words, colour=theme.FAINT, align="centre")

    def _row(self, gui: Gui, found: list[_Listing | Listed], index: int, rect: Rect) -> None:
        party, detail, numbers, own_key = self._listing(found[index])
        hovered = gui.area(rect, partial(self._choose, party), label=party.name)
        # The card follows the pointer only as it moves: one at rest must not outdo the keys.
        if hovered and self._pointer not in (None, gui.pointer):
            self._list.current = index
        if hovered or index == self._list.current:
            gui.box(rect, theme.RAISED, theme.ACCENT if index == self._list.current else None)
        inside, first = padded(rect, gui.gap, gui.px(5)), party.members[0]
        token = token_of(first, self._side if first.is_monster else 0, party.pictures)
        place = cut_left(inside, inside.height, gui.px(12))
        draw_token(gui.surface, token, place.center, gui.px(38))
        draw_own_buttons(gui, inside, self._creatures, own_key)
        places = columns(cut_right(inside, gui.px(230), gui.gap), len(numbers))
        for place, number in zip(places, numbers, strict=True):
            gui.text(place, number, colour=theme.MUTED, align="right")
        name, under = rows(inside, 2)
        draw_name(gui, name, party.name, bool(own_key))
        gui.text(under, detail, theme.SMALL, theme.MUTED)

    def _choose_current(self) -> None:
        self._creatures.read_the_rest()
        if found := self._found():
            self._choose(self._listing(found[self._list.current]).party)

    def _choose(self, party: Party) -> None:
        self.close()
        self._on_pick(party)

    def _browse(self) -> None:
        browser = FileBrowser(
            "Open a party", self.file_dropped,
            suffixes=(".toml",), folder=parties_folder(), purpose="parties",
        )  # fmt: skip
        self.app.push(browser)

    def file_dropped(self, path: Path) -> None:
        if not self._paster.takes_file(path):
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
