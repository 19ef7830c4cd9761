"""TOML as people type it, and what to tell them when it is not TOML at all."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from game.files.decoding import text_of
from game.files.disk import read_bytes
from game.files.errors import FileError, quoted

LARGEST_FILE = 4_000_000
MOST_VALUES = 200_000
DEEPEST = 20

QUOTED_OR_COMMENT = (
    r'"""(?:[^"\\]++|\\[\s\S]?|"(?!""))*+"{0,5}|'
    r"'''(?:[^']++|'(?!''))*+'{0,5}|"
    r'"(?:[^"\\\n]++|\\.?)*+"?|'
    r"'[^'\n]*+'?|"
    r"#.*"
)
_HEADINGS_AND_SWITCHES = re.compile(
    rf"{QUOTED_OR_COMMENT}|(^[ \t]*+\[[\w. \t\[-]++\]|\b(?i:true|false)\b)", re.MULTILINE
)
_BARE_WORDS = re.compile(rf"{QUOTED_OR_COMMENT}|(\w+)")
_UNQUOTED = re.compile(r"""=\s*+(?!["'\[{]|(?i:true|false|[+-]?[0-9.]++)\s*+(?:[,}#]|$))""")

_MENDS = {
    r"=\s*+[“”„‘’]": 'use straight quotes (") in place of curly ones',
    r"^```": "take out the ``` lines",
    r"^(//|;|--)": "start a comment with #",
    r"\0": "save the file again with UTF-8 as its encoding",
    r"\\": "write / in place of \\",
    r"^[\w -]++:": "write = in place of :",
    r"^\w++ ++\w[\w ]*+=|^\[++\w++ ++\w": "write _ in place of a space in a key",
    r"=$": "write a value after the =",
    _UNQUOTED.pattern: 'put anything but a number, true or false in quotes, such as "1d8+2"',
}
_PLAINER = {
    "overwrite|twice|immutable": "this is given twice; is a [[figure]] line missing above it?",
    "Unclosed array": "is a comma or a ] missing here, or on the line above?",
    "Unclosed inline": "is a comma or a } missing? A { table } must be all on one line",
    "Illegal character '.n'|Unterminated string": "a closing quote is missing",
}


def _text(path: Path, content: bytes) -> str:
    """Raises FileError, also for text that would take too long to parse."""
    text = _with_plain_spaces(text_of(path, content))
    if sum(map(text.count, "=,[")) > MOST_VALUES:
        raise FileError(path, f"it holds over {MOST_VALUES:,} values, which is the most")
    # A dotted key takes tomllib the square of its length.
    for number, line in enumerate(_BARE_WORDS.sub(_line_ends, text).split("\n"), 1):
        if any(part.count(".") > DEEPEST for part in re.split("[=,]", line) if "." in part):
            raise FileError(path, f"it is nested more than {DEEPEST} deep", f"line {number}")
    return text


def _line_ends(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _with_plain_spaces(text: str) -> str:
    """Text pasted from a web page has no-break spaces, which TOML does not count as spaces."""
    return text.replace("\N{NO-BREAK SPACE}", " ").replace("\ufeff", "")


def strict_toml(text: str) -> str:
    """The same lines, as a TOML parser must have them.

    >>> strict_toml("[Side] Surprised = TRUE # True")
    '[side] Surprised = true # True'
    """
    return _HEADINGS_AND_SWITCHES.sub(_lowered, _with_plain_spaces(text))


def _lowered(match: re.Match[str]) -> str:
    return match[0].lower() if match[1] else match[0]


def read_toml(path: Path) -> dict[str, Any]:
    """Raises FileError. What it gives is shared, so it must not be changed."""
    return parse_toml(path, read_bytes(path, LARGEST_FILE))


def parse_toml(path: Path, content: bytes) -> dict[str, Any]:
    """As `read_toml`, for what the file held when it was read."""
    source = _text(path, content)
    try:
        raw = _parsed(source)
    except ValueError as error:
        raise _not_toml(path, source, error) from None
    except RecursionError:
        raw = None
    if raw is None or _is_too_deep(raw):
        raise FileError(path, f"it is nested more than {DEEPEST} deep")
    return raw


def _is_too_deep(raw: dict[str, Any]) -> bool:
    level: list[Any] = [raw]
    for _ in range(DEEPEST + 1):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    return bool(level)


@lru_cache(maxsize=1)
def _parsed(source: str) -> dict[str, Any]:
    """A file is read several times over while its kind is worked out."""
    return tomllib.loads(strict_toml(source))


def _not_toml(path: Path, source: str, error: Exception) -> FileError:
    match = re.fullmatch(r"(?s)(.*) \(at (?:line (\d+), column \d+|end of document)\)", str(error))
    if not match:
        return FileError(path, "it is not TOML that can be read")
    lines = source.rstrip().split("\n")
    number = min(int(match[2] or len(lines)), len(lines))
    line, cause = lines[number - 1].strip(), match[1]
    by_line = [mend for sign, mend in _MENDS.items() if re.search(sign, line)]
    by_cause = [mend for sign, mend in _PLAINER.items() if re.search(sign, cause)]
    mends = by_cause + by_line if "twice" in "".join(by_cause) else by_line + by_cause
    if lone := re.fullmatch(r"(?i)\[\s*(figure|side|power|battle)\s*\]", line):
        mends = [f"write [[{lone[1].lower()}]], with two brackets"]
    mend = mends[0] if mends else cause[0].lower() + cause[1:]
    return FileError(path, f"cannot read {quoted(line)}: {mend}", f"line {number}")
