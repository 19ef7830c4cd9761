"""What a user has made, as a set of marks, and the places where each mark can be found.

Every edit adds a mark that no other edit does: a painted cell, a figure, a hired creature, or a
command with all the commands before it. So a place holds a piece of work if it has its marks.
"""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from game.files.autosaves.battles import read_battle
from game.files.autosaves.documents import band_in, sketch_in
from game.files.autosaves.entries import read_journal
from game.files.autosaves.store import all_autosaves
from game.files.folders import user_folder
from game.files.maps.open_map import open_map
from game.files.opening import open_file
from game.files.saves import read_save
from game.files.toml.toml_text import read_toml
from game.files.toml.values import folded
from game.files.user_files import all_versions
from game.ui.screens.bands.builder import Builder
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.editor.screen import Editor


def of_line(first, records):
    marks, so_far = set(), first.seed
    for number, record in enumerate(records, 1):
        so_far = hash((so_far, repr(record.command)))
        if number > 1:  # The first is initiative, which rolls itself.
            marks.add(("command", number, so_far))
    return marks


def of_battle(battle):
    return set().union(*(of_line(battle.states[0], line) for line in battle.history.lines()))


def _of_terrain(terrain):
    return {("cell", int(x), int(y)) for y, x in np.argwhere(terrain.ground_array())}


def _of_state(state):
    return _of_terrain(state.terrain) | {("figure", folded(f.name)) for f in state.figures.values()}


def _of_band(band):
    return {("creature", unit.hired) for unit in band.units}


def of_screen(screen):
    """None for a screen in which nothing is made."""
    if isinstance(screen, BattleScreen):
        return of_battle(screen.match.battle)
    if isinstance(screen, Editor):
        return _of_state(screen.context.state)
    return _of_band(screen.band) if isinstance(screen, Builder) else None


@cache
def _of_content(suffix, content):
    """Of one file alone, so a scenario's are without its map's."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / f"file{suffix}").write_bytes(content)
        if suffix == ".battle":
            return of_battle(read_save(path).battle)
        if suffix == ".tmx":
            return _of_terrain(open_map(path).terrain)
        keys = read_toml(path)
    kind, key = ("figure", "name") if "map" in keys else ("creature", "unit")
    return {(kind, folded(row[key])) for row in keys.get("figure", ())}


def files(folder, suffix):
    return sorted((user_folder() / folder).glob(f"*{suffix}"))


def of_documents():
    """Each save, band and scenario as it opens, and each map."""
    paths = [*files("saves", ".battle"), *files("bands", ".toml"), *files("scenarios", ".tmx")]
    found = {path: _of_content(path.suffix, path.read_bytes()) for path in paths}
    for path in files("scenarios", ".toml"):
        found[path] = _of_state(open_file(path).scenario.setup)
    return found


def of_autosave(autosave):
    return _of_journal(autosave, autosave.path.stat().st_size)


@cache
def _of_journal(autosave, _size):
    if autosave.kind == "scenario":
        return _of_state(sketch_in(read_journal(autosave.path))[0].state)
    if autosave.kind == "band":
        return _of_band(band_in(read_journal(autosave.path)))
    return of_battle(read_battle(autosave.path).battle)


def of_version(version):
    return _of_content(version.origin.suffix, version.content())


def under_autosaves():
    return set().union(*map(of_autosave, all_autosaves()), *map(of_version, all_versions()))
