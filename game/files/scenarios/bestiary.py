"""The stat blocks that a figure's `unit` names. A bestiary is written like a war band."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.battle.scenario import Catalogue
from game.files.folders import bundled, user_folder
from game.files.scenarios import values
from game.files.scenarios.powers import Powers, bundled_powers, load_powers, powers_defined
from game.files.scenarios.stat_blocks import STAT_KEYS, read_stats
from game.files.scenarios.tables import read_table


class Bestiary(NamedTuple):
    catalogue: Catalogue
    pictures: dict[str, bytes]
    """The token pictures of the user's own units, by `StatBlock.picture`."""


def load_bestiary() -> Bestiary:
    """The bundled units, and over them the user's own."""
    own = user_folder() / "bestiary.toml"
    if own.exists():
        return _read(own, bundled_catalogue(), load_powers())
    return Bestiary(bundled_catalogue(), {})


def load_catalogue() -> Catalogue:
    return load_bestiary().catalogue


@cache
def bundled_catalogue() -> Catalogue:
    return _read(bundled("assets") / "bestiary.toml", Catalogue({}), bundled_powers()).catalogue


def _read(path: Path, base: Catalogue, powers: Powers) -> Bestiary:
    file = read_table(path, ("format", "name", "description", "power", "figure"))
    powers = {**powers, **powers_defined(file)}
    bestiary = Bestiary(Catalogue(dict(base.units)), {})
    places: dict[str, str] = {}
    for table in file.tables("figure", "figure", STAT_KEYS):
        stats = read_stats(table, base, powers, bestiary.pictures)
        key = values.folded(stats.name)
        if places.setdefault(key, table.place) != table.place:
            raise table.error(f"'{stats.name}' is already the name of {places[key]}")
        bestiary.catalogue.units[key] = stats
    return bestiary
