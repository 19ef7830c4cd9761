"""Reading and writing whole files, with errors that a user can act on."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path

from game.files.errors import FileError


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise FileError(path, "there is no such file") from None
    except (OSError, ValueError) as error:
        raise FileError(path, f"it cannot be read ({_cause(error)})") from None


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file whole or not at all, so that a crash or a full disk leaves the old one."""
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    except (OSError, ValueError) as error:
        raise FileError(path, f"it cannot be written ({_cause(error)})") from None
    finally:
        with contextlib.suppress(OSError, ValueError):
            draft.unlink()


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path, f"this folder cannot be made ({_cause(error)})") from None


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
