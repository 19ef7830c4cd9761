"""TOML tables that know where they are, so that every mistake names its file and place."""

import io
import re
import tomllib
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from game.files.disk import read_bytes
from game.files.errors import FileError, did_you_mean
from game.files.scenarios import values

T = TypeVar("T")

FORMAT = 1
LARGEST_FILE = 4_000_000

_UNQUOTED = re.compile(r"""=\s*(?![\s"'\[{]|(?:true|false|[+-]?[0-9.]+)\s*(?:[,}#]|$))""")


class Table:
    """Its keys are matched in any letter case, and one that is not `known` is an error."""

    def __init__(self, path: Path, place: str, raw: dict[str, Any], known: Collection[str]) -> None:
        self.path = path
        self.place = place
        self.raw: dict[str, Any] = {}
        for typed, value in raw.items():
            key = plain_key(typed)
            if key not in known:
                where = f" in {place}" if place else ""
                mend = did_you_mean(key, known) or f": the keys here are {', '.join(known)}"
                raise FileError(path, f"unknown key {quoted(typed)}{where}{mend}")
            if key in self.raw:
                raise self.error(f"'{key}' is given twice")
            self.raw[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self.raw

    def error(self, problem: str) -> FileError:
        return FileError(self.path, problem, self.place)

    def bad_value(self, key: str, mend: str) -> FileError:
        return self.error(f"{key} cannot be {quoted(self.raw[key])}: {mend}")

    def need(self, key: str, parse: Callable[[Any], T]) -> T:
        if key not in self.raw:
            raise self.error(f"'{key}' is missing")
        try:
            return parse(self.raw[key])
        except ValueError as error:
            raise self.bad_value(key, str(error)) from None

    def get(self, key: str, parse: Callable[[Any], T], default: T) -> T:
        return self.need(key, parse) if key in self.raw else default

    def table(self, key: str, known: Collection[str]) -> "Table":
        raw = self.raw.get(key, {})
        if not isinstance(raw, dict):
            raise self.bad_value(key, f"write a table, such as {{ {next(iter(known))} = ... }}")
        return Table(self.path, self._within(key), raw, known)

    def tables(self, key: str, each: str, known: Collection[str]) -> list["Table"]:
        raw = self.raw.get(key, [])
        rows = raw if isinstance(raw, list) else [raw]
        if not all(isinstance(row, dict) for row in rows):
            raise self.bad_value(key, f"write each {each} as a table, such as {{ name = ... }}")
        return [
            Table(self.path, self._within(f"{each} {number}"), row, known)
            for number, row in enumerate(rows, 1)
        ]

    def _within(self, part: str) -> str:
        return f"{self.place}, {part}" if self.place else part


def plain_key(typed: str) -> str:
    return values.folded(typed).replace("-", "_")


def quoted(value: object) -> str:
    shown = str(value).lower() if isinstance(value, bool) else repr(value)
    return shown if len(shown) <= 80 else f"{shown[:77]}..."


def listed(value: object) -> list[object]:
    """A TOML array's items, or those of text with commas."""
    if isinstance(value, list):
        return list(value)
    return [part for part in str(value).split(",") if part.strip()]


def read_text(path: Path) -> str:
    content = read_bytes(path)
    if len(content) > LARGEST_FILE:
        raise FileError(path, f"it is over {LARGEST_FILE // 10**6} MB, too big for a scenario")
    try:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        problem = "this is not UTF-8 text: save the file again with UTF-8 as its encoding"
        raise FileError(path, problem, f"line {line}") from None
    # Text pasted from a web page has no-break spaces, which TOML does not count as spaces.
    return text.replace("\N{NO-BREAK SPACE}", " ")


def read_table(path: Path, known: Collection[str]) -> Table:
    """A whole file. Its format is checked first, since a newer one may have other keys."""
    source = read_text(path)
    try:
        raw = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        raise _not_toml(path, source, error) from None
    version = Table(path, "", {k: v for k, v in raw.items() if plain_key(k) == "format"}, known)
    number = version.get("format", lambda value: values.whole_number(value, 1, 9999), FORMAT)
    if number > FORMAT:
        problem = f"it is in format {number}, and this Battlemat reads up to format {FORMAT}"
        raise FileError(path, f"{problem}: update Battlemat to open it")
    return Table(path, "", raw, known)


def _not_toml(path: Path, source: str, error: Exception) -> FileError:
    match = re.fullmatch(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", str(error))
    if not match:
        return FileError(path, "it is not TOML that can be read")
    lines = source.rstrip().split("\n")
    number = min(int(match[2] or len(lines)), len(lines))
    line = lines[number - 1].strip()
    mend = match[1][0].lower() + match[1][1:]
    if "overwrite" in mend or "twice" in mend:
        mend = "this is given twice; is a [[figure]] line missing above it?"
    elif re.search("=\\s*[“”„‘’]", line):
        mend = 'use straight quotes (") in place of curly ones'
    elif line.startswith("```"):
        mend = "take out the ``` lines"
    elif "\0" in line:
        mend = "save the file again with UTF-8 as its encoding"
    elif "\\" in line:
        mend = "write / in place of \\"
    elif _UNQUOTED.search(line):
        mend = 'put anything but a number, true or false in quotes, such as "1d8+2"'
    return FileError(path, f"cannot read {quoted(line)}: {mend}", f"line {number}")
