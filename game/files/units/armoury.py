"""All that a unit can be built from: the bestiaries, the archetypes and the gear."""

from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.scenario import Catalogue
from game.files.folders import bundled, user_folder
from game.files.read_once import read_once
from game.files.toml import values
from game.files.toml.tables import Table, read_table
from game.files.units.powers import Powers, bundled_powers, load_powers, powers_defined, read_powers
from game.files.units.stat_blocks import ATTACK_KEYS, read_attack
from game.files.units.unit_tables import UNIT_KEYS, read_unit, stats_in_file
from game.warbands.armoury import RULES, Archetype, Armoury, Item, Save, Teaching
from game.warbands.band import Unit, origin_of


@read_once
def load_armoury() -> Armoury:
    """The bundled creatures and powers, and over them the user's own, which may raise FileError."""
    own = user_folder() / "bestiary.toml"
    armoury = replace(bundled_armoury(), powers=dict(load_powers()))
    return _with_bestiary(armoury, own) if own.exists() else armoury


@cache
def bundled_armoury() -> Armoury:
    empty = dict.fromkeys(RULES, Catalogue({}))
    armoury = Armoury(empty, bundled_archetypes(), bundled_gear(), dict(bundled_powers()))
    return _with_bestiary(armoury, bundled("assets") / "bestiary.toml")


def _with_bestiary(base: Armoury, path: Path) -> Armoury:
    file = read_table(path, ("format", "name", "description", "power", "figure"))
    powers, house = base.powers | powers_defined(file), HouseRules()
    catalogues = {rules: Catalogue(dict(each.units)) for rules, each in base.catalogues.items()}
    pictures: dict[str, bytes] = {}
    places: dict[str, str] = {}
    for table in file.tables("figure", "figure", UNIT_KEYS):
        unit = read_unit(table, base, powers, pictures)
        for rules, catalogue in catalogues.items():
            stats = stats_in_file(unit, base, rules, house)
            key = values.folded(stats.name)
            catalogue.units[key] = replace(stats, origin=origin_of(Unit(hired=key), rules, house))
            if places.setdefault(key, table.place) != table.place:
                raise table.error(f"'{stats.name}' is already the name of {places[key]}")
    return replace(base, catalogues=catalogues, pictures=pictures)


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
