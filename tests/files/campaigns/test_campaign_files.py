import json
import shutil
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from game.battle.model.dice import Dice
from game.battle.model.stats import Attack
from game.cli.commands import app
from game.files.campaigns.adventures import read_adventure
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError
from game.rules.commands import Concede, RollInitiative
from game.warbands.band import Band, Unit
from tests.campaigns import small_band, write_adventure

FORMAT_1 = Path(__file__).with_name("format-1.campaign")


def found(folder, band=None):
    opened = read_adventure(write_adventure(folder / "rats"))
    return CampaignStore.found("ratters", band or small_band(), opened, [b"one", b"two"])


def win(keeper):
    saved = keeper.battle(1)
    keeper.keep(saved)
    if not saved.battle.state.round:
        saved.battle.play(RollInitiative())
    saved.battle.play(Concede("rats"))
    keeper.settle(saved.battle)
    return saved.battle


def test_a_campaign_needs_neither_its_adventure_nor_the_user_s_bestiary(tmp_path, user_folder):
    user_folder.mkdir()
    (user_folder / "bestiary.toml").write_text('[[figure]]\nname = "Toad"\nhp = 7\nac = 9\ncr = 2')
    path = found(tmp_path, Band("Toads", (Unit(hired="toad"),))).path
    shutil.rmtree(tmp_path / "rats")
    (user_folder / "bestiary.toml").unlink()
    figures = CampaignStore(path).battle(1).battle.state.figures.values()
    assert [figure.name for figure in figures] == ["Giant rat", "Toad"]


def test_typed_numbers_and_pictures_come_back_as_they_were(tmp_path):
    typed = {"hp": 30, "attacks": (Attack("oar", 4, Dice((8,), 1)),), "primes": ("str",), "will": 3}
    unit = Unit("Cox", picture="face", leader=True, typed={"siege": typed})
    keeper = found(tmp_path, Band("Crew", (unit,), pictures={"face": b"png"}))
    assert keeper.campaign.members[0].unit == unit
    assert keeper.battle(1).pictures == {"face": b"png"}


def test_a_battle_in_progress_is_kept_and_holds_the_camp_still(tmp_path):
    keeper = found(tmp_path)
    saved = keeper.battle(1)
    saved.battle.play(RollInitiative())
    keeper.keep(saved)
    again = CampaignStore(keeper.path)
    assert again.battle(2).battle.state == saved.battle.state
    with pytest.raises(FileError, match="in a battle"):
        again.change(replace(again.campaign, gold=0))


def test_a_result_counts_once_even_from_a_second_window(tmp_path):
    keeper = found(tmp_path)
    keeper.keep(keeper.battle(1))
    other = CampaignStore(keeper.path)
    battle = win(keeper)
    with pytest.raises(FileError, match="already been counted"):
        keeper.settle(battle)
    with pytest.raises(FileError, match="another window"):
        other.settle(battle)
    assert CampaignStore(keeper.path).campaign.gold == 1500


def test_a_change_that_cannot_be_written_does_not_happen(tmp_path):
    keeper = found(tmp_path)
    shutil.rmtree(keeper.path.parent)
    with pytest.raises(FileError, match="cannot be written"):
        keeper.change(replace(keeper.campaign, gold=0))
    assert keeper.campaign.gold == 500


def test_a_second_campaign_never_replaces_the_first(tmp_path):
    names = [found(tmp_path).path.name for _ in range(2)]
    assert names == ["ratters.campaign", "ratters-2.campaign"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda j: j.update(format=2), "update Battlemat"),
        (lambda j: j["scenes"].pop(), "some of its battles are missing"),
        (lambda j: j["campaign"].update(gold=-1), "damaged.*gold"),
        (lambda j: j["campaign"].update(rules="chess"), "'chess', which this Battlemat lacks"),
        (lambda j: j["campaign"].update(baggage=["moon"]), "does not define 'moon'"),
        (lambda j: j["campaign"]["members"][2]["unit"].update(hired="yeti"), "define 'yeti'"),
    ],
)
def test_a_damaged_campaign_says_what_is_wrong(tmp_path, spoil, message):
    path = found(tmp_path).path
    with zipfile.ZipFile(path) as file:
        entries = {name: file.read(name) for name in file.namelist()}
    spoil(stored := json.loads(entries["campaign.json"]))
    with zipfile.ZipFile(path, "w") as file:
        for name, content in (entries | {"campaign.json": json.dumps(stored)}).items():
            file.writestr(name, content)
    with pytest.raises(FileError, match=message):
        CampaignStore(path)


def test_a_campaign_that_is_cut_short_is_called_one(tmp_path):
    path = found(tmp_path).path
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(FileError, match="not a campaign, or it is damaged or cut short"):
        CampaignStore(path)


def test_a_campaign_from_the_first_format_opens_and_plays_on(tmp_path):
    """Never write this file again: users have ones like it."""
    keeper = CampaignStore(Path(shutil.copy(FORMAT_1, tmp_path)))
    ash = keeper.campaign.members[0].unit
    assert (ash.name, ash.made.level, keeper.campaign.gold) == ("Ash", 3, 1500)
    assert keeper.battle(1).battle.state.round == 1
    win(keeper)
    assert CampaignStore(keeper.path).campaign.results == (True, True)


def test_check_reads_adventures_and_campaigns(tmp_path):
    path = found(tmp_path).path
    result = CliRunner().invoke(app, ["check", str(tmp_path / "rats" / "rats.toml"), str(path)])
    said = " ".join(result.output.split())
    assert result.exit_code == 0
    assert "adventure 'Rats' for a band worth 6 1. The cellar: against 1 figure worth 1/4" in said
    assert "campaign 'Ratters' Rats, under the siege rules: before 'The cellar' 4 members" in said
