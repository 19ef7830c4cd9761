"""All that a scenario or war band file says, checked as far as can be without opening its map."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from game.battle.model.flames import MINUTES, FlameKind
from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import UNIT_VALUE, Measure, Objective
from game.battle.model.powers import Power
from game.battle.model.state import Side
from game.battle.model.stats import StatBlock
from game.board.markers import Brightness
from game.files.errors import did_you_mean
from game.files.house_rule_sets import read_house_rules
from game.files.scenarios.doubts import file_doubts
from game.files.scenarios.map_names import find_map
from game.files.scenarios.objective import read_objective
from game.files.scenarios.ranks import RANK_KEYS, Rank, read_rank
from game.files.toml import values
from game.files.toml.tables import Table, listed, read_table
from game.files.units.armoury import bundled_armoury, load_armoury
from game.files.units.powers import Powers, load_powers, powers_defined
from game.files.units.unit_tables import UNIT_KEYS, read_unit, stats_in_file
from game.rules.rule_sets import DEFAULT_RULES, RULE_SETS
from game.rules.spaces.registry import SPACES
from game.warbands.band import Unit

MOST_FIGURES = 2000
MOST_BUDGET = 9999
DEFAULT_SPACE = "grid"

FILE_KEYS = (
    "format",
    "name",
    "description",
    "map",
    "rules",
    "budget",
    "budget_in",
    "space",
    "light",
    "players",
    "house_rules",
    "objective",
    "side",
    "power",
    "figure",
)
_PLACING_KEYS = (
    "side", "at", "height", "count", "covers", "hidden", "miniature", "wounds", "current_hp",
    "group", "carries",
)  # fmt: skip
_NAMING_KEYS = ("seen_as", "identified")
FIGURE_KEYS = (*UNIT_KEYS, *_PLACING_KEYS, *_NAMING_KEYS, *RANK_KEYS)


@dataclass(frozen=True)
class Group:
    """One `[[figure]]` table."""

    place: str
    unit: Unit
    stats: StatBlock
    side: str
    at: tuple[str, ...]
    """A place for each figure, one for them all, or none. Each is a cell's or a zone's name."""
    height: int
    covers: str | None
    """The place that they cover from ambush."""
    count: int
    hp: int
    hidden: bool
    miniature: bool
    rank: Rank
    seen_as: str
    identified: bool
    fights_with: str
    """The key `group`."""
    carries: FlameKind | None


@dataclass(frozen=True)
class Draft:
    """A scenario or a war band as read, with no figure yet placed."""

    path: Path
    name: str
    description: str
    map_path: Path | None
    """A war band has none."""
    rules: str
    budget: int | None
    budget_in: Measure
    space: str
    light: Brightness | None
    """In place of the map's own."""
    house: HouseRules
    objective: Objective | None
    sides: tuple[Side, ...]
    players: str | None
    """The side that the `players` key names."""
    deploy: dict[str, str]
    """The deployment area of each side that names one."""
    groups: tuple[Group, ...]
    powers: tuple[Power, ...]
    """Those that the file itself defines."""
    pictures: dict[str, bytes]
    warnings: tuple[str, ...]


class Heading(NamedTuple):
    """What a file says of itself as a whole."""

    name: str
    description: str
    rules: str
    budget: int | None
    budget_in: Measure
    space: str
    house: HouseRules


def read_heading(file: Table) -> Heading:
    return Heading(
        file.name(),
        file.get("description", values.text, ""),
        file.get("rules", _rules, DEFAULT_RULES),
        file.get("budget", lambda value: values.whole_number(value, 1, MOST_BUDGET), None),
        file.get("budget_in", values.measure, UNIT_VALUE),
        file.get("space", partial(values.one_of, words=SPACES), DEFAULT_SPACE),
        read_house_rules(file),
    )


def read_light(file: Table) -> Brightness | None:
    return file.get("light", partial(values.one_of, words=get_args(Brightness)), None)


def read_draft(path: Path, rules: str | None = None, house: HouseRules | None = None) -> Draft:
    """`rules` and `house` stand in for the file's own."""
    return draft_in(read_table(path, FILE_KEYS), rules, house)


def draft_in(
    file: Table,
    rules: str | None = None,
    house: HouseRules | None = None,
    map_path: Path | None = None,
) -> Draft:
    """`map_path` stands in for a map that is yet to be written."""
    figures = file.tables("figure", "figure", FIGURE_KEYS, MOST_FIGURES)
    if "map" in file:
        sides, deploy = read_sides(file)
    else:
        _check_war_band(file, figures)
        sides, deploy = {}, {}
    own, powers = read_heading(file), powers_defined(file)
    rules, house, space = rules or own.rules, house or own.house, own.space
    units, pictures = _units(figures, powers, rules, house)
    pairs = zip(figures, units, strict=True)
    groups = tuple(read_group(table, *unit, sides, space) for table, unit in pairs)
    if (total := sum(group.count for group in groups)) > MOST_FIGURES:
        raise file.error(f"it has {total} figures, and the most is {MOST_FIGURES}")
    manned = {group.side for group in groups}
    empty = (
        f"the side '{side.name}' has no figures{did_you_mean(side.name, manned)}"
        for side in sides.values()
        if side.name not in manned
    )
    return Draft(
        path=file.path,
        name=own.name,
        description=own.description,
        map_path=map_path or (find_map(file) if "map" in file else None),
        rules=rules,
        budget=own.budget,
        budget_in=own.budget_in,
        space=space,
        light=read_light(file),
        house=house,
        objective=read_objective(file, [side.name for side in sides.values()]),
        sides=tuple(sides.values()),
        players=next(iter(sides.values())).name if "players" in file else None,
        deploy=deploy,
        groups=groups,
        powers=tuple(powers.values()),
        pictures=pictures,
        warnings=(*empty, *file_doubts(house, (group.stats for group in groups))),
    )


