"""Writes a scenario or a war band as a person would: short, and with no needless key."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from game.battle.figure import Figure
from game.battle.powers import Power
from game.battle.scenario import Catalogue, Scenario
from game.battle.state import Side, State
from game.battle.stats import StatBlock
from game.files.errors import FileError
from game.files.scenarios.bestiary import bundled_catalogue, load_catalogue
from game.files.scenarios.drafts import DEFAULT_RULES, DEFAULT_SPACE, FILE_KEYS
from game.files.scenarios.house_rules import house_rule_keys
from game.files.scenarios.map_names import map_name
from game.files.scenarios.powers import (
    Powers,
    bundled_powers,
    load_powers,
    power_keys,
    powers_defined,
)
from game.files.scenarios.rewriting import Section, old_sections, rewrite
from game.files.scenarios.stat_blocks import powers_of, stat_keys
from game.files.scenarios.tables import FORMAT, read_table
from game.files.scenarios.token_pictures import write_token_picture
from game.files.scenarios.values import folded


def write_scenario(
    path: Path, scenario: Scenario, map_path: Path, pictures: Mapping[str, bytes]
) -> None:
    """Writes the standing figures where they stand. Terrain and doors are the map's to say."""
    state, catalogue = scenario.setup, _shared_units()
    keys: dict[str, Any] = {"format": FORMAT, "name": scenario.name}
    if scenario.description:
        keys["description"] = scenario.description
    keys["map"] = map_name(path, map_path)
    if state.rules != DEFAULT_RULES:
        keys["rules"] = state.rules
    if state.space != DEFAULT_SPACE:
        keys["space"] = state.space
    runs = [list(run) for _, run in groupby(state.standing(), _likeness)]
    if house := house_rule_keys(state.house):
        keys["house_rules"] = [house]
    keys["side"] = _side_rows(state)
    powers, keys["power"] = _powers_for(path, [run[0].stats for run in runs])
    keys["figure"] = [_figure_row(run, catalogue, powers) for run in runs]
    _write(path, old_sections(path), keys, pictures)


def write_party(
    path: Path, name: str, members: Sequence[StatBlock], pictures: Mapping[str, bytes]
) -> None:
    catalogue, rows = _shared_units(), []
    powers, power_rows = _powers_for(path, members)
    for stats, run in groupby(members):
        count = len(list(run))
        rows.append(stat_keys(stats, catalogue, powers) | ({"count": count} if count > 1 else {}))
    old = old_sections(path)
    keys: dict[str, Any] = {"format": FORMAT, "name": name, "power": power_rows, "figure": rows}
    if old and "description" in old[0].keys:
        keys["description"] = old[0].keys["description"]
    _write(path, old, keys, pictures)


def _shared_units() -> Catalogue:
    """Those that mean the same on every machine. The user's own are written out in full."""
    here = load_catalogue().units
    return Catalogue({k: unit for k, unit in bundled_catalogue().units.items() if here[k] == unit})


def _powers_for(path: Path, blocks: Sequence[StatBlock]) -> tuple[Powers, list[dict[str, Any]]]:
    """The powers that the file can name, and the tables that it needs for its own.

    Those that it defined before stay, even if no figure has them now.
    """
    own: dict[str, Power]
    try:
        own = powers_defined(read_table(path, FILE_KEYS))
    except FileError:
        own = {}
    here = load_powers()
    shared = {key: power for key, power in bundled_powers().items() if here[key] == power}
    for power in (power for stats in blocks for power in powers_of(stats)):
        if (key := folded(power.name)) not in shared:
            own.setdefault(key, power)
    return shared | own, [power_keys(power) for power in own.values()]


def _likeness(figure: Figure) -> tuple[object, ...]:
    covers = figure.watch and figure.watch.centre
    return figure.stats, figure.side, figure.hp, figure.hidden, figure.miniature, covers


def _side_rows(state: State) -> list[dict[str, Any]]:
    """None, if the figures say all there is to say."""
    mentioned = list(dict.fromkeys(figure.side for figure in state.standing()))
    if state.sides == tuple(map(Side, mentioned)):
        return []
    return [{"name": s.name} | ({"surprised": True} if s.surprised else {}) for s in state.sides]


def _figure_row(run: list[Figure], catalogue: Catalogue, powers: Powers) -> dict[str, Any]:
    first, cells = run[0], [str(figure.at) for figure in run]
    stats = stat_keys(first.stats, catalogue, powers)
    row: dict[str, Any] = {key: stats[key] for key in ("name", "unit") if key in stats}
    row |= {"side": first.side, "at": cells if len(cells) > 1 else cells[0]} | stats
    if first.hp != first.stats.hp:
        row["current_hp"] = first.hp
    if first.watch:
        row["covers"] = str(first.watch.centre)
    return row | {key: True for key in ("hidden", "miniature") if getattr(first, key)}


def _write(
    path: Path, old: list[Section], keys: dict[str, Any], pictures: Mapping[str, bytes]
) -> None:
    before = [str(section.keys["picture"]) for section in old if "picture" in section.keys]
    for row in keys["figure"]:
        if "picture" in row:
            row["picture"] = write_token_picture(path, pictures[row["picture"]], before)
    rewrite(path, old, keys)
