"""Writing a file that is the user's own: whatever it replaces is kept, and can be got back."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path

from game.files.disk import make_folder, read_bytes, write_atomically
from game.files.errors import FileError
from game.files.folders import user_folder


def fingerprint(path: Path) -> str | None:
    """Stands for what the file holds now. None if there is no file to read."""
    try:
        return hashlib.sha256(read_bytes(path)).hexdigest()
    except FileError:
        return None


def has_changed(path: Path, as_read: str | None) -> bool:
    """Whether it holds something other than it did. A file that is gone has nothing to lose."""
    return fingerprint(path) not in (as_read, None)


def versions_folder() -> Path:
    return user_folder() / "earlier versions"


def write_user_file(path: Path, content: bytes) -> None:
    """Leaves a file that already holds this untouched. Raises FileError."""
    if path.is_file():
        old = read_bytes(path)
        if old == content:
            return
        _keep(path, old)
    write_atomically(path, content)


def _keep(path: Path, content: bytes) -> None:
    folder = versions_folder() / f"{datetime.now(UTC):%Y-%m-%d %H.%M.%S.%f}"
    make_folder(folder)
    write_atomically(folder / path.name, content)
