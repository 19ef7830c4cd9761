"""Writes and deletes the user's own files, and keeps what was there as an earlier version.

Each version is a folder with the file in it, and a note of where it came from. A zip is cut into
pieces, and a piece that another version has, such as a map's picture, is a hard link to that one.
"""

import contextlib
import hashlib
import io
import json
import os
import secrets
import shutil
import time
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec

from game.files.disk import (
    cause_of,
    changed_at,
    delete,
    holds,
    make_folder,
    read_bytes,
    write_atomically,
)
from game.files.errors import FileError
from game.files.folders import user_folder

DAYS_KEPT = 30
"""For what the user has chosen to throw away. Nothing that is younger is cleared out."""
VERSIONS_KEPT = 20
"""Of each file, however old. Every version of a battle or a campaign is kept, being unique play."""

_NOTE = ".version.json"
_PLAY = (".battle", ".campaign")


class _Note(msgspec.Struct):
    origin: str
    saved_at: float
    deleted: bool
    pieces: list[str]
    checksum: str


class Version(NamedTuple):
    """One earlier version of a file."""

    folder: Path
    note: _Note
    changed_at: float
    """When it was replaced or deleted."""

    @property
    def origin(self) -> Path:
        return Path(self.note.origin)

    def content(self) -> bytes:
        """Raises FileError."""
        content = b"".join(read_bytes(self.folder / Path(name).name) for name in self.note.pieces)
        if _hash(content) != self.note.checksum:
            raise FileError(self.origin, "this earlier version of it is damaged")
        return content

    def delete(self) -> None:
        """Raises FileError."""
        try:
            shutil.rmtree(self.folder)
        except FileNotFoundError:
            pass
        except OSError as error:
            raise FileError(self.folder, f"it cannot be deleted ({cause_of(error)})") from None


def versions_folder() -> Path:
    return user_folder() / "earlier versions"


def has_expired(moment: float) -> bool:
    return time.time() - moment > DAYS_KEPT * 24 * 3600


def all_versions() -> list[Version]:
    """The latest first."""
    found = []
    for path in sorted(versions_folder().glob(f"*/{_NOTE}"), reverse=True):
        # One that cannot be read is left alone, for its file may still be of use.
        with contextlib.suppress(FileError, ValueError):
            note = msgspec.convert(json.loads(read_bytes(path)), _Note)
            found.append(Version(path.parent, note, changed_at(path)))
    return found


def keep_version(path: Path, content: bytes, *, deleted: bool = False) -> Version:
    """Raises FileError, and then the file must not be replaced."""
    name = f"{datetime.now(UTC):%Y-%m-%d %H.%M.%S.%f} {secrets.token_hex(2)}"
    folder, pieces, older = versions_folder() / name, _cut(content), all_versions()
    names = [path.name] if len(pieces) == 1 else list(map(_hash, pieces))
    origin = os.path.abspath(path)  # noqa: PTH100 (Path's leaves ".." in)
    note = _Note(origin, changed_at(path), deleted, names, _hash(content))
    try:
        make_folder(folder)
        for name, piece in zip(names, pieces, strict=True):
            _store(folder / name, piece, older if len(pieces) > 1 else [])
        # Unlike msgspec, json can write a name that is not in UTF-8.
        write_atomically(folder / _NOTE, json.dumps(msgspec.to_builtins(note)).encode())
    except FileError as error:
        shutil.rmtree(folder, ignore_errors=True)
        cause, deed = cause_of(error.__context__ or error), "deleted" if deleted else "written"
        problem = f"it cannot be {deed} ({cause}, in keeping a copy of it in {folder.parent})"
        raise FileError(path, problem) from None
    _clear_out(older)
    return Version(folder, note, changed_at(folder / _NOTE))


def _cut(content: bytes) -> list[bytes]:
    """Before each of a zip's entries, and near the end of the last."""
    try:
        entries = zipfile.ZipFile(io.BytesIO(content)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        entries = []
    cuts = [entry.header_offset for entry in entries]
    cuts += [entry.header_offset + entry.compress_size for entry in entries[-1:]]
    inside = sorted({cut for cut in cuts if 0 < cut < len(content)})
    return [content[start:end] for start, end in pairwise([0, *inside, len(content)])]


def _store(path: Path, piece: bytes, older: list[Version]) -> None:
    twin = next((each.folder / path.name for each in older if path.name in each.note.pieces), None)
    if twin and holds(twin, piece):
        with contextlib.suppress(OSError):  # Some disks have no links.
            path.hardlink_to(twin)
            return
    write_atomically(path, piece)


def _clear_out(versions: list[Version]) -> None:
    later: Counter[str] = Counter()
    for version in versions:
        later[version.note.origin] += 1
        is_play = version.origin.suffix.lower() in _PLAY
        is_surplus = later[version.note.origin] >= VERSIONS_KEPT and not is_play
        if has_expired(version.changed_at) and (version.note.deleted or is_surplus):
            with contextlib.suppress(FileError):
                version.delete()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def fingerprint(path: Path) -> str | None:
    """Stands for what the file holds now. None if there is no file to read."""
    try:
        return hashlib.sha256(read_bytes(path)).hexdigest()
    except FileError:
        return None


def has_changed(path: Path, as_read: str | None) -> bool:
    """Whether it holds something other than it did. A file that is gone has nothing to lose."""
    return fingerprint(path) not in (as_read, None)


def write_user_file(path: Path, content: bytes, *, keep: bool = True) -> None:
    """Leaves a file that already holds this untouched. Raises FileError.

    `keep` is False only when the new content holds everything that the old did.
    """
    if not holds(path, content):
        with _keeping(path, deleted=False) if keep else nullcontext():
            write_atomically(path, content)


def delete_user_file(path: Path) -> None:
    """Raises FileError."""
    with _keeping(path, deleted=True):
        delete(path)


@contextmanager
def _keeping(path: Path, *, deleted: bool) -> Iterator[None]:
    is_there = os.path.isfile(path)  # noqa: PTH113 (Path's raises on a forbidden name)
    version = keep_version(path, read_bytes(path), deleted=deleted) if is_there else None
    try:
        yield
    except FileError:
        if version:
            version.delete()  # The file itself is still there.
        raise
