"""Writes a scenario: a new one briefly, and an old one by changing only what was edited."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.battle.model.figure import Figure
from game.battle.model.objectives import UNIT_VALUE
from game.battle.model.scenario import Scenario, with_arrivals_standing
from game.battle.model.state import State
from game.board.terrain import Area
from game.files.errors import FileError
from game.files.house_rule_sets import house_rule_keys
from game.files.scenarios.drafts import (
    DEFAULT_SPACE,
    FILE_KEYS,
    MOST_FIGURES,
    draft_in,
    read_group,
    read_heading,
    read_light,
    read_sides,
)
from game.files.scenarios.figure_rows import FigureRows
from game.files.scenarios.map_names import find_map, map_name
from game.files.scenarios.objective import objective_keys, read_objective
from game.files.scenarios.original import Original
from game.files.scenarios.ranks import rank_keys
from game.files.scenarios.setting_out import deployment_cells, set_out
from game.files.toml import values
from game.files.toml.rewriting import Keys, as_typed, keys_in, rewritten, rows_in
from game.files.toml.tables import FORMAT, Table, listed
from game.files.toml.values import folded
from game.files.units.origins import unit_of
from game.files.units.unit_tables import stats_in_file
from game.rules.rule_sets import DEFAULT_RULES
from game.warbands.band import Unit

_LISTS = ("side", "power", "figure")


class _Run(NamedTuple):
    """Figures that one table can hold."""

    figures: list[Figure]
    unit: Unit
    source: int | None


def scenario_content(
    path: Path,
    scenario: Scenario,
    map_path: Path,
    pictures: Mapping[str, bytes],
    original: Original,
) -> bytes:
    """The standing figures where they stand. Terrain and doors are the map's to say."""
    state, old = with_arrivals_standing(scenario.setup), keys_in(path, original.content)
    maker = FigureRows(path, old, pictures)
    runs = list(_runs(state, original, maker))
    for run in runs:
        maker.define_powers_of(run.unit, run.source)
    top = _top(path, scenario, map_path, old)
    side_rows = _side_rows(state, old, runs, original.areas)
    keys = _with_sides(path, state, old, top, side_rows, runs, maker.power_rows)
    keys = _with_figures(path, map_path, state, keys, runs, maker)
    sources = {"figure": [run.source for run in runs]}
    if "side" in keys:
        names = {folded(row["name"]): source for source, row in side_rows}
        sources["side"] = [names.get(folded(row["name"])) for row in rows_in(keys, "side")]
    return rewritten(path, original.content, keys, sources)


def _runs(state: State, original: Original, maker: FigureRows) -> Iterator[_Run]:
    run, sources = None, dict(zip(state.figures, original.rows, strict=False))
    for figure in state.standing():
        source = sources.get(figure.id)
        unit = maker.for_anywhere(unit_of(figure.stats, maker.armoury, state.rules), source)
        is_alike = run and (run.unit, run.source) == (unit, source)
        if run and is_alike and not figure.leader and _like(run.figures[0]) == _like(figure):
            run.figures.append(figure)
        else:
            if run:
                yield run
            run = _Run([figure], unit, source)
    if run:
        yield run


def _like(figure: Figure) -> tuple[object, ...]:
    covers, rank = figure.watch and figure.watch.centre, (figure.commander, figure.arrives)
    looks = figure.hidden, figure.miniature, figure.seen_as, figure.height, figure.flame
    return figure.side, figure.hp, looks, covers, rank, figure.group


def _top(path: Path, scenario: Scenario, map_path: Path, old: Keys) -> Keys:
    """All but the lists of tables, and `players`."""
    state = scenario.setup
    new: Keys = {} if old else {"format": FORMAT}
    new["name"] = scenario.name
    if scenario.description:
        new["description"] = scenario.description
    new["map"] = map_name(path, map_path)
    with suppress(FileError):
        if find_map(Table(path, "", old, FILE_KEYS)).resolve() == map_path.resolve():
            new["map"] = old["map"]
    if state.rules != DEFAULT_RULES:
        new["rules"] = state.rules
    if state.space != DEFAULT_SPACE:
        new["space"] = state.space
    if "light" in old:
        new["light"] = state.terrain.markers.light
    if house := house_rule_keys(state.house):
        new["house_rules"] = house
    if state.objective:
        new["objective"] = objective_keys(state.objective)
    if not old:
        return new

    def meaning(keys: Keys) -> object:
        file = Table(path, "", keys, FILE_KEYS)
        objective = read_objective(file, [side.name for side in state.sides])
        heading = read_heading(file)._replace(budget=None, budget_in=UNIT_VALUE)
        return heading, keys.get("map"), objective, read_light(file)

    return as_typed({k: v for k, v in old.items() if k not in (*_LISTS, "players")}, new, meaning)


