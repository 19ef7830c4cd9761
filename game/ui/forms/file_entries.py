"""The lists of scenarios, maps and saved battles that there are to choose from."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, TypeAlias

from game.battle.model.house_rules import HouseRules
from game.files.disk import changed_at, files_in
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.names import in_words
from game.files.opening import bundled_maps, bundled_scenarios, summary, user_scenarios
from game.files.read_once import sharing_reads
from game.files.saves import SAVE_SUFFIX, saves_folder
from game.files.scenarios.map_names import maps_in
from game.ui.presenters.autosaves import day_and_time
from game.util.words import sentence

Kind: TypeAlias = Literal["scenarios", "maps", "saves"]

_FIRST = ("tavern-brawl", "river-ford", "tavern", "ford")
"""The gentlest to begin with."""


@dataclass(frozen=True)
class Entry:
    kind: Kind
    path: Path
    name: str
    detail: str
    description: str = ""
    art_from: Path | None = None
    """None if the file is broken, and then `description` says how."""
    sides: dict[str, int] = field(default_factory=dict)
    house: HouseRules | None = None
    rules: str = ""


def entries(kind: Kind) -> list[Entry]:
    if kind == "scenarios":
        own = sorted(user_scenarios(), key=changed_at, reverse=True)
        with sharing_reads():
            listed = [_scenario(path) for path in (*own, *_in_order(bundled_scenarios()))]
        # A scenario and its copies have one name, so their files tell them apart.
        names = Counter(entry.name for entry in listed)
        return [
            replace(e, detail=e.path.name)
            if names[e.name] > 1 and e.path in own and e.art_from
            else e
            for e in listed
        ]
    if kind == "maps":
        own = [path for path in maps_in(user_folder() / "scenarios") if path.suffix == ".tmx"]
        return [_map(path) for path in (*_in_order(bundled_maps()), *own)]
    saves = files_in(saves_folder(), SAVE_SUFFIX)
    return [_save(path) for path in sorted(saves, key=changed_at, reverse=True)]


def _in_order(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=lambda p: _FIRST.index(p.stem) if p.stem in _FIRST else len(_FIRST))


def _scenario(path: Path) -> Entry:
    try:
        about = summary(path)
    except FileError as error:
        return Entry("scenarios", path, path.stem, "Cannot be read", str(error))
    detail = sentence(" against ".join(about.sides))
    entry = Entry("scenarios", path, about.name, detail, about.description, about.map_path)
    return replace(entry, sides=about.sides, house=about.house, rules=about.rules)


def _map(path: Path) -> Entry:
    words = "Put your own figures on this map, change its walls and ground, and fight on it."
    return Entry("maps", path, in_words(path.stem), "Map", words, path)


def _save(path: Path) -> Entry:
    when = day_and_time(changed_at(path))
    return Entry("saves", path, path.stem, sentence(when), f"Saved {when}.", path)
