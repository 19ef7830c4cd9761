"""Adds to, changes and deletes from the user's own bestiary. All else in its file stays as it is.

Each of these raises FileError, and writes nothing, if the file cannot be read as it stands.
"""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import chain, count
from typing import NamedTuple

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.files.decoding import encoded_like, newline_of
from game.files.disk import make_folder
from game.files.errors import FileError
from game.files.toml.rewriting import Keys, as_typed, plain_keys, rewritten, rows_in
from game.files.toml.tables import FORMAT, Table
from game.files.toml.values import folded
from game.files.units.armoury import Listed, OwnBestiary, bundled_armoury
from game.files.units.bestiary_text import LARGEST_BESTIARY, OWN_PREFIX, bestiary_content
from game.files.units.tokens import write_token_picture
from game.files.units.unit_tables import UNIT_KEYS, read_unit, stats_in_file, unit_keys
from game.files.user_files import write_user_file
from game.warbands.armoury import RULES
from game.warbands.band import Unit

_LONGEST_KEY = 60

Rows = list[tuple[int | None, Keys]]
"""A piece's figures, each with its place among those that the piece had."""


class Addition(NamedTuple):
    """A unit that depends on nothing but what is bundled."""

    unit: Unit
    replaces: str = ""
    """The key of a creature whose place it is to take."""


def blocks_of(unit: Unit) -> dict[str, StatBlock]:
    return {rules: stats_in_file(unit, bundled_armoury(), rules, HouseRules()) for rules in RULES}


def namesakes(own: OwnBestiary, name: str) -> list[Listed]:
    """Found by their keys, so that the others need not be read."""
    stem, wanted = _key_stem(name), folded(name)
    keys = (key for key in own if key == wanted or key.startswith(stem))
    return [own[key] for key in keys if folded(own[key].blocks[RULES[0]].name) == wanted]


def is_kept(own: OwnBestiary, unit: Unit) -> bool:
    """Whether the bestiary has the very same creature."""
    blocks = blocks_of(unit)
    return any(each.blocks == blocks for each in namesakes(own, blocks[RULES[0]].name))


def keep(additions: Iterable[Addition], pictures: Mapping[str, bytes] | None = None) -> int:
    """Returns how many were written, since one that is there already is not added again."""
    own = OwnBestiary(bestiary_content())
    make_folder(own.path.parent)
    edits, taken, added = _Edits(own), set(own), list[Unit]()
    for unit, replaces in additions:
        if replaces in own:
            edits.change(replaces, unit, pictures or {})
        elif not (unit in added or is_kept(own, unit)):
            taken.add(key := _free_key(blocks_of(unit)[RULES[0]].name, taken))
            edits.add(key, unit, pictures or {})
            added.append(unit)
    return edits.write()


def forget(key: str) -> None:
    own = OwnBestiary(bestiary_content())
    if key in own:
        edits = _Edits(own)
        edits.delete(key)
        edits.write()


def _key_stem(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    words = "-".join(re.findall("[a-z0-9]+", plain[:_LONGEST_KEY]))
    return OWN_PREFIX + (words or "creature")


def _free_key(name: str, taken: Container[str]) -> str:
    stem = _key_stem(name)
    return next(key for key in chain([stem], (f"{stem}-{n}" for n in count(2))) if key not in taken)


class _Edits:
    """Changes to the pieces of the file, which are written together."""

    def __init__(self, own: OwnBestiary) -> None:
        self._own = own
        self._rows: dict[int, Rows] = {}
        self._written: list[str] = []
        self._loses_something = False

    def _keys(self, piece: int) -> Keys:
        keys: Keys = plain_keys(self._own.pieces[piece].parsed(self._own.path))
        return keys

    def _rows_of(self, piece: int) -> Rows:
        if piece not in self._rows:
            self._rows[piece] = list(enumerate(rows_in(self._keys(piece), "figure")))
        return self._rows[piece]

    def _row(self, key: str, unit: Unit, old: Keys, pictures: Mapping[str, bytes]) -> Keys:
        own = self._own

        def meaning(row: Keys) -> Unit:
            return read_unit(Table(own.path, "", row, UNIT_KEYS), own.base, own.powers, {})

        row = unit_keys(unit, own.base, own.powers)
        if unit.picture:
            content = {**own.pictures, **pictures}[unit.picture]
            typed = [old["picture"]] if "picture" in old else []
            row["picture"] = write_token_picture(own.path, content, typed)
        # One that is renamed keeps the key by which files know it.
        if "key" in old or folded(blocks_of(unit)[RULES[0]].name) != key or not old:
            row = {"key": old.get("key", key)} | row
        self._written.append(key)
        if not old:
            return row
        return as_typed(old, row, lambda keys: (keys.get("key"), meaning(keys)))

    def add(self, key: str, unit: Unit, pictures: Mapping[str, bytes]) -> None:
        self._rows_of(len(self._own.pieces) - 1).append((None, self._row(key, unit, {}, pictures)))

    def change(self, key: str, unit: Unit, pictures: Mapping[str, bytes]) -> None:
        self._replace(key, lambda old: [self._row(key, unit, old, pictures)])

    def delete(self, key: str) -> None:
        self._replace(key, lambda _: [])

    def _replace(self, key: str, edit: Callable[[Keys], list[Keys]]) -> None:
        piece, place, _ = self._own.places[key]
        self._rows[piece] = [
            (source, new)
            for source, old in self._rows_of(piece)
            for new in (edit(old) if source == place else [old])
        ]
        self._loses_something = True

    def write(self) -> int:
        own = self._own
        if not self._rows:
            return 0
        texts = [piece.text for piece in own.pieces]
        newline = newline_of("".join(texts))
        for piece, rows in self._rows.items():
            keys: Keys = self._keys(piece) if own.content else {"format": FORMAT}
            keys["figure"] = [row for _, row in rows]
            sources = {"figure": [source for source, _ in rows]}
            text = rewritten(own.path, texts[piece].encode(), keys, sources).decode()
            texts[piece] = text.lstrip(newline) if piece or not own.content else text
        text = "".join(texts)
        content = encoded_like(own.content, text) if own.content else text.encode()
        if len(content) > LARGEST_BESTIARY:
            raise FileError(own.path, f"it would be over {LARGEST_BESTIARY // 10**6} MB, the most")
        # Whatever is written must read back, or it would stop every file that draws on it.
        after = OwnBestiary(content)
        written = [after[key] for key in self._written]
        write_user_file(own.path, content, keep=self._loses_something)
        return len(written)