def _rules(value: object) -> str:
    if (name := values.folded(str(value))) not in RULE_SETS:
        raise ValueError(f"the rule sets in this Battlemat are: {', '.join(RULE_SETS)}")
    return name


def _check_war_band(file: Table, figures: list[Table]) -> None:
    placed = any(key in table for key in ("side", "at", "covers") for table in figures)
    if placed or "side" in file or "players" in file:
        raise file.error("'map' is missing: a file with sides or places needs one")
    if not figures and not file.raw:
        raise file.error("it is empty: a scenario has a 'map' and [[figure]] tables")


def read_sides(file: Table) -> tuple[dict[str, Side], dict[str, str]]:
    """The sides in order by their folded names, and the areas that they deploy in."""
    figures = file.tables("figure", "figure", FIGURE_KEYS, MOST_FIGURES)
    side_tables = file.tables("side", "side", ("name", "surprised", "deploy"))
    mentions = {
        "figure": [table.need("side", values.name) for table in figures],
        "side": [table.need("name", values.name) for table in side_tables],
    }
    sides: dict[str, Side] = {}
    for name in (name for key in file.raw for name in mentions.get(key, ())):
        sides.setdefault(values.folded(name), Side(name))
    deploy, described = {}, set()
    for table, name in zip(side_tables, mentions["side"], strict=True):
        key = values.folded(name)
        if key in described:
            raise table.error(f"there is already a [[side]] table for '{name}'")
        described.add(key)
        sides[key] = Side(sides[key].name, table.get("surprised", values.yes_or_no, False))
        if "deploy" in table:
            deploy[sides[key].name] = table.need("deploy", values.name)
    if "players" in file:
        names = [side.name for side in sides.values()]
        first = values.folded(file.need("players", partial(values.one_of, words=names)))
        sides = {first: sides[first]} | sides
    return sides, deploy


def _units(
    figures: list[Table], own: Powers, rules: str, house: HouseRules
) -> tuple[list[tuple[Unit, StatBlock]], dict[str, bytes]]:
    """A fault in the user's own bestiary stops only the files that draw on it."""
    armoury = load_armoury() if any("unit" in table for table in figures) else bundled_armoury()
    powers, pictures = {**load_powers(), **own} if figures else own, dict(armoury.pictures)
    units = [read_unit(table, armoury, powers, pictures) for table in figures]
    pairs = [(unit, stats_in_file(unit, armoury, rules, house)) for unit in units]
    used = {stats.picture for _, stats in pairs}
    return pairs, {key: picture for key, picture in pictures.items() if key in used}


def read_group(
    table: Table, unit: Unit, stats: StatBlock, sides: dict[str, Side], space: str
) -> Group:
    place, noun = (_cell_name, "cells") if SPACES[space].has_cells else (values.name, "places")
    at = table.need("at", partial(_places, place)) if "at" in table else ()
    count = table.get("count", lambda n: values.whole_number(n, 1, MOST_FIGURES), len(at) or 1)
    if len(at) > 1 and count != len(at):
        raise table.bad_value("count", f"'at' names {len(at)} {noun}")
    if (identified := table.get("identified", values.yes_or_no, False)) and "seen_as" in table:
        raise table.error("one that is 'identified' goes by its own name, so leave out 'seen_as'")
    return Group(
        place=table.place,
        unit=unit,
        stats=stats,
        side=sides[values.folded(table.need("side", values.name))].name if sides else "",
        at=at,
        height=table.get("height", values.height, 0),
        covers=table.need("covers", place) if "covers" in table else None,
        count=count,
        hp=_current_hp(table, stats),
        hidden=table.get("hidden", values.yes_or_no, False),
        miniature=table.get("miniature", values.yes_or_no, False),
        rank=read_rank(table),
        seen_as=table.get("seen_as", values.name, ""),
        identified=identified,
        fights_with=table.get("group", values.name, ""),
        carries=table.get("carries", partial(values.one_of, words=MINUTES), None),
    )


def _cell_name(value: object) -> str:
    return str(values.cell(value))


def _places(place: Callable[[object], str], value: object) -> tuple[str, ...]:
    return tuple(map(place, listed(value) or [value]))


def _current_hp(table: Table, stats: StatBlock) -> int:
    if "wounds" in table and "current_hp" in table:
        raise table.error("give 'wounds' or 'current_hp', not both")
    wounds = table.get("wounds", lambda value: values.whole_number(value, 0, stats.hp - 1), 0)
    return table.get("current_hp", values.hit_points, stats.hp - wounds)
