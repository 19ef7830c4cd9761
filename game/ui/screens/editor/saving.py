"""A draft's files: saving it as a scenario and a map, its autosave, and its recovery."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from game.board.marker_lists import holding, listed
from game.board.markers import Brightness
from game.board.terrain import Terrain
from game.files.autosaves.documents import Sketch, SketchFiles, sketch_document
from game.files.autosaves.journal import AutosaveDocument
from game.files.disk import make_folder
from game.files.errors import FileError
from game.files.folders import is_bundled, refuse_bundled, user_folder
from game.files.images import PICTURE_SUFFIXES
from game.files.linked_maps import saved_at
from game.files.maps.game_map import GameMap, MapArt
from game.files.maps.open_map import open_map
from game.files.maps.tiled.terrain import Meanings
from game.files.maps.write_tiled import own_terrain, tiled_content, write_tiled
from game.files.names import file_stem, is_same_file, unused
from game.files.opening import SCENARIO_SUFFIX, Setup
from game.files.scenarios.dependents import dependents
from game.files.scenarios.objective import missing_area
from game.files.scenarios.original import Original, original_at
from game.files.scenarios.scenario_map import other_grid
from game.files.scenarios.writing import scenario_content
from game.files.toml.rewriting import keys_in
from game.files.user_files import fingerprint, has_changed, write_user_file
from game.grid.grid import Grid
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.menu_item import Action
from game.ui.kit.replacing import ask_to_replace, once_unchanged
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import roster
from game.ui.screens.editor.model.draft import Draft


class FiledDraft(NamedTuple):
    draft: Draft
    files: SketchFiles


def as_opened(subject: GameMap | Setup) -> FiledDraft:
    path = subject.source if isinstance(subject, Setup) else None
    map_path = subject.map_source if isinstance(subject, Setup) else subject.source
    as_read = fingerprint(path) if path else None, fingerprint(map_path) if map_path else None
    return _filed(Draft.of(subject), SketchFiles(path, map_path, as_read))


def _filed(draft: Draft, files: SketchFiles) -> FiledDraft:
    figures = draft.state.figures.values()
    original = files.original
    if original is None:
        original = original_at(files.scenario, [f.stats.name for f in figures], is_scenario=True)
        areas = tuple(area for area in draft.terrain.areas if area.kind == "deploy")
        original = structs.replace(original, areas=areas)
    rows = original.rows or (None,) * len(figures)
    return FiledDraft(replace(draft, rows=rows), files._replace(original=original))


def draft_work(draft: Draft, files: SketchFiles) -> AutosaveDocument:
    layers, tiles = dict(draft.meanings.layers), dict(draft.meanings.tiles)
    sketch = Sketch(
        draft.name, draft.description, draft.state, draft.art, layers, tiles, draft.by_hand
    )
    return sketch_document(sketch, draft.pictures, files)


def recovered_draft(
    sketch: Sketch, tokens: dict[str, bytes], files: SketchFiles
) -> tuple[Setup, FiledDraft]:
    meanings = Meanings(sketch.layer_meanings, sketch.tile_meanings)
    draft = Draft(
        sketch.name, sketch.state, sketch.art, sketch.description, tokens, meanings, sketch.by_hand
    )
    setup = Setup(draft.scenario, draft.art, tokens, (), files.scenario, files.map)
    return setup, _filed(draft, files)


class Saver:
    def __init__(
        self,
        context: EditorContext,
        files: SketchFiles,
        is_recovered: bool,
        reopen: Callable[[Path], None],
    ) -> None:
        self._context, self._reopen = context, reopen
        self.path, self.map_path = files.scenario, files.map
        self._as_read, self._map_as_read = files.as_read
        self._original = files.original or Original()
        self._content = None if is_recovered else self._original.content
        self._map_content = tiled_content(self.map_path)
        """What each file held when it was last read or written."""
        self._map_light = _overridden_light(self.path, self._original, self.map_path)
        self._saved = None if is_recovered else context.draft
        self._agreed: set[Path] = set()
        """The other files that the user has agreed to change through these."""

    @property
    def has_changes(self) -> bool:
        return self._context.history.settled != self._saved

    @property
    def files(self) -> SketchFiles:
        as_read = self._as_read, self._map_as_read
        return SketchFiles(self.path, self.map_path, as_read, self._with_rows())

    def own_terrain(self, grid: Grid, art: MapArt) -> Terrain:
        """What the user marked in Tiled, as it lies under this grid."""
        return own_terrain(self.map_path, self._map_content, grid, art)

    def _with_rows(self) -> Original:
        return structs.replace(self._original, rows=self._context.history.settled.rows)

    def save(self, then: Action | None = None) -> None:
        if self.path is None or is_bundled(self.path):
            self.save_as(then)
        else:
            self._save_at(self.path, then)

    def save_as(self, then: Action | None = None) -> None:
        folder = user_folder() / "scenarios"
        make_folder(folder)
        own = self.path if self.path and not is_bundled(self.path) else None
        name = unused(
            own or folder / f"{file_stem(self._context.draft.name)}{SCENARIO_SUFFIX}"
        ).name
        browser = FileBrowser(
            "Save the scenario", partial(self._save_at, then=then),
            suffixes=(SCENARIO_SUFFIX,), save_as=name, folder=folder, purpose="scenarios",
        )  # fmt: skip
        self._context.app.push(browser)

    def _save_at(self, path: Path, then: Action | None) -> None:
        refuse_bundled(path)
        old, is_own = self.map_path, _is_same(path, self.path)
        is_beside = bool(old and old.suffix.lower() == ".tmx" and _is_same(old.parent, path.parent))
        # A copy gets a map of its own, so that editing one never changes the other.
        may_share = is_own or (is_beside and self.path is None)
        if old and (may_share or is_bundled(old)) and self._is_good_as_it_is(old):
            self._confirm(path, old, then, writes_map=False)
            return
        wanted = old if old and is_beside and is_own else path.with_suffix(".tmx")
        if not os.path.lexists(wanted):
            self._confirm(path, wanted, then)
            return
        users = self._others_using(wanted, path)
        if wanted is old and not users:
            self._confirm(path, wanted, then)
            return
        other = unused(path.with_suffix(".tmx"))
        answers = [
            Answer("Cancel"),
            Answer("Replace", partial(self._confirm, path, wanted, then, agreed=users), "danger"),
            Answer("Keep both", partial(self._confirm, path, other, then), "primary"),
        ]
        why = f"also the map of {_names(users)}" if users else f"already in {wanted.parent}"
        message = f"{wanted.name} is {why}. If you keep both, this map is saved as {other.name}."
        self._context.app.push(Confirm("Replace the map?", message, answers, tone="warning"))

    def _is_good_as_it_is(self, map_path: Path) -> bool:
        """Whether the file has all the edits, and has not since become unfit for the scenario."""
        draft, saved = self._context.history.settled, self._saved
        if self.has_changes and map_path.suffix.lower() in PICTURE_SUFFIXES:
            with suppress(FileError):
                if other_grid(open_map(map_path)):
                    return False  # Only a .tmx can say which of its grids the figures stand on.
        terrain = self._for_the_map(draft.terrain)
        is_unedited = saved and (self._for_the_map(saved.terrain), saved.art) == (
            terrain,
            draft.art,
        )
        if is_unedited and fingerprint(map_path) == self._map_as_read is not None:
            return True
        try:
            found = open_map(map_path)
        except FileError:
            return False
        if (found.terrain, found.art) == (terrain, draft.art):
            return True
        state = draft.with_terrain(found.terrain).state
        return bool(is_unedited) and not roster.misplaced(state) and not missing_area(state)

    def _for_the_map(self, terrain: Terrain) -> Terrain:
        """A scenario that has a `light` of its own leaves its map's as it is."""
        if self._map_light is None:
            return terrain
        markers = structs.replace(terrain.markers, light=self._map_light)
        return structs.replace(terrain, markers=markers)

    def _others_using(self, file: Path, but: Path) -> tuple[Path, ...]:
        folders = map(Path, self._context.app.settings.values.last_folders.values())
        found = dependents(file, folders) if file.exists() else []
        return tuple(each for each in found if not _is_same(each, but) and each not in self._agreed)

    def _confirm(
        self,
        path: Path,
        map_path: Path,
        then: Action | None,
        *,
        writes_map: bool = True,
        agreed: tuple[Path, ...] = (),
    ) -> None:
        """Asks about the adventures that use the scenario, and about files that have changed."""
        app, draft, is_own = (
            self._context.app,
            self._context.history.settled,
            _is_same(path, self.path),
        )
        self._agreed.update(agreed)
        content: bytes | None = None
        if self.has_changes or writes_map or not is_own or not path.exists():
            content = scenario_content(
                path, draft.scenario, map_path, draft.pictures, self._with_rows()
            )
            if is_own and path.exists() and content == self._content:
                content = None
        copy = partial(self.save_as, then)
        if (content or writes_map) and (users := self._others_using(path, path)):
            again = partial(
                self._confirm, path, map_path, then, writes_map=writes_map, agreed=users
            )
            message = f"{path.name} is a battle of {_names(users)}, which will change with it."
            ask_to_replace(app, "Change the adventure?", message, again, copy)
            return
        as_read = {path: self._as_read} if content and is_own else {}
        # A scenario that moves to a new map also leaves behind whatever its old one has gained.
        if writes_map and self.map_path and (is_own or _is_same(map_path, self.map_path)):
            as_read[self.map_path] = self._map_as_read
        write = partial(self._write, path, content, map_path, writes_map, then)
        can_reopen = is_own and not then and self.has_changes and path.exists()
        newer = partial(self._reopen, path) if can_reopen else None
        once_unchanged(app, as_read, write, copy, newer)

    def _write(
        self,
        path: Path,
        content: bytes | None,
        map_path: Path,
        writes_map: bool,
        then: Action | None,
    ) -> None:
        app, draft = self._context.app, self._context.history.settled
        if writes_map:
            markers = saved_at(draft.terrain.markers, (self.path, self.map_path), map_path)
            markers = holding(markers, listed(markers))
            draft = draft.with_terrain(structs.replace(draft.terrain, markers=markers))
            game_map = GameMap(
                draft.name, self._for_the_map(draft.terrain), draft.art, source=self.map_path
            )
            write_tiled(map_path, game_map, self._map_content)
            as_written = fingerprint(map_path), tiled_content(map_path)
            # If the scenario cannot be written, it still names the map that it did.
            if _is_same(map_path, self.map_path):
                self._map_as_read, self._map_content = as_written
        if content:
            write_user_file(path, content)
            self._as_read, self._content = fingerprint(path), content
        if writes_map:
            self._map_as_read, self._map_content = as_written
        self._context.history.amend(draft)
        self.path, self.map_path, self._saved = path, map_path, draft
        app.toast(f"Saved {path.name} in {path.parent}", "good")
        for file, as_read in ((path, self._as_read), (map_path, self._map_as_read)):
            if as_read and has_changed(file, as_read):
                app.toast(
                    f"{file.name} keeps the changes made elsewhere. Open it again to see them."
                )
        if then:
            then()


def _overridden_light(
    path: Path | None, original: Original, map_path: Path | None
) -> Brightness | None:
    with suppress(FileError):
        if path and map_path and "light" in keys_in(path, original.content):
            return open_map(map_path).terrain.markers.light
    return None


def _is_same(a: Path, b: Path | None) -> bool:
    """Also if the file has gone."""
    return b is not None and (a == b or is_same_file(a, b))


def _names(paths: tuple[Path, ...]) -> str:
    more = f" and {len(paths) - 3} more" if len(paths) > 3 else ""
    return ", ".join(path.name for path in paths[:3]) + more
