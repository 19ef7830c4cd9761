"""The player's record on disk: a line of JSON for each entry, only ever added to.

So two windows cannot overwrite each other, and damage costs only the lines that it touches.
"""

import os
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.files.disk import cause_of, flush_to_disk, make_folder, once_free, read_bytes
from game.files.errors import FileError
from game.files.folders import user_folder
from game.util.words import counted
from game.warbands.record import Fight, PlayerRecord, Run

FORMAT = 1
_LARGEST_FILE = 100_000_000


class _Line(msgspec.Struct):
    format: int
    entry: msgspec.Raw


class Reading(NamedTuple):
    record: PlayerRecord
    problem: str
    """What had to be left out, if anything."""


def record_path() -> Path:
    return user_folder() / "record.jsonl"


def read_record() -> Reading:
    """All of it that can be read."""
    path = record_path()
    try:
        content = read_bytes(path, _LARGEST_FILE) if os.path.lexists(path) else b""
    except FileError as error:
        return Reading(PlayerRecord(), str(error))
    entries: list[Fight | Run] = []
    damaged = newer = 0
    for text in filter(bytes.strip, content.splitlines()):
        try:
            line = msgspec.json.decode(text, type=_Line)
            if line.format > FORMAT:
                newer += 1
            else:
                entries.append(msgspec.json.decode(line.entry, type=Fight | Run))
        except (ValueError, RecursionError, msgspec.MsgspecError):
            damaged += 1
    parts = [counted(damaged, "damaged line")] * bool(damaged)
    parts += [f"{counted(newer, 'line')} from a later Battlemat"] * bool(newer)
    problem = f"Left out of {path.name}: {' and '.join(parts)}." if parts else ""
    return Reading(PlayerRecord(entries), problem)


def add_to_record(entry: Fight | Run) -> None:
    """Raises FileError."""
    path = record_path()
    make_folder(path.parent)
    if path.exists() and not path.is_file():
        raise FileError(path, "it is not a file")
    try:
        # The line break comes first, to part it from any line that a power cut left unfinished.
        line = b"\n" + msgspec.json.encode({"format": FORMAT, "entry": entry})
        with once_free(lambda: path.open("ab")) as file:
            file.write(line)
            file.flush()
            flush_to_disk(file.fileno())
    except (OSError, ValueError) as error:
        raise FileError(path, f"it cannot be written ({cause_of(error)})") from None