def _side_rows(
    state: State, old: Keys, runs: Sequence[_Run], areas: Sequence[Area]
) -> list[tuple[int | None, Keys]]:
    """A table for each side, and the index of the one that it had, under this name or another."""
    rows, figures = rows_in(old, "side"), rows_in(old, "figure")
    indices = {folded(str(row["name"])): index for index, row in enumerate(rows)}
    sources = {side.name: indices.pop(folded(side.name), None) for side in state.sides}
    for run in runs:
        if run.source is not None and sources[name := run.figures[0].side] is None:
            sources[name] = indices.pop(folded(str(figures[run.source]["side"])), None)
    manned = {run.figures[0].side for run in runs if run.source is not None}
    unmanned = [k for k in indices if all(folded(str(row["side"])) != k for row in figures)]
    tables = []
    for side in state.sides:
        source = sources[side.name]
        if source is None and side.name not in manned and unmanned:
            source = indices.pop(unmanned.pop(0))
        row = {} if source is None else dict(rows[source])
        if folded(str(row.get("name", ""))) != folded(side.name):
            row["name"] = side.name
        if values.yes_or_no(row.get("surprised", False)) != side.surprised:
            row["surprised"] = side.surprised
        if "deploy" in row and not deployment_cells(state.terrain, named := str(row["deploy"])):
            was = [area.cells for area in areas if folded(area.name) == folded(named)]
            renamed = (a.name for a in state.terrain.areas if a.kind == "deploy" and a.cells in was)
            row["deploy"] = next(renamed, None)
        tables.append((source, {key: value for key, value in row.items() if value is not None}))
    return tables


def _with_sides(
    path: Path,
    state: State,
    old: Keys,
    top: Keys,
    side_rows: list[tuple[int | None, Keys]],
    runs: Sequence[_Run],
    power_rows: list[Keys],
) -> Keys:
    """The whole file, but that each figure has only its side."""
    figures = []
    for run in runs:
        side = run.figures[0].side
        typed = side if run.source is None else rows_in(old, "figure")[run.source]["side"]
        figures.append({"side": typed if folded(str(typed)) == folded(side) else side})
    manned = {run.figures[0].side for run in runs}
    kept = sorted((pair for pair in side_rows if pair[0] is not None), key=lambda p: p[0] or 0)
    needed = [row for _, row in kept]
    needed += [r for n, r in side_rows if n is None and (len(r) > 1 or r["name"] not in manned)]
    if state.players:
        is_same = folded(str(old.get("players", ""))) == folded(state.players)
        top = top | {"players": old["players"] if is_same else state.players}
    lists = {"side": needed, "power": power_rows, "figure": figures}
    order = [kind for kind in _LISTS[:2] if kind not in old] + [k for k in old if k in _LISTS]
    keys = top | {kind: lists[kind] for kind in (*order, "figure") if lists[kind]}
    with suppress(FileError):
        if tuple(read_sides(Table(path, "", keys, FILE_KEYS))[0].values()) == state.sides:
            return keys
    # Sides are numbered as they are first mentioned.
    every = [row | {"name": s.name} for (_, row), s in zip(side_rows, state.sides, strict=True)]
    return top | {"side": every} | {key: value for key, value in keys.items() if key != "side"}


