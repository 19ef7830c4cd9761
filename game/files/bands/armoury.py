"""All that a unit can be built from. A bestiary is written like a war band."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.scenario import Catalogue
from game.files.bands.stock import bundled_archetypes, bundled_gear
from game.files.bands.units import UNIT_KEYS, read_unit, stats_in_file
from game.files.folders import bundled, user_folder
from game.files.read_once import read_once
from game.files.scenarios import values
from game.files.scenarios.powers import bundled_powers, load_powers, powers_defined
from game.files.scenarios.tables import read_table
from game.warbands.armoury import RULES, Armoury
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
