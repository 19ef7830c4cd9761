"""Writes a scenario or a war band as a person would: short, and with no needless key."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from game.battle.figure import Figure
from game.battle.powers import Power
from game.battle.scenario import Catalogue, Scenario, with_arrivals_standing
from game.battle.state import Side, State
from game.battle.stats import StatBlock
from game.files.bands.armoury import bundled_armoury
from game.files.bands.units import unit_keys
from game.files.errors import FileError
from game.files.scenarios.bestiary import bundled_catalogue, load_catalogue
from game.files.scenarios.drafts import DEFAULT_RULES, DEFAULT_SPACE, FILE_KEYS, read_draft
from game.files.scenarios.house_rules import house_rule_keys
from game.files.scenarios.map_names import map_name
from game.files.scenarios.objective import objective_keys
from game.files.scenarios.powers import (
    Powers,
    bundled_powers,
    load_powers,
    power_keys,
    powers_defined,
)
from game.files.scenarios.ranks import rank_keys
from game.files.scenarios.rewriting import Section, old_sections, rewrite
from game.files.scenarios.stat_blocks import powers_in, stat_keys
from game.files.scenarios.tables import FORMAT, read_table
from game.files.scenarios.token_pictures import write_token_picture
from game.files.scenarios.values import folded
from game.warbands.band import Typed, Unit


def write_scenario(
    path: Path, scenario: Scenario, map_path: Path, pictures: Mapping[str, bytes]
) -> None:
    """Writes the standing figures where they stand. Terrain and doors are the map's to say."""
    state, catalogue = with_arrivals_standing(scenario.setup), _shared_units(scenario.setup.rules)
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
    if state.objective:
        keys["objective"] = [objective_keys(state.objective)]
    keys["side"] = _side_rows(state)
    kept = _units_worth_keeping(path, state.rules)
    units = [next((unit for stats, unit in kept if stats == run[0].stats), None) for run in runs]
    sheets = [
        sheet
        for run, unit in zip(runs, units, strict=True)
        for sheet in (unit.typed.values() if unit else [asdict(run[0].stats)])
    ]
    powers, keys["power"] = powers_for(path, sheets)
    keys["figure"] = []
    for run, unit in zip(runs, units, strict=True):
        own = unit and unit_keys(unit, bundled_armoury(), powers)
        row = _figure_row(run, own or stat_keys(run[0].stats, catalogue, powers))
        keys["figure"].append(row | rank_keys(state, run[0]))
    write_keys(path, old_sections(path), keys, pictures)


def _units_worth_keeping(path: Path, rules: str) -> list[tuple[StatBlock, Unit]]:
    """Those in the old file that say more than a stat block: how they are made, or both sheets."""
    try:
        groups = read_draft(path, rules).groups
    except FileError:
        return []
    return [
        (group.stats, group.unit)
        for group in groups
        if group.unit.made or group.unit.typed.get("siege") != group.unit.typed.get("d20")
    ]


def write_party(
    path: Path, name: str, members: Sequence[StatBlock], pictures: Mapping[str, bytes]
) -> None:
    rules = "d20" if any(stats.d20 for stats in members) else DEFAULT_RULES
    catalogue, rows = _shared_units(rules), []
    powers, power_rows = powers_for(path, map(asdict, members))
    for stats, run in groupby(members):
        count = len(list(run))
        rows.append(stat_keys(stats, catalogue, powers) | ({"count": count} if count > 1 else {}))
    old = old_sections(path)
    keys: dict[str, Any] = {"format": FORMAT, "name": name, "power": power_rows, "figure": rows}
    if old and "description" in old[0].keys:
        keys["description"] = old[0].keys["description"]
    if rules != DEFAULT_RULES:
        keys["rules"] = rules
    write_keys(path, old, keys, pictures)


def _shared_units(rules: str) -> Catalogue:
    """Those that mean the same on every machine. The user's own are written out in full."""
    here = load_catalogue(rules).units
    return Catalogue(
        {k: unit for k, unit in bundled_catalogue(rules).units.items() if here[k] == unit}
    )


def powers_for(path: Path, sheets: Iterable[Typed]) -> tuple[Powers, list[dict[str, Any]]]:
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
    for power in (power for sheet in sheets for power in powers_in(sheet)):
        if (key := folded(power.name)) not in shared:
            own.setdefault(key, power)
    return shared | own, [power_keys(power) for power in own.values()]


def _likeness(figure: Figure) -> tuple[object, ...]:
    covers = figure.watch and figure.watch.centre
    rank = figure.leader, figure.commander, figure.arrives
    return figure.stats, figure.side, figure.hp, figure.hidden, figure.miniature, covers, rank


def _side_rows(state: State) -> list[dict[str, Any]]:
    """None, if the figures say all there is to say."""
    mentioned = list(dict.fromkeys(figure.side for figure in state.standing()))
    if state.sides == tuple(map(Side, mentioned)):
        return []
    return [{"name": s.name} | ({"surprised": True} if s.surprised else {}) for s in state.sides]


def _figure_row(run: list[Figure], stats: dict[str, Any]) -> dict[str, Any]:
    first, cells = run[0], [str(figure.at) for figure in run]
    row: dict[str, Any] = {key: stats[key] for key in ("name", "unit", "archetype") if key in stats}
    row |= {"side": first.side, "at": cells if len(cells) > 1 else cells[0]} | stats
    if first.hp != first.stats.hp:
        row["current_hp"] = first.hp
    if first.watch:
        row["covers"] = str(first.watch.centre)
    return row | {key: True for key in ("hidden", "miniature") if getattr(first, key)}


def write_keys(
    path: Path, old: list[Section], keys: dict[str, Any], pictures: Mapping[str, bytes]
) -> None:
    before = [str(section.keys["picture"]) for section in old if "picture" in section.keys]
    for row in keys["figure"]:
        if "picture" in row:
            row["picture"] = write_token_picture(path, pictures[row["picture"]], before)
    rewrite(path, old, keys)
