"""The war band builder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

from msgspec.structs import replace
from pygame import Rect

from game.battle.model.objectives import MATCH_VALUE, Measure
from game.draw.primitives import theme
from game.files.autosaves.documents import BandFile, band_document, band_file_in
from game.files.autosaves.entries import read_journal
from game.files.autosaves.store import Autosave
from game.files.band_files import Party, band_original, read_band
from game.files.images import PICTURE_SUFFIXES
from game.files.units.armoury import bundled_armoury, load_armoury
from game.files.units.origins import unit_of
from game.rules.rule_sets import RULE_NAMES
from game.ui.forms.bands.context import BandContext
from game.ui.forms.bands.picker import BandPicker
from game.ui.forms.figures.pasting.dialog import PASTE, Paster
from game.ui.kit.dialogs import Answer
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.pages import draw_back, page_of
from game.ui.screens.bands.draft import BandDraft
from game.ui.screens.bands.filing import NEW_BAND, Filing, file_as_opened
from game.ui.screens.bands.recruiting import Recruiting
from game.ui.screens.bands.roster import Roster
from game.ui.screens.bands.unit_editor import Terms, UnitEditor
from game.ui.screens.trials.screen import TrialScreen
from game.ui.screens.trials.subjects import Matchup
from game.ui.shell.app import AppScreen
from game.ui.shell.autosaver import Autosaver
from game.ui.shell.waiting import opening_sign
from game.warbands.band import Band, Unit, band_value
from game.warbands.measures import text_in

OnDone: TypeAlias = Callable[[Band, Path | None], object]
"""Gets the band, and its file if that holds it as it now is."""


class Builder(AppScreen):
    """The screen on which a band is built. Raises FileError if the user's bestiary is faulty.

    A `budget` was agreed, in `measure`: it cannot be changed, nor a band over it be used.
    """

    def __init__(
        self,
        band: Band | None = None,
        path: Path | None = None,
        rules: str | None = None,
        budget: int | None = None,
        on_done: OnDone | None = None,
        taken_up: Autosave | None = None,
        measure: Measure = MATCH_VALUE,
    ) -> None:
        """The file of a band that is `taken_up` is the one that its autosave names."""
        self._rules, self._budget, self._on_done = rules, budget, on_done
        self._taken_up, self._measure = taken_up, measure
        file = band_file_in(read_journal(taken_up.path)) if taken_up else None
        self._load(band or NEW_BAND, path, file)
        if taken_up:
            self._file.saved = None

    def opened(self) -> None:
        self._autosaver = Autosaver(self.app, "band", self._taken_up)

    def update(self, seconds: float) -> None:
        if self._file.has_changes:
            self._autosaver.keep(band_document(self._for_its_file(), self._file.file), seconds)
        else:
            self._autosaver.close(keep=False)

    def closed(self) -> None:
        self._autosaver.close(keep=self._file.has_changes)

    def _load(self, band: Band, path: Path | None, file: BandFile | None = None) -> None:
        if file is None:
            file = file_as_opened(path, band)
        elif file.original is None:
            file = file._replace(original=band_original(file.path, band))
        terms = {"budget": band.budget, "budget_in": band.budget_in, "rules": band.rules}
        self._own_terms = terms if file.path else {}
        if self._budget:
            band = replace(band, budget=self._budget, budget_in=self._measure)
        self._context = BandContext(
            load_armoury(), self._rules or band.rules, band.house, {**band.pictures}, band.measure
        )
        self._draft = BandDraft(band, file.original.rows if file.original else ())
        self._file = Filing(self._draft, file, self._for_its_file, bool(self._budget))
        self._matchup: Matchup | None = None
        self._roster = Roster(self._context, self._draft)
        self._recruiting = Recruiting(self._context, self._add)
        self._editor = UnitEditor(self._context, Terms(), self._draft.edit)

    @property
    def band(self) -> Band:
        band, context = self._draft.band, self._context
        pictures = {u.picture: context.pictures[u.picture] for u in band.units if u.picture}
        return replace(band, rules=self._rules or context.rules, pictures=pictures)

    def _for_its_file(self) -> Band:
        """The terms of one match are no edit of a band that has a file."""
        agreed = {"budget": self._budget, "budget_in": self._budget, "rules": self._rules}
        return replace(self.band, **{k: v for k, v in self._own_terms.items() if agreed[k]})

    @property
    def _full(self) -> str | None:
        return None if self._draft.room > 0 else "A band cannot hold any more figures."

    def _add(self, unit: Unit) -> None:
        if self._full:
            self.app.toast(self._full, "warning")
        else:
            self._draft.add(unit)
            self._editor.turn_to_first_page()

    @property
    def _paster(self) -> Paster:
        context, reload = self._context, self._recruiting.reload
        return Paster(self.app, context.rules, context.house, self._hire, "Hire", reload)

    def _hire(self, party: Party) -> None:
        self._context.pictures.update(party.pictures)
        for stats in party.members:
            self._add(unit_of(stats, bundled_armoury(), self._context.rules))

    def draw(self, gui: Gui) -> None:
        self._context.measure = self._draft.band.measure
        page, margin = page_of(gui, full=True), gui.px(14)
        self._draw_bar(gui, cut_top(page, gui.px(38), gui.px(12)))
        side = cut_left(page, gui.px(300), gui.px(12))
        gui.panel(side)
        gui.panel(page)
        side = padded(side, margin)
        gui.button(
            cut_bottom(side, gui.row, gui.px(10)), "Test this fight", self._test, icon="scales",
            key="Ctrl+T", tooltip="See how the band fares against another, over many battles.",
            disabled=None if self._draft.band.units else "It has no units yet.",
        )  # fmt: skip
        self._roster.draw(gui, side)
        page, budget = padded(page, margin), self._draft.band.budget
        if unit := self._draft.unit:
            self._draw_role(gui, cut_bottom(page, gui.row, gui.px(12)), unit)
            self._editor.draw(gui, page, unit)
            # So that typing starts a new search on the way back.
            self._recruiting.search.select_all()
        else:
            self.focus = self._recruiting.search
            left = budget - self._roster.total if budget else None
            self._recruiting.draw(gui, page, left, self._paster)
        gui.bind("Ctrl+V", self._paster.paste, PASTE)
        gui.bind("Ctrl+K", self.app.show_keys)

    def _draw_bar(self, gui: Gui, rect: Rect) -> None:
        draft = self._draft

        def place(label: str = "", icon: str | None = None) -> Rect:
            return cut_right(rect, gui.button_width(label, icon), gui.gap)

        draw_back(gui, rect, partial(self.confirm_quit, self.close))
        if self._on_done:
            label = "Use this band"
            gui.button(place(label), label, self._finish, style="primary", disabled=self._unfit())
        more = [
            MenuItem(
                "New band", partial(self._unless_lost, self._load, NEW_BAND, None), "plus", "Ctrl+N"
            ),
            MenuItem("Save a copy…", partial(self._file.save_as, self.app), "copy", "Ctrl+Shift+S"),
        ]
        at = place()
        gui.button(at, "More", gui.menu(at, more), icon="more")
        gui.button(
            place("Save", "save"), "Save", partial(self._file.save, self.app), icon="save",
            key="Ctrl+S",
            style="primary" if self._file.has_changes and not self._on_done else "normal",
        )  # fmt: skip
        gui.button(place("Open…", "open"), "Open…", self._open, icon="open", key="Ctrl+O")
        for label, action, able, key in (
            ("Redo", draft.redo, draft.can_redo, "Ctrl+Shift+Z"),
            ("Undo", draft.undo, draft.can_undo, "Ctrl+Z"),
        ):
            why = None if able else f"There is nothing to {label.lower()}."
            gui.button(
                place(), label, action, icon=label.lower(), style="quiet", key=key, disabled=why
            )
        switch = partial(setattr, self._context, "rules")
        gui.segmented(
            cut_right(rect, gui.px(150), gui.gap), RULE_NAMES, self._context.rules, switch
        )
        gui.text(
            cut_right(rect, gui.px(50), gui.px(16)), "Rules", colour=theme.MUTED, align="right"
        )
        label = "Name" if self._budget else "Name and budget"
        wide = gui.button_width(label, "edit")
        rect.width -= wide + gui.gap
        name = gui.text(rect, draft.band.name, theme.TITLE, bold=True)
        at = Rect(name.right + gui.gap, rect.top, wide, rect.height)
        gui.button(at, label, partial(self._file.describe, self.app), icon="edit", style="quiet")

    def _draw_role(self, gui: Gui, rect: Rect, unit: Unit) -> None:
        draft, index = self._draft, self._draft.selected or 0
        gui.box(Rect(rect.left, rect.top - gui.px(7), rect.width, 1), theme.BORDER, radius=0)
        rect.top += gui.px(3)
        gui.text(cut_left(rect, gui.px(52), gui.gap), "Figures", colour=theme.MUTED)
        gui.stepper(
            cut_left(rect, gui.px(110), gui.px(24)), unit.count, partial(draft.set_count, index),
            low=1, high=unit.count + draft.room,
        )  # fmt: skip
        gui.checkbox(
            cut_left(rect, gui.px(100)), "Leader", unit.leader, partial(draft.set_leader, index),
            tooltip="Sets the side's initiative under Field Marshals, and is the one to slay.",
        )  # fmt: skip
        gui.checkbox(
            cut_left(rect, gui.px(130)), "Commander", unit.commander,
            lambda commands: draft.edit(replace(unit, commander=commands)),
            tooltip="Under Generals, the units listed below it act on its count.",
        )  # fmt: skip
        remove = partial(draft.set_count, index, 0)
        at = cut_right(rect, gui.button_width("Remove", "trash"), gui.gap)
        gui.button(at, "Remove", remove, icon="trash", style="danger", key="Delete")
        gui.button(
            cut_right(rect, gui.button_width("Duplicate", "copy")), "Duplicate",
            partial(draft.duplicate, index), icon="copy", key="Ctrl+D", disabled=self._full,
        )  # fmt: skip

    def _test(self) -> None:
        with opening_sign(self.app, "the test"):
            self._matchup = self._matchup or Matchup(self.band, self._context.armoury)
            self._matchup.band = self.band
            self.app.push(TrialScreen(self._matchup))

    def _unfit(self) -> str | None:
        """Why the band cannot be used."""
        band = self.band
        if not band.units:
            return "It has no units yet."
        over = band_value(band, self._context.armoury, band.measure) - (self._budget or 0)
        if self._budget and over > 0:
            return f"It is {text_in(band.measure, over)} over the budget."
        return None

    def _finish(self) -> None:
        def use() -> None:
            assert self._on_done
            self.close()
            self._on_done(self.band, None if self._file.has_changes else self._file.path)

        unsaved = Answer("Use it unsaved", partial(self._file.once_named, self.app, use))
        self._file.offer_to_save(self.app, use, unsaved)

    def _open(self) -> None:
        load = partial(self._unless_lost, self._load)
        rules, budget = self._rules, self._budget
        self.app.push(
            BandPicker(
                load,
                rules=rules,
                budget=budget,
                measure=self._measure,
                title="Open a band",
                verb="Open",
            )
        )

    def file_dropped(self, path: Path) -> None:
        if self._draft.unit and path.suffix.lower() in PICTURE_SUFFIXES:
            self._editor.wear_picture(path)
        elif not self._paster.takes_file(path):
            self._unless_lost(self._load, read_band(path), path)

    def _unless_lost(self, action: Callable[..., object], *arguments: object) -> None:
        proceed = partial(action, *arguments)
        self._file.offer_to_save(self.app, proceed, Answer("Don't save", proceed, "danger"))

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        self._unless_lost(proceed)
