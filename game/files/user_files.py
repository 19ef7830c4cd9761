"""Writing or deleting a file that is the user's own: what was there is kept, to be got back."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from game.files.disk import delete, holds, read_bytes, write_atomically
from game.files.earlier_versions import keep_version
from game.files.errors import FileError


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
