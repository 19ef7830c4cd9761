"""Brings the JSON of a save, an autosave or a campaign up to the present format."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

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


def _from_format_1(text: bytes) -> bytes:
    """`latest` is null in an autosave."""
    stored = msgspec.json.decode(text, type=dict[str, Any])
    records = stored["records"] = msgspec.convert(stored.get("records"), list[dict[str, Any]])
    for record in records:
        record["edition"] = 1
        events = msgspec.convert(record.get("events"), list[dict[str, Any]])
        record["events"] = [each for event in events for each in _with_rest(event)]
    return msgspec.json.encode(stored)


def _with_rest(event: dict[str, Any]) -> list[dict[str, Any]]:
    """In format 1 the end of a fight brings back every power."""
    return [event, {"type": "Rested"}] if event.get("type") == "FightStopped" else [event]


MIGRATIONS: dict[int, Callable[[bytes], bytes]] = {1: _from_format_1}
"""Entry n rewrites format n to n + 1, and raises ValueError or MsgspecError if it is damaged."""


@contextmanager
def reporting_damage(path: Path, noun: str) -> Iterator[None]:
    """Raises any fault in decoding or checking a stored document as a FileError."""
    try:
        yield
    except (ValueError, ZeroDivisionError, RecursionError, msgspec.MsgspecError) as error:
        raise FileError(path, f"this {noun} is damaged: {error}") from None
