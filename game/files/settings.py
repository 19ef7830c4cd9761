"""The user's settings: one JSON file in the user folder."""

import json
import time
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta, Struct, inspect, structs

from game.battle.model.objectives import UNIT_VALUE, Measure
from game.files.disk import make_folder, read_bytes, write_atomically
from game.files.errors import FileError, NewerFormat, did_you_mean, quoted
from game.files.folders import user_folder
from game.files.json_file import parse_json
from game.files.toml import values
from game.files.toml.tables import plain_key

VERSION = 1
LARGEST_FILE = 1_000_000
SMALLEST_UI_SCALE = 0.7
LARGEST_UI_SCALE = 2.0
LEAST_PER_INCH, MOST_PER_INCH = 4.0, 1000.0
SMALLEST_CELL_MM, LARGEST_CELL_MM = 5.0, 150.0
MM_PER_INCH = 25.4

TableMode: TypeAlias = Literal["full-screen", "window", "main-window"]
_PerInch: TypeAlias = Annotated[float, Meta(ge=LEAST_PER_INCH, le=MOST_PER_INCH)]
_Points: TypeAlias = Annotated[int, Meta(ge=-100_000, le=100_000)]


class WindowPlace(Struct, frozen=True):
    """Where a window was, in window points from the corner of its display."""

    display: str = ""
    """Empty for a window that has never been moved."""
    left: _Points = 0
    top: _Points = 0
    width: _Points = 0
    height: _Points = 0


class TableSettings(Struct, frozen=True):
    """The settings of the table screen."""

    display: str = ""
    """The display's number and size in window points, such as "2:3840x2160"."""
    mode: TableMode = "full-screen"
    window: WindowPlace = WindowPlace()
    """Of the movable window."""
    calibrations: dict[str, tuple[_PerInch, _PerInch]] = {}
    """For each display, its window points to an inch, across and down."""
    cell_mm: Annotated[float, Meta(ge=SMALLEST_CELL_MM, le=LARGEST_CELL_MM)] = MM_PER_INCH
    units: Literal["feet", "metres"] = "feet"
    flip_x: bool = False
    flip_y: bool = False
    quarter_turns: Annotated[int, Meta(ge=0, le=3)] = 0
    cell_names: bool = False
    grid_lines: bool = True
    players_move: bool = False
    """They may drag their own figures on it."""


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
    value_in: Measure = UNIT_VALUE


class EntrantSettings(Struct, frozen=True):
    """One side of a skirmish."""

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
    total_in: Measure = UNIT_VALUE


class Settings(Struct, frozen=True):
    """Every setting. A new one needs only a default. Raise `VERSION` if one changes meaning."""

    ui_scale: Annotated[float, Meta(ge=SMALLEST_UI_SCALE, le=LARGEST_UI_SCALE)] = 1.0
    """Multiplies the scale that the window's size gives."""
    last_folders: dict[str, str] = {}
    """Where the file browser last was, for each purpose."""
    table: TableSettings = TableSettings()
    role: Literal["unsaid", "gm", "player"] = "unsaid"
    """How "I am the GM" was last set. It only presets that box, and never opens a game itself."""
    drills_passed: tuple[str, ...] = ()
    animation_speed: Annotated[float, Meta(ge=0.1, le=100)] = 1.0
    practice: PracticeSettings = PracticeSettings()
    skirmish: SkirmishSettings = SkirmishSettings()
    left_off: str = ""
    """The saved battle that was last left unfinished, which the start screen offers."""
    left_off_at: float = 0
    """When it was last played, in seconds since 1970."""
    campaign_level: str = ""
    """The computer player for a campaign's enemies. Empty for the usual one."""
    party_together: bool = False
    """In free mode, dragging one of the party takes the rest along."""


class Stored(NamedTuple):
    """The settings file as it was read."""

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
    reader = _ValueReader(path)
    if reader.converted(keys.pop("version"), inspect.IntType(ge=0, le=9999), "version") > VERSION:
        raise NewerFormat(path, "it is from a newer release of Battlemat")
    keys = reader.converted(keys, inspect.type_info(Settings))
    try:
        return Stored(msgspec.convert(keys, Settings, strict=False), keys, reader.unknown)
    except ValueError as error:
        raise FileError(path, str(error).replace("$.", "")) from None


def _merged(old: object, new: object) -> object:
    """Keys that a later release added are carried along."""
    if isinstance(new, Struct):
        kept = old if isinstance(old, dict) else {}
        return kept | {k: _merged(kept.get(k), v) for k, v in structs.asdict(new).items()}
    return msgspec.to_builtins(new)


