"""From a scenario to its map, and from a map or a scenario to the files that depend on it."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from game.files.disk import files_in
from game.files.errors import FileError, did_you_mean, quoted
from game.files.folders import bundled, user_folder
from game.files.maps.open_map import MAP_SUFFIXES
from game.files.names import beside, is_same_file
from game.files.toml.rewriting import plain_keys, rows_in
from game.files.toml.tables import Table, reference_in
from game.files.toml.toml_text import read_toml

_MOST_FOLDERS = 50


def maps_in(folder: Path) -> list[Path]:
    return files_in(folder, *MAP_SUFFIXES)


def find_map(file: Table) -> Path:
    typed = reference_in(file, "map")
    if path := map_called(file.path, typed):
        return path
    known = [path.name for path in maps_in(file.path.parent)]
    known += [path.stem for path in maps_in(bundled("maps"))]
    problem = f"there is no map {quoted(typed)} beside this file or among the bundled maps"
    raise file.error(problem + did_you_mean(typed, known))


def map_called(scenario: Path, typed: str) -> Path | None:
    # Tiled's suffixes come first, so that a picture made of "tavern" is never taken for the map.
    names = [typed] * bool(Path(typed).suffix) + [typed + suffix for suffix in MAP_SUFFIXES]
    homes = (scenario, bundled("maps") / scenario.name)
    return next((path for name in names for home in homes if (path := beside(home, name))), None)


def map_name(scenario: Path, map_path: Path) -> str:
    """What to write so that the scenario still finds its map when its folder is moved."""
    map_path = map_path.resolve()
    if map_path.parent == bundled("maps") and map_called(scenario, map_path.stem) == map_path:
        return map_path.stem
    try:
        return Path(os.path.relpath(map_path, scenario.parent.resolve())).as_posix()
    except ValueError:  # They are on different Windows drives.
        return map_path.as_posix()


def dependents(path: Path, elsewhere: Iterable[Path] = ()) -> list[Path]:
    """The scenarios that use this map, or the adventures that use this scenario.

    They are looked for in and beside its folder, in the user's own folders, and in these.
    """
    folder = path.resolve().parent
    near = [folder, folder.parent, *_folders_in(folder), *_folders_in(folder.parent)]
    own = [user_folder(), *_folders_in(user_folder()), *_folders_in(user_folder() / "adventures")]
    folders = dict.fromkeys(each.resolve() for each in (*near, *own, *elsewhere))
    files = (file for each in folders for file in files_in(each, ".toml"))
    return [file for file in files if any(is_same_file(used, path) for used in _used_by(file))]


def is_shared_by_all(path: Path) -> bool:
    """Whether it is the user's own bestiary or list of powers."""
    return any(is_same_file(path, user_folder() / n) for n in ("bestiary.toml", "powers.toml"))


def _folders_in(folder: Path) -> list[Path]:
    """None of a folder that holds everything: macOS asks the user about each of those at home."""
    try:
        found = [each for each in folder.iterdir() if each.name[0] != "." and each.is_dir()]
    except OSError:
        return []
    return [] if folder == Path.home() or len(found) > _MOST_FOLDERS else sorted(found)


def _used_by(file: Path) -> Iterator[Path]:
    try:
        keys = plain_keys(read_toml(file))
    except FileError:
        return
    if "map" in keys and (found := map_called(file, str(keys["map"]).strip())):
        yield found
    for row in rows_in(keys, "battle"):
        typed = str(row.get("scenario", "")).strip() if isinstance(row, dict) else ""
        if found := beside(file, typed) or beside(file, f"{typed}.toml"):
            yield found
