"""A journal on disk: lines of checksummed JSON, each a change to what the lines before it hold."""

import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Raw, Struct

from game.battle.model.state import State
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.maps.game_map import picture_key
from game.files.migrations import need_format
from game.files.save_archive import Archive

JOURNAL_SUFFIX = ".journal"
FORMAT = 2
PICTURE_NAME = "pictures/[0-9a-f]{32}"

_HEADING = re.compile(rb"[0-9a-f]{8} Battlemat journal (\d{1,9})")
_Names: TypeAlias = dict[str, Annotated[str, Meta(pattern=rf"^{PICTURE_NAME}\Z")]]


FINISHED = "Finished"


def stage_of(state: State) -> str:
    between = "Exploring" if state.computer_gm else "Before initiative"
    stage = f"Round {state.round}" if state.round else between
    return FINISHED if state.outcome else stage


class About(Struct, frozen=True, omit_defaults=True):
    """What a list shows of an autosave, and where its work belongs."""

    name: str
    detail: str = ""
    file: str = ""
    """The save, campaign, scenario or band that it was opened from or saved to."""
    builds_on: str = ""
    """For a campaign, the hash of the battle in its file, of which this is the continuation.

    For a deployment, the name of the autosave of its skirmish's set-up.
    """
    as_read: str = ""
    """For a battle, the fingerprint of `file` when it was last read or written."""
    is_saved: bool = False
    """For a battle, nothing has happened since then."""


class Entry(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One line of a journal: a change to its document."""

    about: About | None = None
    values: dict[str, Raw] = {}
    """Each replaces the document's key of that name."""
    pictures: dict[str, _Names] = {}
    """Likewise, for the keys that list pictures."""
    added: dict[str, list[Raw]] = {}
    """Each goes on the end of the document's list of that name."""
    kept: Annotated[int, Meta(ge=0)] | None = None
    """How many of the document's records stay, for `records` to follow."""
    records: list[Raw] = []

    def absorb(self, later: "Entry") -> None:
        self.about = later.about or self.about
        self.values |= later.values
        self.pictures |= later.pictures
        for key, items in later.added.items():
            so_far = msgspec.json.decode(self.values.get(key, b"[]"), type=list[Raw])
            self.values[key] = Raw(msgspec.json.encode(so_far + items))
        if later.kept is not None:
            self.kept = 0
            self.records[later.kept :] = later.records


def line(text: bytes, before: int) -> tuple[bytes, int]:
    """With its checksum, which runs on from the one before so that a lost line shows too."""
    checksum = zlib.crc32(text, before)
    return b"%08x %b\n" % (checksum, text), checksum


def opening(whole: Entry) -> tuple[bytes, int]:
    """A journal that holds just this, and its last checksum."""
    heading, checksum = line(b"Battlemat journal %d" % FORMAT, 0)
    first, checksum = line(msgspec.json.encode(whole), checksum)
    return heading + first, checksum


@dataclass
class Contents:
    """All that a journal's sound entries add up to."""

    path: Path
    about: About
    whole: Entry
    warnings: list[str] = field(default_factory=list)
    is_cut: bool = False
    """Something came after the sound entries."""

    def files(self) -> list[Path]:
        """Those that saving its work would replace."""
        map_file = msgspec.json.decode(self.whole.values.get("map_file", b'""'))
        return [Path(str(name)) for name in (self.about.file, map_file) if name]

    def archive(self, **more: object) -> Archive:
        """The document with its pictures. Any that are lost are left out, with a warning."""
        names = {name for group in self.whole.pictures.values() for name in group.values()}
        found = {name: content for name in names if (content := self._picture(name))}
        if lost := len(names) - len(found):
            count = "A picture is" if lost == 1 else f"{lost} pictures are"
            self.warnings.append(f"{count} missing from the autosave. Everything else is there.")
        groups = {
            key: {key: name for key, name in group.items() if name in found}
            for key, group in self.whole.pictures.items()
        }
        return Archive(msgspec.json.encode({**self.whole.values, **groups, **more}), found)

    def _picture(self, name: str) -> bytes | None:
        try:
            content = read_bytes(self.path.parent / name)
        except FileError:
            return None
        return content if name.endswith(picture_key(content)) else None


def read_journal(path: Path) -> Contents:
    """Stops at the first damage, with a warning. Raises FileError if nothing comes before it."""
    *lines, tail = read_bytes(path).split(b"\n")
    whole, sound, checksum = Entry(), 0, 0
    for number, stored in enumerate(lines):
        expected, checksum = line(stored[9:], checksum)
        if stored != expected[:-1] or not _take(path, whole, number, stored):
            break
        sound += 1
    if whole.about is None:
        raise FileError(path, "this autosave is damaged from its start")
    contents = Contents(path, whole.about, whole, is_cut=sound < len(lines) or bool(tail))
    if lost := len(lines) - sound:
        changes = "change is" if lost + bool(tail) == 1 else f"{lost + bool(tail)} changes are"
        contents.warnings.append(
            f"The autosave is damaged, so this is what came before the damage. "
            f"The last {changes} lost."
        )
    elif tail:
        contents.warnings.append(
            "The autosave was cut short as it wrote its last change, so this is the moment before."
        )
    return contents


def _take(path: Path, whole: Entry, number: int, stored: bytes) -> bool:
    if number == 0:
        if heading := _HEADING.fullmatch(stored):
            need_format(path, int(heading[1]), FORMAT)
        return heading is not None
    try:
        whole.absorb(msgspec.json.decode(stored[9:], type=Entry))
    except (ValueError, RecursionError, msgspec.MsgspecError):
        return False
    return True
