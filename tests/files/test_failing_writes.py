"""Every kind of file that is written, on a disk that is full or refuses."""

import contextlib
import dataclasses
import errno
import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.house_rules import HouseRules
from game.cli.render import render_file
from game.files.autosaves.battles import read_battle
from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import Journal
from game.files.band_files import write_party
from game.files.campaigns.adventures import read_adventure
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError
from game.files.house_rule_sets import save_set
from game.files.launcher import add_launcher
from game.files.maps.open_map import open_map
from game.files.maps.write_tiled import write_tiled
from game.files.opening import open_file
from game.files.saves import SavedBattle, write_save
from game.files.settings import SettingsFile
from game.rules.commands import RollInitiative
from game.rules.rule_sets import RULE_SETS
from tests.campaigns import small_band, write_adventure
from tests.scenarios import png, scenario_file
from tests.stored_files import write_band, write_scenario

resource = pytest.importorskip("resource")


@contextlib.contextmanager
def room_for(size):
    """No file may grow past this size, so a write fails part of the way through."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextlib.contextmanager
def refusing(call):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, call, refuse)
        yield


def saved_battle(setup, name="Duel"):
    battle = Battle(RULE_SETS["siege"], setup.scenario.first_state(1))
    return SavedBattle(name, battle, setup.art, {}, {})


def write(kind, folder, n):
    """Each number gives another file of that kind in the same place."""
    duel, name = folder / "source" / "duel.toml", f"Number {n}"
    setup = open_file(duel)
    match kind:
        case "save":
            write_save(folder / "a.battle", saved_battle(setup, name))
        case "scenario":
            write_scenario(duel, replace(setup.scenario, name=name), setup.map_source, {})
        case "map with its picture":
            art = replace(setup.art, pictures=dict.fromkeys(setup.art.pictures, png((n, 0, 0))))
            drawn = dataclasses.replace(open_map(setup.map_source), art=art, source=None)
            write_tiled(folder / "a.tmx", drawn)
        case "band":
            write_band(folder / "band.toml", replace(small_band(), name=name))
        case "party with a token":
            stats = replace(setup.scenario.setup.figures[0].stats, picture="face")
            write_party(folder / "party.toml", name, [stats], {"face": png((n, 0, 0))})
        case "house rules":
            save_set("Ours", HouseRules(dead_at=-12 - n))
        case "settings":
            SettingsFile().change(ui_scale=1 + n / 10)
        case "campaign":
            if not n:
                opened = read_adventure(write_adventure(folder / "rats"))
                CampaignStore.found("rats", small_band(), opened, [png("red")] * len(opened.stages))
            keeper = CampaignStore(next(folder.rglob("*.campaign")))
            keeper.change(replace(keeper.campaign, gold=n))
        case "picture":
            render_file(str(duel), folder / "a.png", 5 + n, False, False)
        case "launcher":
            add_launcher()


@pytest.mark.parametrize(
    "kind",
    [
        "save", "scenario", "map with its picture", "band", "party with a token", "house rules",
        "settings", "campaign", "picture", "launcher",
    ],
)  # fmt: skip
def test_a_write_that_fails_says_why_and_leaves_every_file_as_it_was(kind, tmp_path, monkeypatch):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path / "Desktop")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name: tmp_path / name)
    scenario_file(tmp_path / "source")
    write(kind, tmp_path, 0)
    before = files()
    for disk, cause in (
        (room_for(20), "file too large"),
        (refusing("fsync"), "permission denied"),
        (refusing("replace"), "permission denied"),
    ):
        with pytest.raises(FileError, match=f"cannot be written \\({cause}"), disk:
            write(kind, tmp_path, 1)
        assert files() == before


def test_an_autosave_that_fills_the_disk_stays_readable_and_then_catches_up(tmp_path):
    saved, journal = saved_battle(open_file(scenario_file(tmp_path))), Journal("battle")
    journal.note(battle_document(saved, None))
    path = journal.autosave.path
    saved.battle.play(RollInitiative())
    with room_for(path.stat().st_size + 20):
        journal.note(battle_document(saved, None))
        journal.retry()
    assert (journal.problem, read_battle(path).battle.cursor) == ("file too large", 0)
    journal.retry()
    again = read_battle(path)
    assert (journal.problem, again.battle.state, again.warnings) == ("", saved.battle.state, ())
