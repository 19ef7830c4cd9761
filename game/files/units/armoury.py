"""All that a unit can be built from: the bestiaries, the archetypes and the gear."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple, cast, get_args

import msgspec
from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.scenario import Catalogue
from game.battle.model.stats import StatBlock
from game.files.errors import FileError
from game.files.folders import bundled
from game.files.read_once import read_once
from game.files.toml import values
from game.files.toml.tables import Table, file_table, read_table
from game.files.units.bestiary_text import (
    OWN_PREFIX,
    Piece,
    bestiary_content,
    bestiary_path,
    pieces_of,
)
from game.files.units.powers import Powers, bundled_powers, load_powers, powers_defined, read_powers
from game.files.units.stat_blocks import ATTACK_KEYS, read_attack
from game.files.units.unit_tables import UNIT_KEYS, read_unit, stats_in_file
from game.warbands.armoury import RULES, Archetype, Armoury, Item, Save, Teaching, TraitGain
from game.warbands.band import Unit, origin_of

_FILE_KEYS = ("format", "name", "description", "power", "figure")


class Listed(NamedTuple):
    """A creature in a bestiary's file."""

    key: str
    unit: Unit
    blocks: dict[str, StatBlock]
    """By rule set."""


class Place(NamedTuple):
    piece: int
    row: int
    """Which of that piece's figures it is."""
    number: int
    """Which of the file's, from 1."""


class OwnBestiary(Mapping[str, Listed]):
    """The user's own creatures by key. Making it, and getting one, may raise FileError."""

    def __init__(self, content: bytes) -> None:
        self.path, self.content = bestiary_path(), content
        self.pieces = pieces_of(self.path, content)
        self.base = replace(bundled_armoury(), powers=dict(load_powers()))
        self.pictures: dict[str, bytes] = {}
        self.places: dict[str, Place] = {}
        self.powers = dict(self.base.powers)
        for piece in self.pieces:
            self.powers |= {} if piece.key else powers_defined(self._file(piece))
        self._on_demand = _read_so_far(msgspec.json.encode(self.powers))
        self._at_once: dict[str, Listed] = {}
        for index, piece in enumerate(self.pieces):
            if piece.key:
                self._enter(piece.key, index, 0)
            for row, table in enumerate(() if piece.key else self._tables(piece, len(self) + 1)):
                creature = _creature(table, self.base, self.powers, self.pictures)
                self._at_once[creature.key] = creature
                self._enter(creature.key, index, row)

    def _enter(self, key: str, piece: int, row: int) -> None:
        place = Place(piece, row, len(self) + 1)
        if (first := self.places.setdefault(key, place)) != place:
            name = key if key.startswith(OWN_PREFIX) else self[key].blocks[RULES[0]].name
            problem = f"'{name}' is already the name of figure {first.number}"
            raise FileError(self.path, problem, f"figure {place.number}")

    def _file(self, piece: Piece) -> Table:
        return file_table(self.path, piece.parsed(self.path), _FILE_KEYS)

    def _tables(self, piece: Piece, first: int) -> list[Table]:
        return self._file(piece).tables("figure", "figure", UNIT_KEYS, first=first)

    def __getitem__(self, key: str) -> Listed:
        if key in self._at_once:
            return self._at_once[key]
        piece = self.pieces[self.places[key].piece]
        if piece.text not in self._on_demand:
            table = self._tables(piece, self.places[key].number)[0]
            self._on_demand[piece.text] = _creature(table, self.base, self.powers, {})
        return self._on_demand[piece.text]

    def __contains__(self, key: object) -> bool:
        return key in self.places

    def __iter__(self) -> Iterator[str]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)


@lru_cache(maxsize=1)
def _read_so_far(_powers: bytes) -> dict[str, Listed]:
    """Creatures by their text, which means the same while the powers that it may name do."""
    return {}


class _Blocks(Mapping[str, StatBlock]):
    """The user's own creatures under one rule set."""

    def __init__(self, own: OwnBestiary, rules: str) -> None:
        self._own, self._rules = own, rules

    def __getitem__(self, key: str) -> StatBlock:
        return self._own[key].blocks[self._rules]

    def __contains__(self, key: object) -> bool:
        return key in self._own

    def __iter__(self) -> Iterator[str]:
        return iter(self._own)

    def __len__(self) -> int:
        return len(self._own)


def laid_over(catalogue: Catalogue, units: Mapping[str, StatBlock]) -> Catalogue:
    """Both in one, with no creature read before it is wanted."""
    return Catalogue(cast(Any, ChainMap)(units, catalogue.units))


