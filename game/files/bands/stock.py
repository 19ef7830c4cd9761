"""The bundled archetypes and gear."""

from fractions import Fraction
from functools import cache
from typing import Any, get_args

from game.files.folders import bundled
from game.files.scenarios import values
from game.files.scenarios.powers import Powers, bundled_powers, powers_defined, read_powers
from game.files.scenarios.stat_blocks import ATTACK_KEYS, read_attack
from game.files.scenarios.tables import Table, read_table
from game.warbands.armoury import RULES, Archetype, Item, Save, Teaching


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
