"""A campaign's battle that is a whole dungeon, and the paths that files keep of its maps."""

import shutil
import zipfile

import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.files.campaigns.adventures import bundled_adventures, read_adventure
from game.files.campaigns.store import CampaignStore
from game.files.linked_maps import linked, locate
from game.files.opening import open_file
from game.files.saves import SavedBattle, read_save, write_save
from game.rules.gm.overrides import Overrule
from game.rules.rule_sets import RULE_SETS
from game.ui.screens.campaign.camp import CampScreen
from game.ui.screens.campaign.widgets import thumbnails_of
from game.warbands.campaigns.battles import settle
from tests.battle_window import BattleWindow
from tests.campaigns import ADVENTURE, CELLAR, MAP, ended, small_band, write_adventure

STAIRS = """<object id="2" type="exit" x="112" y="48"><point/><properties>
<property name="to" value="{}"/></properties></object></objectgroup>"""
VAULT = 'name = "Vault"\nmap = "vault.tmx"\n[[figure]]\nunit = "orc"\nside = "orcs"\nat = "H4"\n'


def write_dungeon(folder, to="vault"):
    path = write_adventure(folder, cellar=CELLAR + 'group = "nest"\n')
    (folder / "cellar.tmx").write_text(MAP.replace("</objectgroup>", STAIRS.format(to)))
    (folder / "vault.tmx").write_text(MAP)
    (folder / "vault.toml").write_text(VAULT)
    return path


def found(path):
    opened = read_adventure(path)
    return CampaignStore.found("ratters", small_band(), opened, thumbnails_of(opened))


def win_the_fight(window):
    window.settle()
    [foe] = (each for each in window.state.standing() if each.side != window.state.party)
    window.screen.give(Overrule(replace(foe, status="dead")))
    window.settle()


def test_the_band_goes_through_every_map_and_brings_home_what_it_won(tmp_path):
    store = found(write_dungeon(tmp_path / "rats"))
    shutil.rmtree(tmp_path / "rats")
    with BattleWindow(CampScreen(CampaignStore(store.path))) as window:
        window.click("March")
        win_the_fight(window)
        window.click("@D2")
        window.settle()
        window.click("Take the stairs to Vault")
        assert window.match.seat("orcs").computer
        win_the_fight(window)
        assert "The party comes to Vault" in [line.text for line in window.match.shown_log()]
        won = window.state
        window.click("Leave")
        window.settle()
        window.click("Back to camp")
        [report] = CampaignStore(store.path).campaign.reports
    assert won.gold > 0 < won.experience
    assert (report.won, report.gold) == (True, 1000 + won.gold)
    assert report.experience == 2500 + won.experience


def test_a_gm_ends_each_fight_and_then_leaves(tmp_path):
    store = found(write_dungeon(tmp_path))
    store.change(replace(store.campaign, gm=True))
    with BattleWindow(CampScreen(store)) as window:
        window.click("March")
        assert window.shows("Free mode")
        window.key("Space")
        win_the_fight(window)
        window.click("End the fight and explore")
        window.click("Menu")
        window.click("Give up the dungeon")
        window.settle()
        window.click("Back to camp")
        assert not store.campaign.reports[0].won


def test_a_campaign_that_kept_only_its_first_map_can_still_be_cleared(tmp_path):
    opened = read_adventure(write_dungeon(tmp_path))
    saved = opened.stages[0].saved
    saved.battle = Battle(saved.battle.rules, replace(saved.battle.state, elsewhere=()))
    store = CampaignStore.found("ratters", small_band(), opened, [b"", b""])
    assert not store.battle(0).battle.state.terrain.markers.exits


def test_stairs_that_lead_nowhere_are_left_out_with_a_warning(tmp_path):
    opened = read_adventure(write_dungeon(tmp_path, to="attic"))
    assert "attic" in opened.warnings[0]
    assert not opened.stages[0].saved.battle.state.terrain.markers.exits


@pytest.mark.parametrize(("reward", "gold"), [("gold = 0", 0), ("", 100)])
def test_a_battle_that_names_no_reward_pays_what_its_foes_are_worth(tmp_path, reward, gold):
    text = ADVENTURE.replace("gold = 1000", reward)
    store = found(write_adventure(tmp_path, text, CELLAR.replace("giant rat", "orc")))
    first = store.battle(0).battle.state
    last = ended(first, Orc3={"status": "dead"})
    assert settle(store.campaign, store.armoury, first, last).reports[0].gold == gold


def test_a_band_takes_the_place_of_the_bundled_dungeons_heroes():
    [stage] = read_adventure(bundled_adventures()[1]).stages
    state = stage.saved.battle.state
    assert {figure.side for figure in state.figures.values()} == {"monsters"}
    assert len(state.elsewhere) == len(stage.saved.later_art) == 1


@pytest.mark.parametrize("place", ["alice/rats", "alice/saves", "stick"])
def test_a_save_does_not_name_the_user_and_still_finds_its_maps(tmp_path, monkeypatch, place):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "alice"))
    setup = open_file(write_dungeon(tmp_path / "alice/rats").with_name("cellar.toml"))
    battle = Battle(RULE_SETS["siege"], linked(setup))
    (path := tmp_path / place / "rats.battle").parent.mkdir(exist_ok=True)
    write_save(path, SavedBattle("Rats", battle, setup.art, {}, {}))
    text = zipfile.Path(path, "battle.json").read_text(encoding="utf-8")
    assert "alice" not in text and tmp_path.name not in text
    state = read_save(path).battle.state
    assert state == battle.state
    assert locate(state.terrain.markers.exits[0].to, []).name == "vault.toml"
