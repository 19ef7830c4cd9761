"""Where the bundled data and the user's own files are."""

import os
from functools import cache
from pathlib import Path
from typing import Literal

import platformdirs

from game.files.errors import FileError

_PACKAGE = Path(__file__).resolve().parent.parent


@cache
def bundled(folder: Literal["assets", "maps"]) -> Path:
    """A folder that ships with the game: inside the installed package, or in a checkout."""
    installed = _PACKAGE / "data" / folder
    # In a macOS application it is a link.
    return installed.resolve() if installed.is_dir() else _PACKAGE.parent / folder


def is_bundled(path: Path) -> bool:
    return any(path.resolve().is_relative_to(bundled(each)) for each in ("maps", "assets"))


def name_among_maps(path: Path) -> str | None:
    """What a bundled map or scenario is called, such as "cave" or "last-ember/undercroft"."""
    if not path.is_relative_to(bundled("maps")):
        return None
    return path.relative_to(bundled("maps")).with_suffix("").as_posix()


def refuse_bundled(path: Path) -> None:
    if is_bundled(path):
        raise FileError(path, "that folder is Battlemat's own: choose another")


def user_folder() -> Path:
    """Where settings, saves and the user's maps go. `BATTLEMAT_HOME` moves it."""
    chosen = os.environ.get("BATTLEMAT_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("Battlemat", appauthor=False)
