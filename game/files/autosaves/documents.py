"""What an autosave holds of a battle, a scenario, a band, a skirmish's set-up or a deployment."""

import dataclasses
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from game.battle.engine.history import Battle
from game.battle.model.data import Data
from game.battle.model.state import State
from game.files.autosaves.entries import About, Contents, Entry, stage_of
from game.files.autosaves.journal import AutosaveDocument
from game.files.autosaves.store import Autosave
from game.files.errors import FileError
from game.files.maps.game_map import MapArt
from game.files.maps.tiled.words import Word
from game.files.migrations import migrated, need_rule_set, reporting_damage
from game.files.save_archive import Archive
from game.files.save_checks import check_sketch
from game.files.saves import SavedBattle, Seat, Terms, check_seats, outline
from game.files.scenarios.original import Original, Rows
from game.files.settings import SkirmishSettings
from game.files.units.armoury import load_armoury
from game.files.units.in_json import read_fraction, retyped
from game.grid.cells import Cell
from game.rules.rule_sets import rules_of
from game.warbands.band import Band, stat_blocks

FORMAT = 1
"""Of the editor's and the builder's documents. A battle's has the format of a save."""

MIGRATIONS: dict[int, Callable[[bytes], bytes]] = {}

T = TypeVar("T")


def battle_document(
    saved: SavedBattle,
    file: Path | None,
    builds_on: str = "",
    as_read: str | None = None,
    is_saved: bool = False,
) -> AutosaveDocument:
    stage = stage_of(saved.battle.state)
    is_saved &= not saved.unapplied
    about = About(saved.name, stage, full_name(file), builds_on, as_read or "", is_saved)
    pictures = {"map_pictures": saved.art.pictures, "token_pictures": saved.pictures}
    pictures["later_pictures"] = saved.later_pictures
    values = outline(saved) | {"unapplied": saved.unapplied}
    return AutosaveDocument(about, values, pictures, saved.battle.records)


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


def sketch_document(
    sketch: Sketch, tokens: dict[str, bytes], files: SketchFiles
) -> AutosaveDocument:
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
    stored, archive = decoded_document(contents, _StoredSketch)
    need_rule_set(contents.path, stored.state.rules)
    with reporting_damage(contents.path, "autosave"):
        check_sketch(stored.state)
        art = replace(stored.art, pictures=archive.fetch(stored.map_pictures))
        tokens = archive.fetch(stored.token_pictures)
    paths = file_of(contents), _path(contents, stored.map_file)
    files = SketchFiles(*paths, stored.as_read, _original(stored))
    return replace(stored, art=art), tokens, files


class BandFile(NamedTuple):
    """The file that a band in the builder came from, as `SketchFiles` is for the editor."""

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


def band_document(band: Band, file: BandFile | None) -> AutosaveDocument:
    file = file or BandFile(None)
    return AutosaveDocument(
        About(band.name, "In the band builder", full_name(file.path)),
        {"format": FORMAT, "band": replace(band, pictures={})} | _opened(file),
        {"token_pictures": band.pictures},
    )


def band_in(contents: Contents) -> Band:
    """Raises FileError."""
    stored, archive = decoded_document(contents, _StoredBand)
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
    stored, _ = decoded_document(contents, _StoredBand)
    return BandFile(file_of(contents), stored.as_read, _original(stored))


def file_of(contents: Contents) -> Path | None:
    return _path(contents, contents.about.file)


def _path(contents: Contents, name: str) -> Path | None:
    return Path(name) if name and Autosave(contents.path).is_ours else None


def full_name(file: Path | None) -> str:
    """Nothing for a name that is not Unicode, which JSON cannot hold."""
    name = str(file.absolute()) if file else ""
    return name if name.encode(errors="replace").decode() == name else ""


def decoded_document(contents: Contents, kind: type[T]) -> tuple[T, Archive]:
    archive = contents.archive()
    with reporting_damage(contents.path, "autosave"):
        text = migrated(contents.path, archive.battle, FORMAT, MIGRATIONS)
        stored = msgspec.json.decode(text, type=kind, dec_hook=read_fraction)
    return stored, archive


class Choices(NamedTuple):
    """A skirmish's set-up."""

    settings: SkirmishSettings
    bands: tuple[Band, ...]
    """Each side's, whole, since it may never have been saved."""
    is_first_fixed: bool


class _StoredChoices(Data, forbid_unknown_fields=False):
    """Beside these are the keys of each band's own document, each after the band's number."""

    format: int
    settings: SkirmishSettings
    is_first_fixed: bool


def choices_document(name: str, choices: Choices) -> AutosaveDocument:
    values = asdict(_StoredChoices(FORMAT, choices.settings, choices.is_first_fixed))
    pictures: dict[str, Mapping[str, bytes]] = {}
    for number, band in enumerate(choices.bands):
        document = band_document(band, None)
        values |= {f"{number} {key}": value for key, value in document.values.items()}
        pictures |= {f"{number} {key}": group for key, group in document.pictures.items()}
    return AutosaveDocument(About(name, "Setting up a skirmish"), values, pictures)


def choices_in(contents: Contents) -> Choices:
    """Raises FileError."""
    whole = contents.whole
    stored, _ = decoded_document(
        dataclasses.replace(contents, whole=Entry(values=whole.values)), _StoredChoices
    )

    def band(start: str) -> Band:
        own = Entry(values=_after(start, whole.values), pictures=_after(start, whole.pictures))
        return band_in(dataclasses.replace(contents, whole=own))

    bands = tuple(band(f"{number} ") for number in range(len(stored.settings.sides)))
    return Choices(stored.settings, bands, stored.is_first_fixed)


def _after(start: str, keys: dict[str, T]) -> dict[str, T]:
    return {key.removeprefix(start): each for key, each in keys.items() if key.startswith(start)}


class _StoredDeployment(Data):
    format: int
    state: State
    waiting: tuple[str, ...]
    seats: dict[str, Seat]
    terms: Terms | None
    art: MapArt
    map_pictures: dict[str, str]
    token_pictures: dict[str, str]


def deployment_document(
    saved: SavedBattle, state: State, waiting: list[str], campaign: Path | None, set_up: str
) -> AutosaveDocument:
    """`waiting` has the sides that have yet to finish, and `set_up` names the set-up's autosave."""
    values = {
        "format": FORMAT, "state": state, "waiting": tuple(waiting), "seats": dict(saved.seats),
        "terms": saved.terms, "art": saved.art,
    }  # fmt: skip
    pictures = {"map_pictures": saved.art.pictures, "token_pictures": saved.pictures}
    return AutosaveDocument(
        About(saved.name, "Deploying", full_name(campaign), set_up), values, pictures
    )


def deployment_in(contents: Contents) -> tuple[SavedBattle, list[str]]:
    """With the sides that have yet to finish. Raises FileError."""
    stored, archive = decoded_document(contents, _StoredDeployment)
    state = stored.state
    need_rule_set(contents.path, state.rules)
    with reporting_damage(contents.path, "autosave"):
        check_sketch(state)
        check_seats(stored.seats)
        if not set(stored.waiting) <= stored.seats.keys() <= {side.name for side in state.sides}:
            raise ValueError("an unknown side is deploying")
        art = replace(stored.art, pictures=archive.fetch(stored.map_pictures))
        tokens = archive.fetch(stored.token_pictures)
    battle = Battle(rules_of(state), state)
    saved = SavedBattle(contents.about.name, battle, art, tokens, stored.seats, terms=stored.terms)
    return saved, list(stored.waiting)
