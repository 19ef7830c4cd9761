"""The war band builder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec.structs import replace
from pygame import Rect

from game.draw import theme
from game.files.autosaves.store import Autosave
from game.files.autosaves.work import band_work
from game.files.bands.armoury import load_armoury
from game.files.bands.band_files import bands_folder, read_band, write_band
from game.files.disk import make_folder
from game.files.names import file_stem
from game.files.scenarios import values
from game.files.scenarios.drafts import MOST_BUDGET
from game.rules.rule_sets import RULE_NAMES
from game.ui.autosave.autosaver import Autosaver
from game.ui.bands.draft import BandDraft
from game.ui.bands.picker import BandPicker
from game.ui.bands.recruiting import Recruiting
from game.ui.bands.roster import Roster
from game.ui.bands.unit_editor import Terms, UnitEditor
from game.ui.bands.workshop import Workshop
from game.ui.editor.saving import is_bundled, refuse_bundled
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.form import Field, Form, Number, Text
from game.ui.kit.frame import Action
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu import MenuItem
from game.ui.kit.screen import Screen
from game.ui.trials.matchup import Matchup
from game.ui.trials.screen import TrialScreen
from game.warbands.band import Band, Unit, band_value
from game.warbands.unit_value import value_text

if TYPE_CHECKING:
    from game.ui.app import App

OnDone: TypeAlias = Callable[[Band, Path | None], object]
"""Gets the band, and its file if that holds it as it now is."""

NEW_BAND = Band("New band", budget=20)
_LARGEST = (1500, 960)


def open_builder(
    app: "App",
    band: Band | None = None,
    path: Path | None = None,
    rules: str | None = None,
    budget: int | None = None,
    on_done: OnDone | None = None,
) -> None:
    """A `budget` is one that was agreed: it cannot be changed, nor a band over it be used.

    Raises FileError if the user's own bestiary cannot be read.
    """
    app.push(Builder(band or NEW_BAND, path, rules, budget, on_done))


class Builder(Screen):
    def __init__(
        self,
        band: Band,
        path: Path | None = None,
        rules: str | None = None,
        budget: int | None = None,
        on_done: OnDone | None = None,
        taken_up: Autosave | None = None,
    ) -> None:
        self._rules, self._budget, self._on_done = rules, budget, on_done
        self._taken_up = taken_up
        self._saved: Band | None = None
        self._load(band, path)
        if taken_up:
            self._saved = None

    def opened(self) -> None:
        self._autosaver = Autosaver(self.app, "band", self._taken_up)

    def update(self, seconds: float) -> None:
        if self._has_changes:
            self._autosaver.keep(band_work(self.band, self._path), seconds)
        else:
            self._autosaver.close(keep=False)

    def closed(self) -> None:
        self._autosaver.close(keep=self._has_changes)

    def _load(self, band: Band, path: Path | None) -> None:
        self._saved = band = replace(band, budget=self._budget or band.budget)
        self._shop = Workshop(
            load_armoury(), self._rules or band.rules, band.house, {**band.pictures}
        )
        self._path, self._draft = path, BandDraft(band)
        self._matchup: Matchup | None = None
        self._roster = Roster(self._shop, self._draft)
        self._recruiting = Recruiting(self._shop, self._add)
        self._editor = UnitEditor(self._shop, Terms(), self._draft.edit)

    @property
    def band(self) -> Band:
        band, shop = self._draft.band, self._shop
        pictures = {u.picture: shop.pictures[u.picture] for u in band.units if u.picture}
        return replace(band, rules=self._rules or shop.rules, pictures=pictures)

    @property
    def _has_changes(self) -> bool:
        return self._draft.band != self._saved

    @property
    def _full(self) -> str | None:
        return None if self._draft.room > 0 else "A band cannot hold any more figures."

    def _add(self, unit: Unit) -> None:
        if self._full:
            self.app.toast(self._full, "warning")
        else:
            self._draft.add(unit)
            self._editor.turn_to_first_page()

    def draw(self, gui: Gui) -> None:
        width, height = (gui.px(units) for units in _LARGEST)
        page = centred(gui.rect, min(gui.rect.width, width), min(gui.rect.height, height))
        page, margin = padded(page, gui.px(14), gui.px(12)), gui.px(14)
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
            self._recruiting.draw(gui, page, budget - self._roster.total if budget else None)
        gui.bind("F1", self.app.show_keys)

    def _draw_bar(self, gui: Gui, rect: Rect) -> None:
        draft = self._draft

        def place(label: str = "", icon: str | None = None) -> Rect:
            return cut_right(rect, gui.button_width(label, icon), gui.gap)

        leave = partial(self.confirm_quit, self.close)
        back = cut_left(rect, gui.button_width("Back", "chevron-left"), gui.gap)
        gui.button(back, "Back", leave, icon="chevron-left", style="quiet", key="Esc")
        if self._on_done:
            label = "Use this band"
            gui.button(place(label), label, self._finish, style="primary", disabled=self._unfit())
        more = [
            MenuItem(
                "New band", partial(self._unless_lost, self._load, NEW_BAND, None), "plus", "Ctrl+N"
            ),
            MenuItem("Save a copy…", self._save_as, "copy", "Ctrl+Shift+S"),
        ]
        at = place()
        gui.button(at, "More", gui.menu(at, more), icon="more")
        gui.button(
            place("Save", "save"), "Save", self._save, icon="save", key="Ctrl+S",
            style="primary" if self._has_changes and not self._on_done else "normal",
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
        switch = partial(setattr, self._shop, "rules")
        gui.segmented(cut_right(rect, gui.px(150), gui.gap), RULE_NAMES, self._shop.rules, switch)
        gui.text(
            cut_right(rect, gui.px(50), gui.px(16)), "Rules", colour=theme.MUTED, align="right"
        )
        label = "Name" if self._budget else "Name and budget"
        wide = gui.button_width(label, "edit")
        rect.width -= wide + gui.gap
        name = gui.text(rect, draft.band.name, theme.TITLE, bold=True)
        at = Rect(name.right + gui.gap, rect.top, wide, rect.height)
        gui.button(at, label, self._describe, icon="edit", style="quiet")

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

    def _once_named(self, then: Action) -> None:
        """The name is the side's in battle, and the file's, so it is asked for before either."""
        if self._draft.band.name == NEW_BAND.name and self._path is None:
            self._describe(then)
        else:
            then()

    def _describe(self, then: Action | None = None) -> None:
        band = self._draft.band

        def submit(typed: dict[str, Any]) -> str | None:
            try:
                typed |= {"name": values.name(typed["name"])}
                typed |= {"description": values.text(typed["description"])}
            except ValueError as error:
                return f"Please {error}."
            self._draft.change(replace(band, **typed))
            if then:
                then()
            return None

        fields: list[Field] = [Text("name", "Name", band.name)]
        if not self._budget:
            budget = Number(
                "budget", "Budget", band.budget, 1, MOST_BUDGET, optional=True, placeholder="none"
            )
            fields.append(budget)
        fields.append(Text("description", "Description", " ".join(band.description.split())))
        self.app.push(Form("Name the band" if then else "The band", fields, submit))

    def _test(self) -> None:
        self._matchup = self._matchup or Matchup(self.band, self._shop.armoury)
        self._matchup.band = self.band
        self.app.push(TrialScreen(self._matchup))

    def _unfit(self) -> str | None:
        """Why the band cannot be used."""
        band = self.band
        if not band.units:
            return "It has no units yet."
        over = band_value(band, self._shop.armoury, band.house) - (self._budget or 0)
        return f"It is {value_text(over)} over the budget." if self._budget and over > 0 else None

    def _finish(self) -> None:
        def use() -> None:
            assert self._on_done
            self.close()
            self._on_done(self.band, None if self._has_changes else self._path)

        unsaved = Answer("Use it unsaved", partial(self._once_named, use))
        self._offer_to_save(use, unsaved)

    def _open(self) -> None:
        load = partial(self._unless_lost, self._load)
        rules, budget = self._rules, self._budget
        self.app.push(
            BandPicker(load, rules=rules, budget=budget, title="Open a band", verb="Open")
        )

    def file_dropped(self, path: Path) -> None:
        self._unless_lost(self._load, read_band(path), path)

    def _save(self, then: Action | None = None) -> None:
        if self._path is None or is_bundled(self._path):
            self._once_named(partial(self._save_as, then))
        else:
            self._write(then, self._path)

    def _save_as(self, then: Action | None = None) -> None:
        make_folder(bands_folder())
        name = f"{file_stem(self._draft.band.name)}.toml"
        browser = FileBrowser(
            "Save the band", partial(self._write, then),
            suffixes=(".toml",), save_as=name, folder=bands_folder(), purpose="bands",
        )  # fmt: skip
        self.app.push(browser)

    def _write(self, then: Action | None, path: Path) -> None:
        refuse_bundled(path)
        write_band(path, self.band)
        self._path, self._saved = path, self._draft.band
        self.app.toast(f"Saved {path.name}", "good")
        if then:
            then()

    def _unless_lost(self, action: Callable[..., object], *arguments: object) -> None:
        proceed = partial(action, *arguments)
        self._offer_to_save(proceed, Answer("Don't save", proceed, "danger"))

    def _offer_to_save(self, proceed: Action, unsaved: Answer) -> None:
        if not self._has_changes:
            proceed()
            return
        answers = [
            unsaved,
            Answer("Cancel"),
            Answer("Save", partial(self._save, proceed), "primary"),
        ]
        message = f"Your changes to {self._draft.band.name} are not saved."
        self.app.push(Confirm("Save the band?", message, answers))

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        self._unless_lost(proceed)
