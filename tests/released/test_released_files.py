"""Files as each release stored them. Never regenerate one: add a folder for a new format."""

import shutil
from pathlib import Path

import pytest

from game.battle.model.house_rules import HouseRules
from game.files.band_files import read_band, read_party
from game.files.campaigns.adventures import read_adventure
from game.files.errors import FileError
from game.files.house_rule_sets import read_shelf, sets_folder
from game.files.opening import open_file
from game.files.saves import Seat, read_save
from game.files.settings import SettingsFile
from game.files.units.armoury import load_bestiary
from game.files.units.powers import load_powers

FIRST = Path(__file__).with_name("1")


@pytest.mark.parametrize(
    "path",
    sorted(FIRST.parent.glob("*/random-*.battle")),
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_saves_that_hold_every_command_and_event_between_them_open_whole(path):
    saved = read_save(path)  # which also checks that the history leads to the stored last state
    assert saved.battle.cursor == len(saved.battle.records) > 0
    assert not saved.warnings


def test_a_save_resumes_at_the_die_that_it_was_waiting_for():
    saved = read_save(FIRST / "waiting.battle")
    assert saved.battle.question.prompt == "Fighter: longsword on Orc 1"
    assert saved.seats == {"heroes": Seat(real_dice=True), "orcs": Seat("rookie")}
    assert (saved.gm, len(saved.art.pictures)) == (True, 1)


def test_a_scenario_opens():
    figures = open_file(FIRST / "duel.toml").scenario.setup.figures.values()
    assert [(f.name, str(f.at), f.hp) for f in figures] == [
        ("Fighter", "B2", 24), ("Orc 1", "C2", 12), ("Orc 2", "F2", 12),
    ]  # fmt: skip


def test_a_war_band_opens():
    band = read_band(FIRST / "band.toml")
    assert (band.name, band.budget) == ("The Iron Company", 20)


def test_a_set_of_house_rules_opens():
    sets_folder().mkdir(parents=True)
    shutil.copy(FIRST / "house-rules.toml", sets_folder())
    assert read_shelf().named("Gritty").house == HouseRules(diagonals="5", fly_by=False, dead_at=-8)


def test_a_party_opens():
    assert [(each.name, each.hp) for each in read_party(FIRST / "party.toml").members] == [
        ("Fighter", 24)
    ]


def test_an_adventure_opens():
    adventure = read_adventure(FIRST / "adventure" / "rats.toml").adventure
    assert [chapter.name for chapter in adventure.chapters] == ["The cellar", "Another rat"]


def test_the_user_s_own_creatures_and_powers_open(user_folder):
    user_folder.mkdir()
    for name in ("bestiary.toml", "powers.toml"):
        shutil.copy(FIRST / name, user_folder)
    assert [
        unit.hp for unit in load_bestiary().catalogue.units.values() if unit.name == "Bog hound"
    ] == [11]
    assert [each.range for each in load_powers().values() if each.name == "stone gaze"] == [30]


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("band.toml", read_band),
        ("party.toml", read_party),
        ("bestiary.toml", lambda _: load_bestiary().catalogue),
        ("powers.toml", lambda _: load_powers()),
    ],
)
def test_the_same_file_from_a_newer_release_is_refused(name, read, user_folder):
    user_folder.mkdir()
    text = (FIRST / name).read_text("utf-8").replace("format = 1\n", "")
    (user_folder / name).write_text(f"format = 99\nnovelty = 1\n{text}", "utf-8")
    with pytest.raises(FileError, match=r"format 99.*update Battlemat"):
        read(user_folder / name)


def test_settings_open(user_folder):
    user_folder.mkdir()
    shutil.copy(FIRST / "settings.json", user_folder)
    settings = SettingsFile()
    assert (settings.problem, settings.values.ui_scale) == ("", 1.2)
