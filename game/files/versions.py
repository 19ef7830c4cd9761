"""Brings the JSON of a save or a campaign up to the present format."""

from collections.abc import Callable, Mapping
from pathlib import Path

import msgspec

from game.files.errors import FileError, NewerFormat
from game.rules.rule_sets import RULE_SETS


class _Version(msgspec.Struct):
    format: int


def migrated(
    path: Path, text: bytes, newest: int, migrations: Mapping[int, Callable[[bytes], bytes]]
) -> bytes:
    """Raises FileError for a newer format, and ValueError for one that never was."""
    version = msgspec.json.decode(text, type=_Version).format
    need_format(path, version, newest)
    if version < 1:
        raise ValueError(f"there is no format {version}")
    for older in range(version, newest):
        text = migrations[older](text)
    return text


def need_format(path: Path, version: int, newest: int) -> None:
    if version > newest:
        problem = f"it is saved in format {version}, and this Battlemat reads up to format {newest}"
        raise NewerFormat(path, f"{problem}: update Battlemat to open it")


def need_rule_set(path: Path, rules: str) -> None:
    if rules not in RULE_SETS:
        raise FileError(path, f"it is played under the rules {rules!r}, which this Battlemat lacks")
