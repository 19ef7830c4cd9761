"""JSON that another program or a person wrote."""

import json
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.files.decoding import text_of
from game.files.errors import FileError

T = TypeVar("T")

MOST_NUMBERS = 10_000_000
MOST_PARTS = 1_500_000
"""Brackets and quotation marks, each of which stands for some dozens of bytes once parsed."""

_MENDS = {
    "empty": "it is empty",
    "`": "take out the ``` lines",
    **dict.fromkeys("/#", "JSON cannot have comments"),
    **dict.fromkeys("'“”", 'use straight double quotes (")'),
}
_WORD = re.compile("true|false|null", re.IGNORECASE)
_STRING_OR_WORD = re.compile(rf'("(?:[^"\\]++|\\.)*+"?)|{_WORD.pattern}', re.IGNORECASE)


def parse_json(path: Path, content: bytes) -> Any:
    """With its keys in small letters, but for those that name a user's own properties."""
    if content.count(b",") > MOST_NUMBERS or sum(map(content.count, b'[{"')) > MOST_PARTS:
        raise FileError(path, "it holds too many values to be opened")
    try:
        return _with_plain_keys(_loaded(text_of(path, content)))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FileError(path, f"it is not sound JSON ({_cause(error)})", place) from None
    except ValueError as error:
        raise FileError(path, f"it is not sound JSON ({error})") from None
    except RecursionError:
        raise FileError(path, "it is nested too deeply") from None


def converted(path: Path, document: Any, kind: type[T], called: str) -> T:
    """What was parsed, as `kind`. Raises FileError, which says what it is `called`."""
    try:
        return msgspec.convert(document, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at ")
        raise FileError(
            path, f"it is not a sound {called} ({problem})", place.strip("`$.")
        ) from None
    except UnicodeEncodeError:
        raise FileError(path, f"it is not a sound {called} (it holds half a character)") from None


def _loaded(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if not _WORD.match(text, error.pos):
            raise
    return json.loads(_STRING_OR_WORD.sub(lambda found: found[1] or found[0].lower(), text))


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 1]
    if (before.endswith(",") and after in ("}", "]")) or "trailing comma" in error.msg:
        return "take out the comma after the last item"
    return _MENDS.get(after if before or after else "empty", error.msg.lower())


def _with_plain_keys(value: Any) -> Any:
    if isinstance(value, list) and value and isinstance(value[0], dict | list):
        return list(map(_with_plain_keys, value))
    if not isinstance(value, dict):
        return value
    plain = {}
    for typed, item in value.items():
        key = typed.strip().lower()
        is_users = key in ("properties", "value", "last_folders") and isinstance(item, dict)
        plain[key] = item if is_users else _with_plain_keys(item)
    return plain
