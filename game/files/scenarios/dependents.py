"""Finds the user's files that would change if a map or a scenario did."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from game.files.disk import files_in
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.names import beside, is_same_file
from game.files.scenarios.map_names import map_called
from game.files.toml.rewriting import plain_keys, rows_in
from game.files.toml.toml_text import read_toml

_MOST_FOLDERS = 50


def dependents(path: Path, elsewhere: Iterable[Path] = ()) -> list[Path]:
    """The scenarios that use this map, or the adventures that use this scenario.

    They are looked for in and beside its folder, in the user's own folders, and in these.
    """
    folder = path.resolve().parent
    near = [folder, folder.parent, *_folders_in(folder), *_folders_in(folder.parent)]
    own = [user_folder(), *_folders_in(user_folder()), *_folders_in(user_folder() / "adventures")]
    folders = dict.fromkeys(each.resolve() for each in (*near, *own, *elsewhere))
    files = (f for each in folders for f in files_in(each, ".toml") if not is_shared_by_all(f))
    return [file for file in files if any(is_same_file(used, path) for used in used_by(file))]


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


def used_by(file: Path) -> Iterator[Path]:
    """A scenario's map, or an adventure's scenarios."""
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
