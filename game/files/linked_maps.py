"""The names by which a game knows its maps, and the files that they lead to.

In a file, an exit names its target from where that file is. In a game it must hold from anywhere,
so it is a bundled name, a path within the user's scenarios, or else a whole path.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from game.battle.model.state import MapName, State
from game.board.markers import Markers
from game.files.disk import changed_at, files_in, holds
from game.files.errors import FileError
from game.files.folders import bundled, is_bundled, name_among_maps, user_folder
from game.files.images import PICTURE_SUFFIXES
from game.files.maps.game_map import GameMap
from game.files.maps.open_map import MAP_SUFFIXES, open_map
from game.files.names import absence, file_at, in_words, is_same_file
from game.files.opening import SCENARIO_SUFFIX, Setup, open_scenario, state_of
from game.files.scenarios.dependents import used_by
from game.files.scenarios.map_names import map_name

SUFFIXES = (SCENARIO_SUFFIX, *MAP_SUFFIXES)


def _own_folder() -> Path:
    return user_folder() / "scenarios"


def _lasting_name(path: Path) -> str:
    whole, own = Path(os.path.realpath(path)), Path(os.path.realpath(_own_folder()))
    if (name := name_among_maps(whole)) and _in(name, [bundled("maps")]) == whole:
        return name
    name = (whole.relative_to(own) if whole.is_relative_to(own) else whole).as_posix()
    return name.encode(errors="replace").decode()  # JSON holds only Unicode.


def _in(name: str, folders: Sequence[Path]) -> Path | None:
    """With no suffix, a scenario comes before the map that it is set on."""
    names = [] if name.lower().endswith(SUFFIXES) else [name + each for each in SUFFIXES]
    names += [name] * ("." in name)
    found = (file_at(folder, each) for folder in folders for each in names)
    return next(filter(None, found), None)


def _located(name: str, near: Sequence[Path]) -> Path | None:
    """One that has been moved is looked for by ever less of the end of its path."""
    parts, folders = PurePosixPath(name).parts, [*near, _own_folder()]
    homes = [bundled("maps"), _own_folder()]
    if found := _in(name, homes[::-1] if name.lower().endswith(SUFFIXES) else homes):
        return found
    tails = ("/".join(parts[start:]) for start in range(len(parts)))
    return next(filter(None, (_in(tail, folders) for tail in tails)), None)


def locate(name: str, near: Sequence[Path]) -> Path:
    """The file that a game knows by this name. `near` are other folders. Raises FileError."""
    if found := _located(name, near):
        return found
    mend = "Put it beside the saved game or among your scenarios, or have the GM link another map"
    raise FileError(Path(name), f"it {absence(_own_folder(), name)}. {mend}")


def open_for(game: State, path: Path) -> Setup | GameMap:
    """Under the game's rules. Raises FileError."""
    is_scenario = path.suffix.lower() == SCENARIO_SUFFIX
    return open_scenario(path, game.rules, game.house) if is_scenario else open_map(path)


def title_of(game: State, name: str) -> str:
    """What to call the map that an exit leads to, without opening it."""
    there = game if game.map.is_called(name) else game.visited(name)
    if there:
        return there.map.title or "the first map"
    path = PurePosixPath(name)
    return in_words(path.stem if path.suffix.lower() in SUFFIXES else path.name)


def linked(opened: Setup | GameMap, game: State | None = None, near: Sequence[Path] = ()) -> State:
    """Its first state, with itself and its exits named as a game knows them."""
    is_scenario = isinstance(opened, Setup)
    title = opened.scenario.name if isinstance(opened, Setup) else in_words(opened.name)
    map_source = opened.map_source if isinstance(opened, Setup) else None
    sources = list(filter(None, (opened.source, map_source)))
    folders = [source.parent for source in reversed(sources)]  # Exits are in the map's file.
    name_of = _namer(game, [*folders, *near])
    files = [*map(name_of, sources), "", ""]
    state = replace(state_of(opened), map=MapName(files[0], title, files[1] * is_scenario))
    markers = state.terrain.markers
    if not markers.exits:
        return state

    def target(typed: str) -> str:
        if path := _in(typed, [*folders, bundled("maps")]):
            return name_of(_prepared_from(path, sources) or path)
        # It may yet be made, and until then its stairs say that it is missing.
        whole = (folders or [_own_folder()])[0].absolute() / typed.replace("\\", "/")
        return Path(os.path.normpath(whole)).as_posix().encode(errors="replace").decode()

    exits = tuple(replace(each, to=target(each.to)) for each in markers.exits)
    return replace(state, terrain=replace(state.terrain, markers=replace(markers, exits=exits)))


def _prepared_from(picture: Path, sources: Sequence[Path]) -> Path | None:
    """The latest scenario that was made from a bare picture, other than these files.

    Stairs are often laid to a picture before it has been given its walls and monsters.
    """
    if picture.suffix.lower() not in PICTURE_SUFFIXES:
        return None

    def is_on_it(scenario: Path) -> bool:
        with suppress(FileError):
            maps = (each for each in used_by(scenario) if not is_bundled(each))
            return any(holds(picture, p) for m in maps for p in open_map(m).art.pictures.values())
        return False

    folders = dict.fromkeys((picture.parent, *(each.parent for each in sources), _own_folder()))
    files = (file for folder in folders for file in files_in(folder, SCENARIO_SUFFIX))
    others = (file for file in files if not any(is_same_file(file, each) for each in sources))
    return next(filter(is_on_it, sorted(others, key=changed_at, reverse=True)), None)


def exit_name(path: Path, game: State | None) -> str:
    """For a new exit, in a game or else in the editor, where `saved_at` later shortens it."""
    return _namer(game, ())(path) if game else path.resolve().as_posix()


def saved_at(markers: Markers, sources: Iterable[Path | None], path: Path) -> Markers:
    """With each exit named from a map at `path`, where it was named from these files."""
    before = [*(source.parent for source in sources if source), bundled("maps")]

    def target(typed: str) -> str:
        is_whole = Path(typed).is_absolute()
        if (found := Path(typed) if is_whole else _in(typed, before)) is None:
            return typed
        shipped = name_among_maps(found.resolve())
        names = [typed] * (not is_whole) + ([shipped, shipped + found.suffix] if shipped else [])
        good = (name for name in names if _in(name, [path.parent, bundled("maps")]) == found)
        return next(good, None) or map_name(path, found)

    return replace(markers, exits=tuple(replace(e, to=target(e.to)) for e in markers.exits))


def _namer(game: State | None, near: Sequence[Path]) -> Callable[[Path], str]:
    """A file keeps the name that the game has for it, even if it has been moved since."""
    known = {name: _located(name, near) for name in (_names_in(game) if game else ())}

    def name_of(path: Path) -> str:
        same = (name for name, found in known.items() if found and is_same_file(found, path))
        return next(same, None) or _lasting_name(path)

    return name_of


def _names_in(game: State) -> Iterable[str]:
    maps = game, *game.elsewhere
    own = (name for each in maps for name in (each.map.file, each.map.map_file))
    targets = (way.to for each in maps for way in each.terrain.markers.exits)
    return dict.fromkeys(filter(None, (*own, *targets)))
