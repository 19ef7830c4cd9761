"""Listing, reading and writing whole files, with errors that a user can act on."""

import contextlib
import os
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from game.files.errors import FileError

R = TypeVar("R")

LARGEST_FILE = 600_000_000

_OPEN_FILES_ARE_LOCKED = sys.platform == "win32"
_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, *[0.2] * 8)
"""Seconds between tries: about two in all."""


def once_free(action: Callable[[], R]) -> R:
    """Opens, renames or deletes a file, after waiting briefly for other programs to let go of it.

    Virus scanners, the search index and OneDrive all open a file that has just changed, and
    Windows meanwhile refuses with the same error as for a file that is protected.
    """
    if not _OPEN_FILES_ARE_LOCKED:
        return action()
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            return action()
        time.sleep(pause)
    try:
        return action()
    except PermissionError as error:
        error.strerror = "another program has it open, or it is protected"
        raise


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """Those with these suffixes, if any are given. Nothing, if the folder cannot be listed."""
    try:
        files = sorted(path for path in folder.iterdir() if path.is_file() and path.name[0] != ".")
    except (OSError, ValueError):
        return []
    return [path for path in files if not suffixes or path.suffix.lower() in suffixes]


def changed_at(path: Path) -> float:
    """0 if there is no such file."""
    try:
        return path.stat().st_mtime
    except (OSError, ValueError):
        return 0


def read_bytes(path: Path, most: int = LARGEST_FILE) -> bytes:
    try:
        # Merely opening a pipe or a device can wait for ever.
        if not stat.S_ISREG((found := path.stat()).st_mode):
            kind = "a folder" if stat.S_ISDIR(found.st_mode) else "a device or a pipe"
            raise FileError(path, f"this is {kind}, not a file")
        with once_free(lambda: path.open("rb")) as file:
            if (size := os.fstat(file.fileno()).st_size) > most:
                raise FileError(path, f"it is over the limit of {most // 10**6} MB")
            return file.read(size)
    except FileNotFoundError:
        raise FileError(path, "there is no such file") from None
    except (OSError, ValueError) as error:
        raise FileError(path, f"it cannot be read ({cause_of(error)})") from None


def holds(path: Path, content: bytes) -> bool:
    try:
        return read_bytes(path, len(content)) == content
    except FileError:
        return False


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file whole or not at all, so that a crash or a full disk leaves the old one."""
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            flush_to_disk(file.fileno())
        # On Windows the only mode is read-only, and such a draft could not be cleared away.
        if os.name != "nt" and path.is_file():
            shutil.copymode(path, draft)
        once_free(lambda: draft.replace(path))
        _flush_folder(path.parent)
    except (OSError, ValueError) as error:
        raise FileError(path, f"it cannot be written ({cause_of(error)})") from None
    finally:
        with contextlib.suppress(OSError, ValueError):
            once_free(draft.unlink)


def write_beside_others(path: Path, content: bytes) -> Path:
    """Under a numbered name if need be, so that no file is replaced or written twice."""
    names = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
    free = next(p for p in names if not os.path.lexists(p) or holds(p, content))
    if not os.path.lexists(free):
        write_atomically(free, content)
    return free


def flush_to_disk(descriptor: int) -> None:
    """Waits until a power cut could no longer lose what was written."""
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's own cache. Network drives refuse this stronger call.
        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    os.fsync(descriptor)


def _flush_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut too. Windows cannot open a folder, and need not."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def delete(path: Path) -> None:
    try:
        once_free(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise FileError(path, f"it cannot be deleted ({cause_of(error)})") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path, f"this folder cannot be made ({cause_of(error)})") from None


def cause_of(error: BaseException) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
