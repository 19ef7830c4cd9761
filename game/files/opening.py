"""The one way in for whatever a user names: a map, a scenario or a saved battle."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from game.battle.model.house_rules import HouseRules
from game.battle.model.scenario import Scenario
from game.battle.model.state import State
from game.files.autosaves.battles import read_battle
from game.files.autosaves.entries import JOURNAL_SUFFIX
from game.files.disk import files_in
from game.files.errors import FileError, did_you_mean
from game.files.folders import bundled, user_folder
from game.files.maps.formats import NotAMap
from game.files.maps.game_map import UNMARKED_WALLS, GameMap, MapArt
from game.files.maps.open_map import by_words_alone, open_map
from game.files.names import file_at
from game.files.saves import SAVE_SUFFIX, SavedBattle, read_save
from game.files.scenarios.drafts import Draft, read_draft
from game.files.scenarios.map_names import maps_in
from game.files.scenarios.scenario_map import scenario_map
from game.files.scenarios.setting_out import set_out
from game.files.toml.values import folded
from game.rules.rule_sets import DEFAULT_RULES

SCENARIO_SUFFIX = ".toml"


@dataclass(frozen=True)
class Setup:
    """An opened scenario, with its art and pictures."""

    scenario: Scenario
    art: MapArt
    pictures: dict[str, bytes]
    """Users' token pictures, by `StatBlock.picture`."""
    warnings: tuple[str, ...]
    source: Path | None
    map_source: Path | None
    map_warnings: tuple[str, ...] = ()
    """Those of the `warnings` that are about the map."""
    lacks_picture: bool = False


class Summary(NamedTuple):
    """A scenario as a list shows it."""

    name: str
    description: str
    map_path: Path
    sides: dict[str, int]
    """How many figures each side has, the players' side first. Hidden ones are not counted."""
    house: HouseRules
    rules: str


def bundled_scenarios() -> list[Path]:
    return files_in(bundled("maps"), SCENARIO_SUFFIX)


def user_scenarios() -> list[Path]:
    return files_in(user_folder() / "scenarios", SCENARIO_SUFFIX)


def bundled_maps() -> list[Path]:
    return maps_in(bundled("maps"))


def find(name_or_path: str | Path, others: Sequence[Path] = ()) -> Path:
    """A file at this path, or else the scenario, bundled map, adventure or other so named."""
    path = Path(name_or_path)
    # Unlike Path's methods, these don't raise for a name that is too long or forbidden.
    if os.path.isfile(path):  # noqa: PTH113
        return path
    if (len(path.parts) > 1 or path.suffix) and (
        spelt := file_at(Path(), str(name_or_path).strip())
    ):
        return spelt
    adventures = files_in(bundled("assets") / "adventures", SCENARIO_SUFFIX)
    named = [*bundled_scenarios(), *bundled_maps(), *user_scenarios(), *adventures, *others]
    for known in named:
        if folded(str(name_or_path)) in (folded(known.stem), folded(known.name)):
            return known
    if os.path.isdir(path):  # noqa: PTH112
        raise FileError(path, "this is a folder, not a file")
    if os.path.exists(path):  # noqa: PTH110
        raise FileError(path, "this is a device or a pipe, not a file")
    near = files_in(path.parent)
    if len(path.parts) > 1 or path.suffix:
        raise FileError(path, f"there is no such file{_like(path, near)}")
    mend = _like(path, near) or did_you_mean(path.name, (known.stem for known in named))
    mend = mend or f": try {', '.join(known.stem for known in bundled_scenarios())}"
    raise FileError(path, f"there is no such file, and nothing bundled has that name{mend}")


def _like(path: Path, files: list[Path]) -> str:
    """Suggests a file. Stems decide, since a shared suffix makes any short names close."""
    alike = [file.name for file in files if did_you_mean(path.stem, [file.stem])]
    return did_you_mean(path.name, alike)


def open_file(name_or_path: str | Path) -> Setup | SavedBattle | GameMap:
    path = find(name_or_path)
    suffix = path.suffix.lower()
    if suffix == SCENARIO_SUFFIX:
        return open_scenario(path)
    if suffix == SAVE_SUFFIX:
        return read_save(path)
    if suffix == JOURNAL_SUFFIX:
        return read_battle(path)
    try:
        return open_map(path)
    except NotAMap as error:
        kinds = f"a scenario ({SCENARIO_SUFFIX}) or a saved battle ({SAVE_SUFFIX})"
        raise FileError(path, f"by its name it is not {kinds}, and {error.problem}") from None


def open_scenario(path: Path, rules: str | None = None, house: HouseRules | None = None) -> Setup:
    """`rules` and `house` stand in for the file's own."""
    draft = read_draft(path, rules, house)
    game_map, scenario = on_its_map(draft)
    warnings = (*game_map.warnings, *draft.warnings)
    sources = draft.path, draft.map_path
    of_map = game_map.warnings, game_map.lacks_picture
    return Setup(scenario, game_map.art, draft.pictures, warnings, *sources, *of_map)


def on_its_map(draft: Draft) -> tuple[GameMap, Scenario]:
    """One that does not fit among the walls guessed at in a Tiled map is set out without them."""
    game_map = scenario_map(draft, path := _map_path(draft))
    warnings = tuple(each for each in game_map.warnings if each != UNMARKED_WALLS)
    try:
        return replace(game_map, warnings=warnings), set_out(draft, game_map.terrain)
    except FileError as error:
        with suppress(FileError):
            plain = by_words_alone(path)
            why = f"its collision marks are not taken for walls, since {error.problem}"
            return replace(plain, warnings=(*warnings, why)), set_out(draft, plain.terrain)
        raise


def _map_path(draft: Draft) -> Path:
    if draft.map_path is None:
        raise FileError(draft.path, "it has no 'map', so it is a war band and not a scenario")
    return draft.map_path


def summary(path: Path) -> Summary:
    """What a list of scenarios shows, without opening the map. Raises FileError."""
    draft = read_draft(path)
    shown = [group for group in draft.groups if not (group.hidden or group.rank.arrives)]
    sides = {side.name: sum(g.count for g in shown if g.side == side.name) for side in draft.sides}
    return Summary(draft.name, draft.description, _map_path(draft), sides, draft.house, draft.rules)


def art_of(opened: Setup | SavedBattle | GameMap) -> MapArt:
    """Of the map that a file leaves the game on."""
    return opened.art_of(opened.battle.state) if isinstance(opened, SavedBattle) else opened.art


def state_of(opened: Setup | SavedBattle | GameMap) -> State:
    """The mat as a file leaves it. A bare map has no figures and the usual rules."""
    if isinstance(opened, Setup):
        return opened.scenario.setup
    if isinstance(opened, SavedBattle):
        return opened.battle.state
    terrain = opened.terrain
    return State(DEFAULT_RULES, HouseRules(), terrain, (), {}, terrain.doors_open_at_start())
