"""The powers that were written in the window, kept so that they can be offered again.

No file names one: each figure has its own copy, which no change here can touch.
"""

from pathlib import Path

from game.battle.model.powers import Power
from game.files.disk import make_folder, read_bytes
from game.files.folders import user_folder
from game.files.toml.rewriting import Keys, keys_in, rewritten, rows_in
from game.files.toml.tables import FORMAT
from game.files.toml.values import folded
from game.files.units.powers import Powers, power_keys, read_powers_file
from game.files.user_files import write_user_file


def _path() -> Path:
    return user_folder() / "written-powers.toml"


def written_powers() -> Powers:
    """Raises FileError."""
    return read_powers_file(_path()) if _path().exists() else {}


def keep_power(power: Power) -> None:
    """In place of any of its name. Raises FileError, and then writes nothing."""
    _rewrite(folded(power.name), [power_keys(power)])


def forget_power(name: str) -> None:
    """Raises FileError."""
    _rewrite(folded(name), [])


def _rewrite(key: str, new: list[Keys]) -> None:
    path, names = _path(), list(written_powers())
    content = read_bytes(path) if path.exists() else b""
    keys = keys_in(path, content) or {"format": FORMAT}
    kept = [(n, row) for n, row in enumerate(rows_in(keys, "power")) if names[n] != key]
    keys["power"] = [*new, *(row for _, row in kept)]
    sources = {"power": [*[None] * len(new), *(n for n, _ in kept)]}
    make_folder(path.parent)
    write_user_file(path, rewritten(path, content, keys, sources), keep=key in names)