def _carried_over(before: Any, after: Any, latest: Any) -> Any:
    """The change from `before` to `after`, made to what another window may have changed since."""
    if before == after:
        return latest
    if isinstance(after, TableSettings):
        parts = zip(*map(structs.astuple, (before, after, latest)), strict=True)
        return TableSettings(*(_carried_over(*part) for part in parts))
    if isinstance(after, dict):
        kept = {key: value for key, value in latest.items() if key in after or key not in before}
        return kept | {k: v for k, v in after.items() if k not in before or before[k] != v}
    if isinstance(after, tuple):
        return tuple(_carried_over(*map(dict.fromkeys, (before, after, latest))))
    return after


class SettingsFile:
    """The settings in force. Loading never fails: `problem` says what went wrong, if anything."""

    def __init__(self) -> None:
        self.path = user_folder() / "settings.json"
        self.values = Settings()
        self.problem = ""
        self._unwritten: dict[str, Any] = {}
        """What each setting was before a change that the file has yet to get."""
        self._writable = True
        try:
            self._load()
        except FileError as error:
            self._writable = False
            self.problem = f"{error}. It is left as it is, and changes to settings are not kept."

    def change(self, **changes: Any) -> None:
        """Change settings, and save them among whatever else the file has come to hold.

        They hold until quitting even if this raises FileError.
        """
        self._unwritten = {key: getattr(self.values, key) for key in changes} | self._unwritten
        self.values = structs.replace(self.values, **changes)
        if self._writable:
            latest, keys, _ = self._read()
            self._write(keys, self._over(latest))
            self._unwritten = {}

    def latest(self) -> Settings:
        """With what another window has changed since this one read the file."""
        try:
            return self._over(read_settings(self.path, read_bytes(self.path, LARGEST_FILE)).values)
        except FileError:
            return self.values

    def _over(self, latest: Settings) -> Settings:
        changes = {key: getattr(self.values, key) for key in self._unwritten}
        for key, after in changes.items():
            if isinstance(after, TableSettings | dict | tuple):
                changes[key] = _carried_over(self._unwritten[key], after, getattr(latest, key))
        return structs.replace(latest, **changes)

    def _load(self) -> None:
        self.values, _, unknown = self._read()
        self.problem += "\n".join(f"{self.path}: {complaint}" for complaint in unknown[:5])

    def _read(self) -> Stored:
        """A damaged file is set aside, and the settings in force take its place."""
        if self.path.exists():
            content = read_bytes(self.path, LARGEST_FILE)
            try:
                return read_settings(self.path, content)
            except NewerFormat:
                raise
            except FileError as error:
                name = f"settings-damaged-{time.strftime('%Y%m%d-%H%M%S')}.json"
                write_atomically(self.path.with_name(name), content)
                self._write({}, self.values)
                self.problem = (
                    f"{error}\nThe usual settings are in use, and the file is kept as {name}."
                )
        return Stored(self.values, {}, [])

    def _write(self, keys: dict[str, Any], values: Settings) -> None:
        stored = _merged({"version": VERSION} | keys, values)
        make_folder(self.path.parent)
        # Unlike msgspec, json can write the name of a folder that is not in UTF-8.
        text = json.dumps(stored, indent=2, ensure_ascii=False) + "\n"
        write_atomically(self.path, text.encode(errors="backslashreplace"))


class _ValueReader:
    """Converts the hand-edited values of one JSON file to the types of a struct's fields."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.unknown: list[str] = []
        """A complaint for each key that no field has. The key itself is kept."""

    def converted(self, value: Any, kind: inspect.Type, place: str = "") -> Any:
        """Plain data, ready for `msgspec.convert`. Raises FileError."""
        if isinstance(kind, inspect.StructType) and isinstance(value, dict):
            return self._fields(value, {field.name: field.type for field in kind.fields}, place)
        try:
            return _plain(value, kind)
        except ValueError as error:
            raise FileError(self._path, f"{place} cannot be {quoted(value)}: {error}") from None

    def _fields(self, given: dict[str, Any], kinds: dict[str, inspect.Type], place: str) -> Any:
        fields = {}
        for typed, value in given.items():
            if (key := plain_key(typed)) in kinds:
                fields[key] = self.converted(value, kinds[key], f"{place}.{key}".lstrip("."))
            else:
                where = f" in {place}" if place else ""
                self.unknown.append(f"unknown key {quoted(typed)}{where}{did_you_mean(key, kinds)}")
                fields[typed] = value
        return fields


def _plain(value: Any, kind: inspect.Type) -> Any:
    match kind:
        case inspect.BoolType():
            return values.yes_or_no(value)
        case inspect.LiteralType() if isinstance(kind.values[0], str):
            return values.one_of(value, map(str, kind.values))
        case inspect.IntType() | inspect.FloatType() if kind.ge is not None and kind.le is not None:
            if isinstance(kind, inspect.IntType):
                return values.whole_number(value, kind.ge, kind.le)
            return values.number(value, kind.ge, kind.le)
    return value