def _with_figures(
    path: Path, map_path: Path, state: State, keys: Keys, runs: Sequence[_Run], maker: FigureRows
) -> Keys:
    """What a table leaves to the reader, such as where a crowd stands, stays so while it holds."""

    def meaning(table: Table, unit: Unit) -> object:
        stats = stats_in_file(unit, maker.armoury, state.rules, state.house)
        return folded(table.need("side", values.name)), read_group(
            table, unit, stats, {}, state.space
        )

    exact = [_placing_keys(state, run, maker.old) for run in runs]
    for index in _identified(state, runs, maker.old):
        exact[index]["identified"] = True
    loose = [_left_to_the_reader(run, maker.old) for run in runs]
    rows: list[Keys] = [{}] * len(runs)
    stale = set(range(len(runs)))
    while stale:
        for index in stale:
            run, typed = runs[index], loose[index]
            placing = {k: v for k, v in (exact[index] | typed).items() if v is not None}
            placing |= {"count": len(run.figures)} if "at" in typed else {}
            rows[index] = maker.row(run.unit, run.source, placing, meaning)
        if not any(loose):
            break
        wrong = _misread(Table(path, "", keys | {"figure": rows}, FILE_KEYS), map_path, state, runs)
        pinned = [(index, key) for index, key in wrong if key in loose[index]]
        if wrong and not pinned:
            pinned = [(index, key) for index, typed in enumerate(loose) for key in typed]
        for index, key in pinned:
            del loose[index][key]
        stale = {index for index, _ in pinned}
    return keys | {"figure": rows} if rows else keys


def _placing_keys(state: State, run: _Run, old: list[Keys]) -> Keys:
    first, cells = run.figures[0], [str(figure.at) for figure in run.figures]
    row: Keys = {"side": first.side, "at": cells if len(cells) > 1 else cells[0]}
    if first.hp < first.stats.hp and run.source is not None and "wounds" in old[run.source]:
        row["wounds"] = first.stats.hp - first.hp
    elif first.hp != first.stats.hp:
        row["current_hp"] = first.hp
    if first.watch:
        row["covers"] = str(first.watch.centre)
    if first.flame:
        row["carries"] = first.flame.kind
    plain = "height", "hidden", "miniature", "seen_as", "group"
    row |= {key: value for key in plain if (value := getattr(first, key))}
    return row | rank_keys(state, first)


def _identified(state: State, runs: Sequence[_Run], old: list[Keys]) -> Iterator[int]:
    """The tables to say that the players know a name: those that did, or else the first."""
    for name in state.identified:
        firsts = [(index, run, run.figures[0]) for index, run in enumerate(runs)]
        able = [(i, run.source) for i, run, f in firsts if f.stats.name == name and not f.seen_as]
        rows = {index: {} if source is None else old[source] for index, source in able}
        said = [i for i, row in rows.items() if values.yes_or_no(row.get("identified", False))]
        yield from said or list(rows)[:1]


def _left_to_the_reader(run: _Run, old: list[Keys]) -> Keys:
    """The old table's values whose meaning depends on the map or on other figures."""
    if run.source is None:
        return {}
    row, first = old[run.source], run.figures[0]
    typed = {"commander": row.get("commander")}
    if typed["commander"] is None and first.commander is None:
        del typed["commander"]
    if "covers" in row and not first.arrives:
        typed["covers"] = row["covers"]
    places = listed(row.get("at", []))
    if len(places) not in (0, 1, len(run.figures)):
        return typed
    if len(places) < values.whole_number(row.get("count", 1), 1, MOST_FIGURES):
        return typed | {"at": row.get("at")}
    return typed | ({"at": row["at"]} if not all(map(_is_cell, places)) else {})


def _is_cell(place: object) -> bool:
    try:
        values.cell(place)
    except ValueError:
        return False
    return True


def _misread(
    file: Table, map_path: Path, state: State, runs: Sequence[_Run]
) -> list[tuple[int, str]]:
    """Each table and key by which the file would not give these figures."""
    try:
        read = set_out(draft_in(file, map_path=map_path), state.terrain).setup
    except FileError as error:
        key = next((key for key in ("covers", "commander") if key in error.problem), "at")
        places = [f"figure {number}" for number in range(1, len(runs) + 1)]
        return [(places.index(error.place), key)] if error.place in places else [(0, "")]
    owners = [(index, figure) for index, run in enumerate(runs) for figure in run.figures]
    return list({
        (index, key)
        for (index, wanted), found in zip(owners, read.figures.values(), strict=True)
        for key, value in _as_read(wanted).items()
        if value != _as_read(found)[key]
    })  # fmt: skip


def _as_read(figure: Figure) -> Keys:
    covers = figure.watch and figure.watch.centre
    return {"at": figure.at, "covers": covers, "commander": figure.commander}
