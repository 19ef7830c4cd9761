"""What is kept of a battle, of a scenario in the editor and of a band in the builder."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from game.battle.model.data import Data
from game.battle.model.state import State
from game.files.autosaves.entries import About, Contents, stage_of
from game.files.autosaves.journal import AutosaveDocument
from game.files.autosaves.store import Autosave
from game.files.errors import FileError
from game.files.maps.game_map import MapArt
from game.files.maps.tiled.words import Word
from game.files.migrations import migrated, need_rule_set
from game.files.save_archive import Archive
from game.files.save_checks import check_sketch
from game.files.saves import SavedBattle, outline
from game.files.scenarios.original import Original, Rows
from game.files.units.armoury import load_armoury
from game.files.units.in_json import read_fraction, retyped
from game.grid.cells import Cell
from game.warbands.band import Band, stat_blocks

FORMAT = 1
"""Of the editor's and the builder's documents. A battle's has the format of a save."""

MIGRATIONS: dict[int, Callable[[bytes], bytes]] = {}

T = TypeVar("T")


def battle_work(
    saved: SavedBattle,
    file: Path | None,
    builds_on: str = "",
    as_read: str | None = None,
    is_saved: bool = False,
) -> AutosaveDocument:
    stage = stage_of(saved.battle.state)
    about = About(saved.name, stage, full_name(file), builds_on, as_read or "", is_saved)
    pictures = {"map_pictures": saved.art.pictures, "token_pictures": saved.pictures}
    return AutosaveDocument(about, outline(saved), pictures, saved.battle.records)


class Sketch(Data):
    """A scenario in the editor, which need not yet be fit to fight or to save."""

    name: str
    description: str
    state: State
    art: MapArt
    layer_meanings: dict[int, Word]
    tile_meanings: dict[int, Word]
    by_hand: frozenset[Cell]


class SketchFiles(NamedTuple):
    """The files that a scenario in the editor belongs to."""

    scenario: Path | None
    map: Path | None
    as_read: tuple[str | None, str | None] = (None, None)
    """The fingerprint of each, from when it was last read or written."""
    original: Original | None = None


class _StoredSketch(Sketch):
    format: int
    map_file: str
    map_pictures: dict[str, str]
    token_pictures: dict[str, str]
    as_read: tuple[str | None, str | None] = (None, None)
    original: Original | None = None
    rows: Rows = ()


def sketch_work(sketch: Sketch, tokens: dict[str, bytes], files: SketchFiles) -> AutosaveDocument:
    return AutosaveDocument(
        About(sketch.name, "In the editor", full_name(files.scenario)),
        asdict(sketch) | {"format": FORMAT, "map_file": full_name(files.map)} | _opened(files),
        {"map_pictures": sketch.art.pictures, "token_pictures": tokens},
    )


def _opened(files: "SketchFiles | BandFile") -> dict[str, object]:
    """The rows change with many an edit, and the text never does, so they are kept apart."""
    if files.original is None:
        return {"as_read": files.as_read}
    text, rows = replace(files.original, rows=()), files.original.rows
    return {"as_read": files.as_read, "original": text, "rows": rows}


def _original(stored: "_StoredSketch | _StoredBand") -> Original | None:
    return stored.original and replace(stored.original, rows=stored.rows)


def sketch_in(contents: Contents) -> tuple[Sketch, dict[str, bytes], SketchFiles]:
    """Raises FileError."""
    stored, archive = decoded_work(contents, _StoredSketch)
    need_rule_set(contents.path, stored.state.rules)
    try:
        check_sketch(stored.state)
        art = replace(stored.art, pictures=archive.fetch(stored.map_pictures))
        tokens = archive.fetch(stored.token_pictures)
    except ValueError as error:
        raise FileError(contents.path, f"this autosave is damaged: {error}") from None
    paths = file_of(contents), _path(contents, stored.map_file)
    files = SketchFiles(*paths, stored.as_read, _original(stored))
    return replace(stored, art=art), tokens, files


class BandFile(NamedTuple):
    """As `SketchFiles`, for a band in the builder."""

    path: Path | None
    as_read: str | None = None
    original: Original | None = None


class _StoredBand(Data):
    format: int
    band: Band
    token_pictures: dict[str, str]
    as_read: str | None = None
    original: Original | None = None
    rows: Rows = ()


def band_work(band: Band, file: BandFile | None) -> AutosaveDocument:
    file = file or BandFile(None)
    return AutosaveDocument(
        About(band.name, "In the band builder", full_name(file.path)),
        {"format": FORMAT, "band": replace(band, pictures={})} | _opened(file),
        {"token_pictures": band.pictures},
    )


def band_in(contents: Contents) -> Band:
    """Raises FileError."""
    stored, archive = decoded_work(contents, _StoredBand)
    need_rule_set(contents.path, stored.band.rules)
    pictures = archive.fetch(stored.token_pictures)
    units = tuple(
        replace(retyped(unit), picture=unit.picture if unit.picture in pictures else "")
        for unit in stored.band.units
    )
    band = replace(stored.band, units=units, pictures=pictures)
    try:
        stat_blocks(band, load_armoury(), band.rules)
    except KeyError as error:
        raise FileError(contents.path, f"its band has {error}, which the bestiary lacks") from None
    return band


def band_file_in(contents: Contents) -> BandFile:
    """Raises FileError."""
    stored, _ = decoded_work(contents, _StoredBand)
    return BandFile(file_of(contents), stored.as_read, _original(stored))


def file_of(contents: Contents) -> Path | None:
    return _path(contents, contents.about.file)


def _path(contents: Contents, name: str) -> Path | None:
    return Path(name) if name and Autosave(contents.path).is_ours else None


def full_name(file: Path | None) -> str:
    """Nothing for a name that is not Unicode, which JSON cannot hold."""
    name = str(file.absolute()) if file else ""
    return name if name.encode(errors="replace").decode() == name else ""


def decoded_work(contents: Contents, kind: type[T]) -> tuple[T, Archive]:
    archive = contents.archive()
    try:
        text = migrated(contents.path, archive.battle, FORMAT, MIGRATIONS)
        stored = msgspec.json.decode(text, type=kind, dec_hook=read_fraction)
    except (ValueError, ZeroDivisionError, RecursionError, msgspec.MsgspecError) as error:
        raise FileError(contents.path, f"this autosave is damaged: {error}") from None
    return stored, archive
