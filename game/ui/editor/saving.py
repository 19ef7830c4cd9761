"""Saving a draft as a scenario and a map, without ever replacing a file unasked."""

import os
from functools import partial
from itertools import count
from pathlib import Path

from game.files.disk import make_folder
from game.files.errors import FileError
from game.files.folders import is_bundled, refuse_bundled, user_folder
from game.files.maps.game_map import GameMap
from game.files.maps.open_map import open_map
from game.files.maps.write_tiled import write_tiled
from game.files.names import file_stem
from game.files.opening import SCENARIO_SUFFIX, Setup
from game.files.scenarios.writing import write_scenario
from game.ui.editor.bench import Bench
from game.ui.editor.model.draft import Draft
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.frame import Action


def _unused(path: Path) -> Path:
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return path if not os.path.lexists(path) else next(p for p in others if not os.path.lexists(p))


class Saver:
    def __init__(self, bench: Bench, subject: GameMap | Setup, is_recovered: bool) -> None:
        self._bench = bench
        self.path = subject.source if isinstance(subject, Setup) else None
        self.map_path = subject.map_source if isinstance(subject, Setup) else subject.source
        self._written: set[Path] = set()
        """What this editor has saved, and so may replace."""
        self._saved = None if is_recovered else bench.draft

    @property
    def has_changes(self) -> bool:
        return self._bench.history.settled != self._saved

    def save(self, then: Action | None = None) -> None:
        path = self.path
        if path is None or is_bundled(path):
            self.save_as(then)
        elif path in self._written:
            self._save_at(path, then)
        else:
            answers = [
                Answer("Cancel"),
                Answer("Save a copy…", partial(self.save_as, then)),
                Answer("Replace", partial(self._save_at, path, then), "primary"),
            ]
            message = f"You opened this from {path.name} in {path.parent}."
            self._bench.app.push(Confirm("Save over the original?", message, answers))

    def save_as(self, then: Action | None = None) -> None:
        folder = user_folder() / "scenarios"
        make_folder(folder)
        name = _unused(folder / f"{file_stem(self._bench.draft.name)}{SCENARIO_SUFFIX}").name
        browser = FileBrowser(
            "Save the scenario", partial(self._save_at, then=then),
            suffixes=(SCENARIO_SUFFIX,), save_as=name, folder=folder, purpose="scenarios",
        )  # fmt: skip
        self._bench.app.push(browser)

    def _save_at(self, path: Path, then: Action | None) -> None:
        refuse_bundled(path)
        draft, old = self._bench.history.settled, self.map_path
        is_beside = old is not None and old.parent == path.parent and old.suffix.lower() == ".tmx"
        if old and (is_beside or is_bundled(old)) and _holds(old, draft):
            self._write_scenario(path, old, then)
            return
        # A copy gets a map of its own, so as not to change the original's.
        wanted = old if old and is_beside and path == self.path else path.with_suffix(".tmx")
        if wanted in self._written or not os.path.lexists(wanted):
            self._write_both(path, wanted, then)
            return
        other = _unused(wanted)
        answers = [
            Answer("Cancel"),
            Answer("Replace", partial(self._write_both, path, wanted, then), "danger"),
            Answer("Keep both", partial(self._write_both, path, other, then), "primary"),
        ]
        message = f"{wanted.name} is already in {wanted.parent}. "
        message += f"If you keep both, this map is saved as {other.name}."
        self._bench.app.push(Confirm("Replace the map?", message, answers, tone="warning"))

    def _write_both(self, path: Path, map_path: Path, then: Action | None) -> None:
        draft = self._bench.history.settled
        write_tiled(map_path, GameMap(draft.name, draft.terrain, draft.art, source=self.map_path))
        self._written.add(map_path)
        self._write_scenario(path, map_path, then)

    def _write_scenario(self, path: Path, map_path: Path, then: Action | None) -> None:
        draft = self._bench.history.settled
        write_scenario(path, draft.scenario, map_path, draft.pictures)
        self._written.add(path)
        self.path, self.map_path, self._saved = path, map_path, draft
        self._bench.app.toast(f"Saved {path.name} in {path.parent}", "good")
        if then:
            then()


def _holds(path: Path, draft: Draft) -> bool:
    """Whether the file, as it is now, is the draft's map."""
    try:
        found = open_map(path)
    except FileError:
        return False
    return (found.terrain, found.art) == (draft.terrain, draft.art)
