"""Reading and finding adventures."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from game.battle.model.objectives import UNIT_VALUE
from game.battle.model.state import Side, State
from game.files.campaigns.dungeons import staged, without_allies
from game.files.disk import files_in
from game.files.errors import did_you_mean, quoted
from game.files.folders import bundled, user_folder
from game.files.names import beside
from game.files.opening import SCENARIO_SUFFIX, Setup, bundled_scenarios, on_its_map
from game.files.saves import SavedBattle
from game.files.scenarios.drafts import Draft, read_draft
from game.files.scenarios.setting_out import deployment_cells
from game.files.toml import values
from game.files.toml.tables import Table, listed, read_table, reference_in, top_keys
from game.files.units.armoury import bundled_gear
from game.grid.cells import Cell
from game.rules.key.computer_gm import is_dungeon
from game.rules.rule_sets import DEFAULT_RULES
from game.warbands.campaigns.campaign import Adventure, Chapter, OnDefeat, Rest

MOST_BATTLES = 50
BAND = "the band"
"""The side that it is given in a scenario that has only the enemy."""

_FILE_KEYS = ("format", "name", "description", "value", "value_in", "gold", "ending", "battle")
_BATTLE_KEYS = (
    "scenario", "name", "story", "victory", "defeat", "gold", "items", "experience", "rest",
    "on_defeat", "allies",
)  # fmt: skip


class Stage(NamedTuple):
    """A battle's maps and enemies, before the band comes."""

    saved: SavedBattle
    map_path: Path


@dataclass(frozen=True)
class OpenAdventure:
    """An adventure, with each battle's scenario opened."""

    adventure: Adventure
    stages: tuple[Stage, ...]
    warnings: tuple[str, ...]


def bundled_adventures() -> list[Path]:
    return list(filter(is_adventure, files_in(bundled("assets") / "adventures")))


def user_adventures() -> list[Path]:
    return list(filter(is_adventure, files_in(user_folder() / "adventures")))


def is_adventure(path: Path) -> bool:
    """It has battles and no map. A file that cannot be read is not known to be one."""
    keys = top_keys(path)
    return "map" not in keys and not keys.isdisjoint({"battle", "battles", "ending"})


def adventure_name(path: Path) -> str:
    """Without opening its maps. Raises FileError."""
    return read_table(path, _FILE_KEYS).name()


def read_adventure(path: Path, rules: str = DEFAULT_RULES) -> OpenAdventure:
    """Every battle is set out under these rules, whatever its scenario says."""
    file = read_table(path, _FILE_KEYS)
    tables = file.tables("battle", "battle", _BATTLE_KEYS)
    if not 1 <= len(tables) <= MOST_BATTLES:
        raise file.error(f"it has {len(tables)} [[battle]] tables: write 1 to {MOST_BATTLES}")
    chapters, stages, warnings = [], [], []
    for table in tables:
        draft = _with_the_band(read_draft(_scenario_path(table), rules))
        stage = _stage(table, draft)
        chapters.append(_chapter(table, draft, stage.saved.battle.state))
        if not table.get("allies", values.yes_or_no, True):
            stage.saved.battle = without_allies(stage.saved.battle)
        stages.append(stage)
        warnings += [f"{table.place}: {warning}" for warning in stage.saved.warnings]
    adventure = Adventure(
        name=file.name(),
        chapters=tuple(chapters),
        description=file.get("description", _prose, ""),
        value=file.get("value", partial(values.whole_number, least=1, most=9999), None),
        value_in=file.get("value_in", values.measure, UNIT_VALUE),
        gold=file.get("gold", values.gold, 0),
        ending=file.get("ending", _prose, ""),
    )
    return OpenAdventure(adventure, tuple(stages), tuple(warnings))


def _prose(value: object) -> str:
    r"""Only an empty line ends a paragraph.

    >>> _prose("It was\n  late.\n \nWe ran.")
    'It was late.\n\nWe ran.'
    """
    lines = "\n".join(line.strip() for line in values.text(value).split("\n"))
    return "\n\n".join(" ".join(part.split()) for part in lines.split("\n\n") if part.strip())


def _scenario_path(table: Table) -> Path:
    typed = reference_in(table, "scenario")
    named = {values.folded(path.stem): path for path in bundled_scenarios()}
    near = beside(table.path, typed) or beside(table.path, typed + SCENARIO_SUFFIX)
    if (path := near or named.get(values.folded(typed))) is None:
        known = [*(each.name for each in files_in(table.path.parent)), *named]
        problem = f"there is no scenario {quoted(typed)} beside this file or among the bundled ones"
        raise table.error(problem + did_you_mean(typed, known))
    if path.suffix.lower() != SCENARIO_SUFFIX or is_adventure(path):
        raise table.bad_value("scenario", "name a scenario's file, which has a 'map' and figures")
    return path


def _with_the_band(draft: Draft) -> Draft:
    """The band is the players' side, unless the only side is the enemy."""
    if len(draft.sides) > 1 or any(values.folded(s.name) == BAND for s in draft.sides):
        return draft
    return replace(draft, sides=(Side(BAND), *draft.sides))


def _stage(table: Table, draft: Draft) -> Stage:
    if draft.map_path is None:
        raise table.bad_value("scenario", "it has no 'map', so it is not a scenario")
    (game_map, scenario), sources = on_its_map(draft), (draft.path, draft.map_path)
    setup = Setup(scenario, game_map.art, draft.pictures, (), *sources, tuple(game_map.warnings))
    saved = staged(setup, table.path)
    maps, band = (saved.battle.state, *saved.battle.state.elsewhere), draft.sides[0].name
    if all(figure.side == band for each in maps for figure in each.figures.values()):
        raise table.bad_value("scenario", "it has no enemy for the band to fight")
    return Stage(saved, draft.map_path)


def _chapter(table: Table, draft: Draft, scene: State) -> Chapter:
    return Chapter(
        name=table.get("name", values.name, draft.name),
        deploy=_deployment_area(table, draft, scene),
        story=table.get("story", _prose, draft.description),
        victory=table.get("victory", _prose, ""),
        defeat=table.get("defeat", _prose, ""),
        gold=table.get("gold", values.gold, None),
        items=_items(table),
        experience=table.get("experience", _experience, None),
        rest=table.get("rest", partial(values.one_of, words=get_args(Rest)), "short"),
        on_defeat=table.get(
            "on_defeat", partial(values.one_of, words=get_args(OnDefeat)), "try again"
        ),
        is_dungeon=is_dungeon(scene),
    )


def _experience(value: object) -> int:
    return values.whole_number(value, 0, 1_000_000, "xp")


def _items(table: Table) -> tuple[str, ...]:
    gear = bundled_gear()
    typed: list[str] = table.get("items", lambda value: list(map(values.name, listed(value))), [])
    for name in typed:
        if values.folded(name) not in gear:
            mend = did_you_mean(name, [item.name for item in gear.values()])
            raise table.error(f"there is no item called {quoted(name)}{mend}")
    return tuple(map(values.folded, typed))


def _deployment_area(table: Table, draft: Draft, scene: State) -> tuple[Cell, ...]:
    """The first side's, or else the cells of the friends that the scenario gives the band."""
    side = scene.sides[0].name
    if cells := deployment_cells(scene.terrain, draft.deploy.get(side, side), "1"):
        return tuple(cells)
    if cells := [figure.cell for figure in scene.figures.values() if figure.side == side]:
        return tuple(cells)
    raise table.bad_value("scenario", "its map needs a deployment area named '1' for the band")
