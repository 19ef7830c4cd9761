"""The name and the file of the band that is being built."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.battle.model.objectives import MATCH_VALUE
from game.files.autosaves.documents import BandFile
from game.files.band_files import band_content, band_original, bands_folder, read_band
from game.files.disk import make_folder
from game.files.errors import FileError
from game.files.folders import is_bundled, refuse_bundled
from game.files.names import file_stem, unused
from game.files.scenarios.dependents import is_shared_by_all
from game.files.scenarios.drafts import MOST_BUDGET
from game.files.scenarios.original import Original
from game.files.toml import values
from game.files.user_files import fingerprint, write_user_file
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.form import Choice, Field, Form, Number, Text
from game.ui.kit.menu_item import Action
from game.ui.kit.replacing import ask_to_replace, once_unchanged
from game.ui.screens.bands.draft import BandDraft
from game.ui.shell.app import App
from game.warbands.band import Band
from game.warbands.measures import MEASURES

NEW_BAND = Band("New band", budget=20, budget_in=MATCH_VALUE)


def file_as_opened(path: Path | None, band: Band) -> BandFile:
    """A band may have been read long before, so its file counts as read only if it still agrees."""
    with suppress(FileError):
        if path and (found := read_band(path)) == replace(band, rules=found.rules):
            return BandFile(path, fingerprint(path), band_original(path, band))
    return BandFile(path, None, band_original(path, band))


class Filing:
    def __init__(
        self, draft: BandDraft, file: BandFile, whole: Callable[[], Band], fixed_budget: bool
    ) -> None:
        """`whole` gives the band as it is to be written, with its rules and pictures."""
        self._draft, self._whole, self._fixed_budget = draft, whole, fixed_budget
        self.path, self._as_read = file.path, file.as_read
        self._original = file.original or Original()
        self.saved: Band | None = draft.band

    @property
    def file(self) -> BandFile:
        return BandFile(self.path, self._as_read, replace(self._original, rows=self._draft.rows))

    @property
    def has_changes(self) -> bool:
        return self._draft.band != self.saved

    def once_named(self, app: App, then: Action) -> None:
        """The name is the side's in battle, and the file's, so it is asked for before either."""
        if self._draft.band.name == NEW_BAND.name and self.path is None:
            self.describe(app, then)
        else:
            then()

    def describe(self, app: App, then: Action | None = None) -> None:
        band = self._draft.band

        def submit(typed: dict[str, Any]) -> str | None:
            try:
                typed |= {"name": values.name(typed["name"])}
                typed |= {"description": values.text(typed["description"])}
            except ValueError as error:
                return f"Please {error}."
            # The field has one line, so a description with more keeps them unless it is changed.
            if typed["description"] == " ".join(band.description.split()):
                del typed["description"]
            if typed.get("budget") is None:  # There is nothing for a measure to count.
                typed.pop("budget_in", None)
            self._draft.change(replace(band, **typed))
            if then:
                then()
            return None

        fields: list[Field] = [Text("name", "Name", band.name)]
        if not self._fixed_budget:
            budget = Number(
                "budget", "Budget", band.budget, 1, MOST_BUDGET, optional=True, placeholder="none"
            )
            fields += [budget, Choice("budget_in", "Counted in", MEASURES, band.measure)]
        fields.append(Text("description", "Description", " ".join(band.description.split())))
        app.push(Form("Name the band" if then else "The band", fields, submit))

    def save(self, app: App, then: Action | None = None) -> None:
        path, copy = self.path, partial(self.save_as, app, then)
        if path is None or is_bundled(path):
            self.once_named(app, copy)
            return
        write = partial(self._write, app, then, path)
        replace_it = partial(once_unchanged, app, {path: self._as_read}, write, copy)
        if self.has_changes and is_shared_by_all(path):
            message = f"All your scenarios and bands draw on {path.name}, and change with it."
            ask_to_replace(app, f"Change {path.name}?", message, replace_it, copy)
        else:
            replace_it()

    def save_as(self, app: App, then: Action | None = None) -> None:
        make_folder(bands_folder())
        name = unused(bands_folder() / f"{file_stem(self._draft.band.name)}.toml").name
        browser = FileBrowser(
            "Save the band", partial(self._write, app, then),
            suffixes=(".toml",), save_as=name, folder=bands_folder(), purpose="bands",
        )  # fmt: skip
        app.push(browser)

    def _write(self, app: App, then: Action | None, path: Path) -> None:
        refuse_bundled(path)
        original = replace(self._original, rows=self._draft.rows)
        write_user_file(path, band_content(path, self._whole(), original))
        self.path, self._as_read, self.saved = path, fingerprint(path), self._draft.band
        app.toast(f"Saved {path.name}", "good")
        if then:
            then()

    def offer_to_save(self, app: App, proceed: Action, unsaved: Answer) -> None:
        if not self.has_changes:
            proceed()
            return
        save = Answer("Save", partial(self.save, app, proceed), "primary")
        message = f"Your changes to {self._draft.band.name} are not saved."
        app.push(Confirm("Save the band?", message, [unsaved, Answer("Cancel"), save]))