@read_once
def load_own_bestiary() -> OwnBestiary:
    return OwnBestiary(bestiary_content())


@read_once
def load_armoury() -> Armoury:
    """The bundled creatures and powers, and over them the user's own, which may raise FileError."""
    own = load_own_bestiary()
    if not own:
        return own.base
    catalogues = {r: laid_over(each, _Blocks(own, r)) for r, each in own.base.catalogues.items()}
    return replace(own.base, catalogues=catalogues, pictures=own.pictures)


@cache
def bundled_armoury() -> Armoury:
    empty = dict.fromkeys(RULES, Catalogue({}))
    armoury = Armoury(empty, bundled_archetypes(), bundled_gear(), dict(bundled_powers()))
    file = read_table(bundled("assets") / "bestiary.toml", _FILE_KEYS)
    powers, tables = (
        armoury.powers | powers_defined(file),
        file.tables("figure", "figure", UNIT_KEYS),
    )
    listed = [_creature(table, armoury, powers, {}) for table in tables]
    catalogues = {r: Catalogue({each.key: _as_hired(each, r) for each in listed}) for r in RULES}
    return replace(armoury, catalogues=catalogues)


def _as_hired(creature: Listed, rules: str) -> StatBlock:
    """The user's own carry their whole unit instead, and so outlast an edit of the bestiary."""
    origin = origin_of(Unit(hired=creature.key), rules, HouseRules())
    return replace(creature.blocks[rules], origin=origin)


def _creature(table: Table, base: Armoury, powers: Powers, pictures: dict[str, bytes]) -> Listed:
    unit = read_unit(table, base, powers, pictures)
    blocks = {rules: stats_in_file(unit, base, rules, HouseRules()) for rules in RULES}
    key = values.folded(table.get("key", values.name, blocks[RULES[0]].name))
    return Listed(key, unit, blocks)


@cache
def bundled_archetypes() -> dict[str, Archetype]:
    file = read_table(bundled("assets") / "archetypes.toml", ("format", "archetype", "power"))
    powers = {**bundled_powers(), **powers_defined(file)}
    tables = file.tables("archetype", "archetype", Archetype.__struct_fields__)
    return {values.folded(table.raw["name"]): _archetype(table.raw, powers) for table in tables}


def _archetype(raw: dict[str, Any], powers: Powers) -> Archetype:
    levels = {values.folded(name): level for name, level in raw["powers"].items()}
    usual: dict[str, Any] = {
        "speed": 30,
        "initiative": 0,
        "damage_every": None,
        "second_attack": None,
    }
    read: dict[str, Any] = {
        "attack": {rules: Fraction(raw["attack"][rules]) for rules in RULES},
        "good_saves": tuple(values.one_of(save, get_args(Save)) for save in raw["good_saves"]),
        "priorities": tuple(map(values.attribute, raw["priorities"])),
        "kit": tuple(map(values.folded, raw["kit"])),
        "powers": {key: Teaching(powers[key], level) for key, level in levels.items()},
        "gifts": tuple(
            Teaching(powers[values.folded(name)], level)
            for name, level in raw.get("gifts", {}).items()
        ),
        "traits": msgspec.convert(raw.get("traits", ()), tuple[TraitGain, ...]),
    }
    return Archetype(**usual | raw | read)


@cache
def bundled_gear() -> dict[str, Item]:
    file = read_table(bundled("assets") / "equipment.toml", ("format", "item", "power"))
    powers = {**bundled_powers(), **powers_defined(file)}
    tables = file.tables("item", "item", Item.__struct_fields__)
    return {values.folded(table.raw["name"]): _item(table, powers) for table in tables}


def _item(table: Table, powers: Powers) -> Item:
    keys: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in table.raw.items()}
    attacks = table.tables("attacks", "attack", ATTACK_KEYS)
    keys["attacks"] = tuple(read_attack(each, powers, keys["name"]) for each in attacks)
    if "powers" in table:
        keys["powers"] = read_powers(table, powers)
    return Item(**keys)


class Bestiary(NamedTuple):
    """The units that can be hired under one rule set."""

    catalogue: Catalogue
    pictures: dict[str, bytes]
    """The token pictures of the user's own units, by `StatBlock.picture`."""


def load_bestiary(rules: str = RULES[0]) -> Bestiary:
    """The bundled units, and over them the user's own."""
    armoury = load_armoury()
    return Bestiary(armoury.catalogues[rules], armoury.pictures)
