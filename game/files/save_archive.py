"""The zip round a saved battle: battle.json, and each picture once under its hash."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.map_paths import with_whole_paths, without_whole_paths
from game.files.maps.game_map import picture_key
from game.files.user_files import write_user_file

LARGEST_BATTLE = 100_000_000
LARGEST_PICTURES = 500_000_000

_PICTURES = "pictures/"
_UNIX = 3


class ArchiveKind(NamedTuple):
    """What a zip's JSON and the file itself are called, which differs for a campaign."""

    entry: str
    noun: str


_BATTLE = ArchiveKind("battle.json", "saved battle")


@dataclass
class Archive:
    """What the zip holds: the JSON, and the pictures by their names."""

    battle: bytes = b""
    pictures: dict[str, bytes] = field(default_factory=dict)

    def add(self, pictures: Mapping[str, bytes]) -> dict[str, str]:
        """Stores the pictures, and gives the name in the archive for each one's key."""
        names = {key: _name(content) for key, content in pictures.items()}
        self.pictures |= {names[key]: content for key, content in pictures.items()}
        return names

    def fetch(self, names: Mapping[str, str]) -> dict[str, bytes]:
        if missing := sorted(set(names.values()) - self.pictures.keys()):
            raise ValueError(f"{missing[0]!r} is missing")
        return {key: self.pictures[name] for key, name in names.items()}


def _name(content: bytes) -> str:
    return _PICTURES + picture_key(content)


def write_archive(
    path: Path, archive: Archive, kind: ArchiveKind = _BATTLE, *, keep: bool = True
) -> None:
    """`keep` is as for `write_user_file`."""
    _check_sizes(path, len(archive.battle), sum(map(len, archive.pictures.values())))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as file:
        text = without_whole_paths(archive.battle, path)
        file.writestr(_entry(kind.entry), text, zipfile.ZIP_DEFLATED)
        for name, content in sorted(archive.pictures.items()):
            file.writestr(_entry(name), content, zipfile.ZIP_STORED)
    write_user_file(path, buffer.getvalue(), keep=keep)


def _entry(name: str) -> zipfile.ZipInfo:
    """With no trace of the time or the system."""
    entry = zipfile.ZipInfo(name)
    entry.create_system = _UNIX
    entry.external_attr = 0o644 << 16
    return entry


def read_archive(path: Path, kind: ArchiveKind = _BATTLE) -> Archive:
    name, noun = kind
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as file:
            if name not in file.namelist():
                raise FileError(path, f"it is not a {noun}: there is no {name} in it")
            battle = file.getinfo(name)
            pictures = [entry for entry in file.infolist() if entry.filename.startswith(_PICTURES)]
            _check_sizes(path, battle.file_size, sum(entry.file_size for entry in pictures))
            _refuse_bomb(path, sum(entry.file_size for entry in pictures), pictures, 100)
            text = _read(file, battle)
            _refuse_bomb(path, text.count(b","), [battle], 20)
            text = with_whole_paths(text, path)
            return Archive(text, {e.filename: _read(file, e) for e in pictures})
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise FileError(path, f"it is not a {noun}, or it is damaged or cut short") from None


def _refuse_bomb(path: Path, amount: int, entries: list[zipfile.ZipInfo], a_byte: int) -> None:
    """`a_byte` is far more of it than a byte of any real file unpacks to."""
    if amount > 2_000_000 + a_byte * sum(entry.compress_size for entry in entries):
        raise FileError(path, "it unpacks to far more than a file of its size can hold")


def _read(file: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # Only with these methods, and a size given, does zipfile stop unpacking at the stated size.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with file.open(entry) as packed:
        return packed.read(entry.file_size + 1)


def _check_sizes(path: Path, battle: int, pictures: int) -> None:
    if battle > LARGEST_BATTLE:
        raise FileError(path, f"the battle is over the limit of {LARGEST_BATTLE // 10**6} MB")
    if pictures > LARGEST_PICTURES:
        raise FileError(path, f"its pictures are over the limit of {LARGEST_PICTURES // 10**6} MB")
