"""The endless campaign: its roads, its pace, its file and its end."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.commands import Refused
from game.files.campaigns import roads
from game.files.campaigns.campaign_files import read_campaign, user_campaigns
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError
from game.files.maps.game_map import blank_map
from game.files.maps.generated.recipe import KINDS
from game.files.record_file import read_record
from game.files.units.armoury import load_armoury
from game.grid.grid import Grid
from game.rules.commands import Concede
from game.ui.screens.campaign.screen import CampaignsScreen
from game.ui.screens.campaign.widgets import thumbnail_like
from game.warbands.band import Unit
from game.warbands.campaigns import camp
from game.warbands.campaigns.campaign import new_campaign
from game.warbands.campaigns.endless import LONG_ROAD, TASKS, chance_on, offers, take_the_road
from game.warbands.campaigns.road_tales import tale
from tests.battle_window import BattleWindow
from tests.campaigns import ended, small_band

pytestmark = pytest.mark.usefixtures("without_art")


@pytest.fixture
def bare_maps(monkeypatch):
    """Quicker to make than the real ones. A kind and a seed give a width."""
    made = cache(lambda width: blank_map(Grid("square", width, 10)))
    monkeypatch.setattr(roads, "generated_map", lambda kind, seed: made(16 + seed % 3))


def founded(seed=1):
    return CampaignStore.found_endless("ratters", small_band(), "siege", seed)


def fight(store, won, **changes):
    store.keep(saved := store.battle(seed=len(store.campaign.results)))
    first = saved.battle.state
    battle = Battle(saved.battle.rules, first)
    battle.states[0:1], battle.cursor = [first, ended(first, won, **changes)], 1
    store.settle(battle)


def test_the_seed_fixes_the_roads_which_differ_and_outlast_the_generator(monkeypatch):
    monkeypatch.setattr(roads, "generated_map", cache(roads.generated_map))
    store = founded()
    campaign = store.campaign
    assert founded().saved == store.saved
    for part in ("kind", "enemy", "threat"):
        assert (
            len({getattr(road, part) for road in campaign.endless.roads})
            == len(store.saved.scenes)
            > 1
        )
    monkeypatch.delattr(roads, "generated_map")
    store.change(replace(campaign, endless=replace(campaign.endless, chosen=1)))
    first = CampaignStore(store.path).battle(seed=0).battle.state
    assert first.map.title == campaign.adventure.chapters[1].name
    assert first.standing() == list(first.figures.values()) and first.objective
    assert sum(f.side == "Ratters" for f in first.figures.values()) == 4


def test_every_kind_of_map_has_a_picture_and_a_tale_for_every_task():
    assert len(set(map(thumbnail_like, KINDS))) == len(KINDS)
    stories = {tale(kind, task.goal, 0, Random(0)).story for kind in KINDS for task in TASKS}
    assert len(stories) == len(KINDS) * len(TASKS)


def test_the_enemy_outgrows_the_band_and_is_no_weaker_for_gold_that_is_hoarded():
    armoury = load_armoury()
    start = take_the_road(new_campaign(small_band(), LONG_ROAD, armoury, "siege"), armoury, 1)

    def odds(campaign):
        return offers(campaign, armoury, Random(1))[0].threat / campaign.value(armoury)

    hired = camp.hire(start, armoury, Unit(hired="orc"))
    assert odds(hired) < odds(start) < odds(replace(start, results=(True,) * 3))
    assert odds(start) < odds(replace(start, gold=2000))
    assert odds(replace(start, results=(False,))) == odds(start)
    safest, *_, worst = offers(start, armoury, Random(1))
    assert safest.threat < worst.threat and safest.points < worst.points


def test_a_prize_is_of_use_to_the_band_and_cannot_be_sold_for_recruits(bare_maps):
    store = founded()
    campaign, armoury = store.campaign, store.armoury
    rich = replace(campaign, endless=replace(campaign.endless, first_means=30))
    prizes = {key for n in range(6) for o in offers(rich, armoury, Random(n)) for key in o.items}
    assert len(prizes) > 1 and all(camp.gain_from(campaign, armoury, key) for key in prizes)
    chapters = (replace(each, items=(min(prizes),)) for each in campaign.adventure.chapters)
    store.change(replace(campaign, adventure=replace(campaign.adventure, chapters=(*chapters,))))
    fight(store, True)
    won = CampaignStore(store.path).campaign
    assert camp.sell(won, armoury, min(prizes)).gold == won.gold


def test_hiring_makes_a_road_safer_until_the_band_is_full(bare_maps):
    store = founded()
    campaign, armoury, road = (
        replace(store.campaign, gold=9999),
        store.armoury,
        store.campaign.endless.road,
    )
    before = chance_on(road, campaign, armoury, "veteran")
    for _ in range(3):
        campaign = camp.hire(campaign, armoury, Unit(hired="orc"))
    assert chance_on(road, campaign, armoury, "veteran") > before
    with pytest.raises(Refused, match="no more than 7"):
        camp.hire(campaign, armoury, Unit(hired="orc"))


def test_a_defeat_leads_on_with_credit_and_a_dead_band_ends_the_run(bare_maps):
    store, dead = founded(), {"status": "dead"}
    scenes = store.saved.scenes
    fight(store, False, Birch=dead)
    assert store.campaign.defeats_left == 2 and store.campaign.credit > 0
    assert store.campaign.endless.score == 0 and store.saved.scenes != scenes
    fight(store, False, Ash=dead, Orc1=dead, Orc2=dead)
    assert read_campaign(store.path).campaign.chapter is None


def test_a_file_whose_chosen_road_is_missing_is_refused(bare_maps):
    store = founded()
    store.change(replace(store.campaign, endless=replace(store.campaign.endless, chosen=3)))
    with pytest.raises(FileError, match="roads are missing"):
        read_campaign(store.path)


def test_a_run_is_played_from_the_campaign_screen_to_its_summary_and_the_record(bare_maps):
    def press(*labels):
        for label in labels:
            window.wait(1)
            window.click(label)

    with BattleWindow(CampaignsScreen()) as window:
        press("Endless", "Set out")
        window.key("2")
        campaign = read_campaign(user_campaigns()[0]).campaign
        points = campaign.endless.roads[1].points
        assert window.shows(campaign.adventure.chapters[1].story)
        for loser in (1, 0, 0, 0):
            press("March", "Fight")
            window.screen.give(Concede(window.state.sides[loser].name))
            window.settle()
            press("Back to camp", "Make camp")
        assert window.shows("The road ends here") and window.shows("Your best run yet.")
        assert window.shows("1 of 4")
        press("Done")
        assert window.shows(f"Ended with {points} points")
    record = read_record().record
    assert record.best_run.score == points and not record.was_helped(record.best_run)
    assert [each.fight.result for each in record.history] == ["won", "lost", "lost", "lost"]
