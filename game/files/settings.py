"""The user's settings: one JSON file in the user folder."""

import json
import time
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct, inspect, structs

from game.files.disk import make_folder, read_bytes, write_atomically
from game.files.errors import FileError, NewerFormat
from game.files.folders import user_folder
from game.files.json_file import parse_json
from game.files.loose_json import Fitter

VERSION = 1
LARGEST_FILE = 1_000_000
SMALLEST_UI_SCALE = 0.7
LARGEST_UI_SCALE = 2.0
LEAST_PER_INCH, MOST_PER_INCH = 4.0, 1000.0
SMALLEST_CELL_MM, LARGEST_CELL_MM = 5.0, 150.0
MM_PER_INCH = 25.4

TableMode: TypeAlias = Literal["full-screen", "window", "main-window"]
_PerInch: TypeAlias = Annotated[float, Meta(ge=LEAST_PER_INCH, le=MOST_PER_INCH)]


class TableSettings(Struct, frozen=True):
    display: str = ""
    """The display's number and size in window points, such as "2:3840x2160"."""
    mode: TableMode = "full-screen"
    calibrations: dict[str, tuple[_PerInch, _PerInch]] = {}
    """For each display, its window points to an inch, across and down."""
    cell_mm: Annotated[float, Meta(ge=SMALLEST_CELL_MM, le=LARGEST_CELL_MM)] = MM_PER_INCH
    units: Literal["feet", "metres"] = "feet"
    flip_x: bool = False
    flip_y: bool = False
    quarter_turns: Annotated[int, Meta(ge=0, le=3)] = 0
    cell_names: bool = False
    grid_lines: bool = True


class PracticeSettings(Struct, frozen=True):
    """The last practice fight. Whatever is empty, or no longer there, gives way to the usual."""

    band: str = ""
    map: str = ""
    """This and `band` are each a path, or the name of something bundled."""
    rules: str = ""
    goal: str = ""
    level: str = ""
    odds: str = ""
    """A preset, or else "custom" for `value`."""
    value: int = 0


class EntrantSettings(Struct, frozen=True):
    band: str = ""
    """A path, or the name of something bundled. Empty for a band that was never saved."""
    computer: str = ""
    real_dice: bool = False


class SkirmishSettings(Struct, frozen=True):
    """The last skirmish that was fought, as with `PracticeSettings`."""

    sides: tuple[EntrantSettings, ...] = ()
    map: str = ""
    total: int = 0
    rules: str = ""
    house_rules: dict[str, Any] = {}
    goal: str = ""
    rounds: int = 0
    area: str = ""
    blind: bool = False
    free_undo: bool = False


class Settings(Struct, frozen=True):
    """A new setting needs only a default. Raise `VERSION` when an old one changes its meaning."""

    ui_scale: Annotated[float, Meta(ge=SMALLEST_UI_SCALE, le=LARGEST_UI_SCALE)] = 1.0
    """Multiplies the scale that the window's size gives."""
    last_folders: dict[str, str] = {}
    """Where the file browser last was, for each purpose."""
    table: TableSettings = TableSettings()
    drills_passed: tuple[str, ...] = ()
    animation_speed: Annotated[float, Meta(ge=0.1, le=100)] = 1.0
    practice: PracticeSettings = PracticeSettings()
    skirmish: SkirmishSettings = SkirmishSettings()
    left_off: str = ""
    """The saved battle that was last left unfinished, which the start screen offers."""
    campaign_level: str = ""
    """The computer player for a campaign's enemies. Empty for the usual one."""


class Stored(NamedTuple):
    values: Settings
    keys: dict[str, Any]
    """All that the file holds, with whatever a later release added."""
    unknown: list[str]


def is_settings(path: Path) -> bool:
    return path.suffix.lower() == ".json" and path.stem.lower().startswith("settings")


def read_settings(path: Path, content: bytes) -> Stored:
    """Raises FileError."""
    keys = parse_json(path, content)
    if not isinstance(keys, dict) or "version" not in keys:
        raise FileError(path, f'it has no "version": {VERSION}')
    fitter = Fitter(path)
    if fitter.fitted(keys.pop("version"), inspect.IntType(ge=0, le=9999), "version") > VERSION:
        raise NewerFormat(path, "it is from a newer release of Battlemat")
    keys = fitter.fitted(keys, inspect.type_info(Settings))
    try:
        return Stored(msgspec.convert(keys, Settings, strict=False), keys, fitter.unknown)
    except ValueError as error:
        raise FileError(path, str(error).replace("$.", "")) from None


def _merged(old: object, new: object) -> object:
    """Keys that a later release added are carried along."""
    if isinstance(new, Struct):
        kept = old if isinstance(old, dict) else {}
        return kept | {k: _merged(kept.get(k), v) for k, v in structs.asdict(new).items()}
    return msgspec.to_builtins(new)


class SettingsFile:
    """The settings in force. Loading never fails: `problem` says what went wrong, if anything."""

    def __init__(self) -> None:
        self.path = user_folder() / "settings.json"
        self.values = Settings()
        self.problem = ""
        self._stored: dict[str, Any] = {}
        self._writable = True
        try:
            self._load()
        except FileError as error:
            self._writable = False
            self.problem = f"{error}. It is left as it is, and changes to settings are not kept."

    def change(self, **changes: Any) -> None:
        """Change settings and save them. They hold until quitting even if this raises FileError."""
        self.values = structs.replace(self.values, **changes)
        if self._writable:
            stored = _merged({"version": VERSION} | self._stored, self.values)
            make_folder(self.path.parent)
            # Unlike msgspec, json can write the name of a folder that is not in UTF-8.
            text = json.dumps(stored, indent=2, ensure_ascii=False) + "\n"
            write_atomically(self.path, text.encode(errors="backslashreplace"))

    def _load(self) -> None:
        if not self.path.exists():
            return
        content = read_bytes(self.path, LARGEST_FILE)
        try:
            self.values, self._stored, unknown = read_settings(self.path, content)
        except NewerFormat:
            raise
        except FileError as error:
            copy = self._set_aside(content)
            self.problem = (
                f"{error}\nThe usual settings are in use, and the file is kept as {copy.name}."
            )
        else:
            self.problem = "\n".join(f"{self.path}: {complaint}" for complaint in unknown[:5])

    def _set_aside(self, content: bytes) -> Path:
        copy = self.path.with_name(f"settings-damaged-{time.strftime('%Y%m%d-%H%M%S')}.json")
        write_atomically(copy, content)
        self.change()
        return copy
