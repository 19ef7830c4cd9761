"""The user's settings: one JSON file in the user folder."""

import time
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct, structs

from game.files.disk import make_folder, read_bytes, write_atomically
from game.files.errors import FileError
from game.files.folders import user_folder

VERSION = 1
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


class Settings(Struct, frozen=True):
    """A new setting needs only a default. Raise `VERSION` when an old one changes its meaning."""

    ui_scale: Annotated[float, Meta(ge=SMALLEST_UI_SCALE, le=LARGEST_UI_SCALE)] = 1.0
    """Multiplies the scale that the window's size gives."""
    last_folders: dict[str, str] = {}
    """Where the file browser last was, for each purpose."""
    table: TableSettings = TableSettings()


class _Header(Struct):
    version: int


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
            # Keys that a later release added are carried along.
            stored = {**self._stored, "version": VERSION, **msgspec.to_builtins(self.values)}
            make_folder(self.path.parent)
            write_atomically(self.path, msgspec.json.format(msgspec.json.encode(stored)) + b"\n")

    def _load(self) -> None:
        if not self.path.exists():
            return
        content = read_bytes(self.path)
        try:
            stored = msgspec.json.decode(content, type=dict[str, Any])
            if msgspec.convert(stored, _Header).version > VERSION:
                raise FileError(self.path, "it is from a newer release of Battlemat")
            self.values = msgspec.convert(stored, Settings)
            self._stored = stored
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            copy = self._set_aside(content)
            self.problem = (
                f"{self.path} is damaged ({error}). "
                f"The usual settings are in use, and the file is kept as {copy.name}."
            )

    def _set_aside(self, content: bytes) -> Path:
        copy = self.path.with_name(f"settings-damaged-{time.strftime('%Y%m%d-%H%M%S')}.json")
        write_atomically(copy, content)
        self.change()
        return copy
