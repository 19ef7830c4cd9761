"""TOML tables that know where they are, so that every mistake names its file and place."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from game.files.errors import FileError, mend_for, quoted
from game.files.names import absence, is_out_of_bounds, tidy_name
from game.files.toml import values
from game.files.toml.toml_text import read_toml

T = TypeVar("T")

FORMAT = 1
MOST_TABLES = 2000

_OTHER_WORDS = {
    "hp": "hit_points hitpoints health max_hp hits",
    "ac": "armor_class armour_class armor armour",
    "at": "pos position cell location square hex place",
    "side": "team faction",
    "speed": "move movement mv",
    "damage": "dmg",
    "bonus": "to_hit hit attack_bonus bth",
    "count": "number quantity qty",
    "cr": "challenge challenge_rating",
    "initiative": "init",
    "abilities": "stats attributes scores",
    "attacks": "weapon weapons",
    "powers": "spells",
    "unit": "monster creature",
    "picture": "image token",
    "figure": "monster monsters character characters units",
    "name": "title",
}
_MEANT = {word: key for key, words in _OTHER_WORDS.items() for word in words.split()}
_TOP_KEYS = ("map", "rules", "space", "players", "budget", "budget_in", "format")


class Table:
    """A TOML table. Keys match in any letter case, and one that is not `known` is an error."""

    def __init__(self, path: Path, place: str, raw: dict[str, Any], known: Collection[str]) -> None:
        self.path = path
        self.place = place
        self.raw: dict[str, Any] = {}
        for typed, value in raw.items():
            key = plain_key(typed)
            if key not in known:
                where = f" in {place}" if place else ""
                raise FileError(path, f"unknown key {quoted(typed)}{where}{_mend(key, known)}")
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

    def tables(
        self, key: str, each: str, known: Collection[str], most: int = MOST_TABLES, first: int = 1
    ) -> list["Table"]:
        raw = self.raw.get(key, [])
        rows = raw if isinstance(raw, list) else [raw]
        if not all(isinstance(row, dict) for row in rows):
            raise self.bad_value(key, f"write each {each} as a table, such as {{ name = ... }}")
        if len(rows) > most:
            raise self.error(f"it has {len(rows)} {each}s, and the most is {most}")
        return [
            Table(self.path, self._within(f"{each} {number}"), row, known)
            for number, row in enumerate(rows, first)
        ]

    def name(self) -> str:
        """That of a whole file, which goes by its file's name if it gives none."""
        return self.get("name", values.name, tidy_name(self.path.stem)[: values.LONGEST_NAME])

    def _within(self, part: str) -> str:
        return f"{self.place}, {part}" if self.place else part


def plain_key(typed: str) -> str:
    return values.folded(typed).replace("-", "_")


def _mend(key: str, known: Collection[str]) -> str:
    if (meant := _MEANT.get(key)) and meant in known:
        return f": did you mean '{meant}'?"
    if key in _TOP_KEYS and "format" not in known:
        return ": it belongs at the top of the file, above the first [table]"
    if key in values.ATTRIBUTES and "abilities" in known:
        return f": write abilities = {{ {key} = ... }}"
    return mend_for(key, known, "the keys here are")


def listed(value: object) -> list[object]:
    """A TOML array's items, or those of text with commas."""
    if isinstance(value, list):
        return list(value)
    return [part for part in str(value).split(",") if part.strip()]


def top_keys(path: Path) -> set[str]:
    """They tell what kind of file it is. One that cannot be read as TOML has none."""
    try:
        return set(map(plain_key, read_toml(path))) if path.suffix.lower() == ".toml" else set()
    except FileError:
        return set()


def read_table(path: Path, known: Collection[str]) -> Table:
    return file_table(path, read_toml(path), known)


def file_table(path: Path, raw: dict[str, Any], known: Collection[str]) -> Table:
    """A whole file. Its format is checked first, since a newer one may have other keys."""
    version = Table(path, "", {k: v for k, v in raw.items() if plain_key(k) == "format"}, known)
    number = version.get("format", lambda value: values.whole_number(value, 1, 9999), FORMAT)
    if number > FORMAT:
        problem = f"it is in format {number}, and this Battlemat reads up to format {FORMAT}"
        raise FileError(path, f"{problem}: update Battlemat to open it")
    return Table(path, "", raw, known)


def reference_in(table: Table, key: str) -> str:
    """The name of another file. Raises FileError for one that is not to be followed."""
    typed, folder = table.need(key, values.text), table.path.parent
    if is_out_of_bounds(folder, typed):
        raise table.bad_value(key, f"it {absence(folder, typed)}")
    return typed
