"""Reading, writing and finding war bands."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import UNIT_VALUE
from game.battle.model.stats import StatBlock
from game.files.disk import files_in
from game.files.errors import FileError
from game.files.folders import bundled, is_bundled, user_folder
from game.files.house_rule_sets import house_rule_keys
from game.files.opening import find
from game.files.scenarios.dependents import is_shared_by_all
from game.files.scenarios.drafts import (
    DEFAULT_SPACE,
    FILE_KEYS,
    Draft,
    Group,
    Heading,
    read_draft,
    read_group,
    read_heading,
)
from game.files.scenarios.figure_rows import FigureRows
from game.files.scenarios.original import Original, original_at
from game.files.toml.rewriting import Keys, as_typed, keys_in, rewritten
from game.files.toml.tables import FORMAT, Table, top_keys
from game.files.units.armoury import bundled_armoury, load_armoury
from game.files.units.origins import self_contained, unit_of
from game.files.user_files import write_user_file
from game.rules.rule_sets import DEFAULT_RULES
from game.warbands.band import Band, Unit, stats_of


def bands_folder() -> Path:
    return user_folder() / "bands"


def bundled_bands() -> list[Path]:
    return bands_in(bundled("assets") / "bands")


def user_bands() -> list[Path]:
    return bands_in(bands_folder())


def bands_in(folder: Path) -> list[Path]:
    return files_in(folder, ".toml")


def find_band_or_file(name: str) -> Path:
    """What `find` finds, or else the user's or a bundled band of this name."""
    return find(name, (*user_bands(), *bundled_bands()))


def read_band(path: Path) -> Band:
    draft = read_band_draft(path)
    units = tuple(map(_unit, draft.groups))
    pictures = {unit.picture: draft.pictures[unit.picture] for unit in units if unit.picture}
    return Band(
        draft.name, units, draft.budget, draft.description, pictures, draft.rules, draft.house,
        draft.budget_in,
    )  # fmt: skip


def _unit(group: Group) -> Unit:
    leader, commander, arrives = group.rank
    return replace(
        group.unit, count=group.count, leader=leader, commander=commander is True,
        serves=commander if isinstance(commander, str) else "", arrives=arrives,
    )  # fmt: skip


def band_original(path: Path | None, band: Band) -> Original:
    """The file at this path, with the band's units matched to its tables by name."""
    armoury = load_armoury() if any(unit.hired for unit in band.units) else bundled_armoury()
    names = [stats_of(unit, armoury, band.rules, band.house).name for unit in band.units]
    return original_at(path, names, is_scenario=False, whole_tables=True)


def write_party(
    path: Path,
    name: str,
    members: Sequence[StatBlock],
    pictures: Mapping[str, bytes],
    rules: str = DEFAULT_RULES,
) -> None:
    """A band that is already there keeps its name, its budget and its members' ranks."""
    armoury = load_armoury()
    original = original_at(path, [stats.name for stats in members], is_scenario=False)
    old = read_band(path) if original.content else Band(name, rules=rules)
    sources = original.rows or (None,) * len(members)
    pairs = zip((unit_of(stats, armoury, rules) for stats in members), sources, strict=True)
    units, rows = [], []
    for (unit, row), run in groupby(pairs):
        was = old.units[row] if row is not None else Unit()
        leads = was.leader and row not in rows
        rank = {"commander": was.commander, "serves": was.serves, "arrives": was.arrives}
        unit = self_contained(unit, armoury) if row is None else unit
        units.append(replace(unit, count=len(list(run)), leader=leads, **rank))
        rows.append(row)
    band = replace(old, units=tuple(units), pictures=dict(pictures))
    write_user_file(path, band_content(path, band, Original(original.content, tuple(rows))))


def band_content(path: Path, band: Band, original: Original) -> bytes:
    """Raises FileError."""
    old = keys_in(path, original.content)
    top: Keys = {"name": band.name}
    top |= {key: value for key in ("description", "budget") if (value := getattr(band, key))}
    if band.budget_in != UNIT_VALUE:
        top["budget_in"] = band.budget_in
    if band.rules != DEFAULT_RULES:
        top["rules"] = band.rules
    if house := house_rule_keys(band.house):
        top["house_rules"] = house

    def heading(keys: Keys) -> Heading:
        return read_heading(Table(path, "", keys, FILE_KEYS))._replace(space="")

    def group(table: Table, unit: Unit) -> object:
        """The builder has no say in the other keys, such as `wounds`, so they stay."""
        stats = stats_of(unit, maker.armoury, band.rules, band.house)
        read = read_group(table, unit, stats, {}, DEFAULT_SPACE)
        return read.count, read.rank

    maker = FigureRows(path, old, band.pictures)
    rows = original.rows or (None,) * len(band.units)
    pairs = [(maker.for_anywhere(u, row), row) for u, row in zip(band.units, rows, strict=True)]
    for unit, row in pairs:
        maker.define_powers_of(unit, row)
    figures = [maker.row(unit, row, _group_keys(unit), group) for unit, row in pairs]
    lists = {"power": maker.power_rows, "figure": figures}
    typed = {key: value for key, value in old.items() if key not in lists}
    keys = as_typed(typed, top, heading) if old else {"format": FORMAT} | top
    keys |= {kind: tables for kind, tables in lists.items() if tables}
    return rewritten(path, original.content, keys or top, {"figure": rows})


def _group_keys(unit: Unit) -> Keys:
    keys = {
        "leader": unit.leader,
        "commander": unit.commander or unit.serves,
        "arrives": unit.arrives,
        "count": unit.count > 1 and unit.count,
    }
    return {key: value for key, value in keys.items() if value}


def parties_folder() -> Path:
    return user_folder() / "parties"


def saved_bands(elsewhere: Iterable[Path] = ()) -> list[Path]:
    """The parties and bands in the user's folders for them, and in these."""
    own = [*bands_in(parties_folder()), *user_bands()]
    others = (path for folder in (user_folder(), *elsewhere) for path in bands_in(folder))
    found = {path.resolve(): path for path in (*own, *filter(_is_band, others))}
    return list(found.values())


def is_war_band(path: Path) -> bool:
    """Whether it was built to a budget or is kept with those that are, unlike a GM's party."""
    return path.parent == bands_folder() or "budget" in top_keys(path)


def _is_band(path: Path) -> bool:
    keys = set() if is_shared_by_all(path) or is_bundled(path) else top_keys(path)
    return "figure" in keys and "map" not in keys


class Party(NamedTuple):
    """A war band's members, as stat blocks."""

    name: str
    members: list[StatBlock]
    pictures: dict[str, bytes]


def read_band_draft(path: Path, rules: str | None = None, house: HouseRules | None = None) -> Draft:
    draft = read_draft(path, rules, house)
    if draft.map_path:
        raise FileError(path, "it is a scenario, not a war band: a war band has no map")
    return draft


def read_party(path: Path, rules: str | None = None, house: HouseRules | None = None) -> Party:
    """Its stat blocks are for these rules, or else for those that the file names."""
    draft = read_band_draft(path, rules, house)
    members = [group.stats for group in draft.groups for _ in range(group.count)]
    return Party(draft.name, members, draft.pictures)
