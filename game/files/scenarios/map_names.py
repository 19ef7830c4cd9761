"""From what a scenario's `map` says to a file, and back."""

import os
from pathlib import Path

from game.files.disk import files_in
from game.files.errors import did_you_mean, quoted
from game.files.folders import bundled, name_among_maps
from game.files.maps.open_map import MAP_SUFFIXES
from game.files.names import beside
from game.files.toml.tables import Table, reference_in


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
    if (name := name_among_maps(map_path)) and map_called(scenario, name) == map_path:
        return name
    try:
        return Path(os.path.relpath(map_path, scenario.parent.resolve())).as_posix()
    except ValueError:  # They are on different Windows drives.
        return map_path.as_posix()
