"""Ordinary use of saves, offers, undo and several battles loses no play."""

import os

import pygame
import pytest

from game.files.autosaves import store
from game.files.autosaves.battles import read_battle
from game.files.autosaves.store import all_autosaves, interrupted
from game.files.campaigns.campaign_files import user_campaigns
from game.files.campaigns.store import CampaignStore
from game.files.opening import open_file
from game.files.saves import Seat, Terms, read_save, saves_folder
from game.files.user_files import all_versions
from game.rules.commands import CallOff, Concede, EndTurn, RollInitiative
from game.ui.routes import opening
from game.ui.screens.start.screen import StartScreen
from tests.killable_window import CONTINUE

PEOPLE = {"heroes": Seat(), "orcs": Seat()}


def fight(window, duel, turns=0, gm=True):
    opening.fight(window.app, open_file(duel), PEOPLE, gm=gm)
    if gm:
        window.match.give(RollInitiative())
    return play(window, turns)


def play(window, turns):
    for _ in range(turns):
        window.match.give(EndTurn())
    window.send()
    return window.match


def save_as(window, name):
    window.key("Ctrl+S")
    window.name_the_file(name)
    return saves_folder() / f"{name}.battle"


def commands(path):
    return read_save(path).battle.cursor


def test_a_crash_that_its_save_has_overtaken_is_not_offered(window, duel):
    fight(window, duel)
    save = save_as(window, "friday")
    window.crash()
    window.drop(save)
    play(window, 9)
    window.quit("Save")
    assert window.shows("friday is not finished") and interrupted() == []
    window.click(CONTINUE)
    assert window.match.battle.cursor == 10 and all_versions() == []


@pytest.mark.parametrize(("answer", "cursor"), [("Continue from there", 5), ("Open the save", 1)])
def test_opening_a_save_tells_of_later_play_in_an_autosave(window, duel, answer, cursor):
    fight(window, duel)
    save = save_as(window, "friday")
    play(window, 4)
    window.crash()
    window.drop(save)
    window.click(answer)
    assert window.match.battle.cursor == cursor


def test_a_crash_with_play_of_its_own_stays_listed_and_asks_before_replacing_the_save(window, duel):
    fight(window, duel)
    save = save_as(window, "friday")
    window.match.give(CallOff())
    window.crash()
    window.drop(save)
    window.click("Open the save")
    play(window, 9)
    window.quit("Save")
    assert window.shows("friday is not finished") and window.shows("1 more under Autosaves")
    window.click("Not now")
    assert not window.shows(CONTINUE)
    window.press("Autosaves", "Open")
    window.key("Ctrl+S")
    window.key("Enter")
    window.key("Enter")
    assert sorted(map(commands, saves_folder().iterdir())) == [2, 10]


def test_a_crash_is_still_offered_when_its_save_has_only_been_touched(window, duel):
    fight(window, duel)
    save = save_as(window, "friday")
    play(window, 2)
    os.utime(save, (0, save.stat().st_mtime + 60))
    window.crash()
    assert window.shows("was interrupted")


def save_in_both(window, other, duel):
    fight(window, duel)
    other.drop(save := save_as(window, "friday"))
    play(window, 9)
    window.key("Ctrl+S")
    play(other, 1)
    other.key("Ctrl+S")
    return save


def test_the_second_window_on_a_save_asks_and_what_it_replaces_can_be_restored(window, other, duel):
    save = save_in_both(window, other, duel)
    assert commands(save) == 10
    other.click("Replace")
    assert commands(save) == 2
    other.quit()
    other.press("Autosaves", "Restore", "Replace")
    assert commands(save) == 10


def two_maps(window, duel):
    first = fight(window, duel, 1)
    return first, fight(window, duel, 2)


def test_the_map_that_was_played_last_is_offered_whichever_was_saved_last(window, duel):
    two_maps(window, duel)
    window.app.request_quit()
    window.send()
    for name in ("second", "first"):
        window.click("Save")
        window.name_the_file(name)
    window.crash()
    assert window.shows("second is not finished")


def test_the_waiting_battle_is_returned_to_when_the_other_is_left(window, duel):
    first, second = two_maps(window, duel)
    assert window.app.top.match is second
    window.press("Menu", "Leave the battle", "Don't save")
    assert window.app.top.match is first
    window.press("Menu", "Leave the battle", "Don't save")
    window.send()
    assert [type(screen) for screen in window.app.screens] == [StartScreen]


def test_the_list_of_maps_leads_back_to_the_battle_and_its_save_never_opens_twice(window, duel):
    match = fight(window, duel)
    save = save_as(window, "friday")
    window.press("Menu", "Go to another map…")
    assert not window.shows(CONTINUE)
    window.click("Back")
    assert window.app.top.match is match
    window.drop(save)
    assert window.app.top.match is match


@pytest.mark.parametrize("way_out", ["Leave", "Fight again", "quit"])
def test_a_gm_is_asked_at_the_result_and_the_saved_evening_is_offered(window, duel, way_out):
    fight(window, duel).give(Concede("orcs"))
    window.settle()
    window.app.request_quit() if way_out == "quit" else window.click(way_out)
    window.send()
    assert window.shows("Save this battle?")
    window.click("Save")
    window.name_the_file("friday")
    assert read_save(saves_folder() / "friday.battle").battle.state.outcome
    assert window.app.settings.latest().left_off.endswith("friday.battle")


def test_later_fights_clear_out_only_finished_fights_with_no_gm(window, duel, monkeypatch):
    monkeypatch.setattr(store, "KEPT", 1)
    fight(window, duel, 1).give(Concede("orcs"))
    window.quit("Don't save")
    fight(window, duel, 3, gm=False)
    window.crash()
    window.click("Not now")
    for turns in (5, 6, 7):
        fight(window, duel, turns, gm=False).give(CallOff())
        window.screen.close()
    assert [read_battle(each.path).battle.cursor for each in all_autosaves()] == [9, 4, 3]


@pytest.mark.parametrize("through", ["nothing", "a kill", "a save"])
def test_play_that_an_undo_abandoned_can_be_returned_to(window, duel, through):
    states = list(fight(window, duel, 8).battle.states)
    log = [line.text for line in window.match.shown_log()]
    for _ in range(6):
        window.key("Ctrl+Z")
    window.screen.give(CallOff())
    window.send()
    assert window.shows("6 commands were set aside")
    if through == "a save":
        save_as(window, "friday")
        window.quit()
    if through == "a kill":
        window.crash()
    if through != "nothing":
        window.click(CONTINUE)
    window.match.shown_log()
    window.press("Menu", "Abandoned play…")
    assert window.shows("6 commands")
    window.click("Return to it")
    assert (window.match.battle.states, window.state) == (states, states[-1])
    assert [line.text for line in window.match.shown_log()] == log
    window.key("Ctrl+Shift+R")
    window.key("Enter")
    assert window.state.outcome


def test_abandoned_play_keeps_who_played_it_and_a_contest_must_agree_to_return(window, duel):
    match = fight(window, duel, gm=False)
    match.hand_over()
    match.give(EndTurn())
    match.rewind(1)
    match.give(CallOff())
    assert match.saved.handed_over == ()
    match.saved.terms = Terms()
    window.key("Ctrl+Shift+R")
    window.press("Return to it", "We agree")
    assert match.saved.handed_over == ((1, 2),)


def played_elsewhere(store):
    """Another copy has finished the battle that the file holds."""
    other = CampaignStore(store.path)
    battle = other.battle(seed=0).battle
    battle.play(RollInitiative())
    battle.play(Concede("rats"))
    other.settle(battle)


def test_a_campaign_that_has_gone_on_elsewhere_is_saved_as_a_copy(campaigning, store):
    played_elsewhere(store)
    campaigning.quit("Save a copy…")
    copy, first = map(CampaignStore, user_campaigns())
    assert (first.campaign.results, copy.battle(seed=0).battle.cursor) == ((True,), 2)


def test_a_campaign_that_is_replaced_can_be_restored(campaigning, store):
    played_elsewhere(store)
    campaigning.quit("Replace")
    assert CampaignStore(store.path).campaign.results == ()
    all_versions()[-1].delete()
    campaigning.press("Autosaves", "Restore", "Replace")
    assert CampaignStore(store.path).campaign.results == (True,)


@pytest.mark.parametrize("befall", [played_elsewhere, lambda store: store.path.unlink()])
def test_a_battle_whose_campaign_has_gone_on_or_gone_opens_by_itself(campaigning, store, befall):
    campaigning.crash()
    befall(store)
    campaigning.drop(all_autosaves()[0].path)
    assert campaigning.shows("the battle by itself") and campaigning.match.battle.cursor == 2


def test_a_campaign_keeps_one_version_for_each_battle_with_all_its_play(campaigning):
    campaigning.key("Ctrl+S")
    campaigning.screen.give(Concede("rats"))
    campaigning.settle()
    campaigning.click("Back to camp")
    assert len(all_versions()) == 1
    campaigning.press("Autosaves", "Restore", "Keep both")
    assert CampaignStore(user_campaigns()[0]).battle(seed=0).battle.state.outcome


def test_a_kill_with_nothing_unsaved_offers_the_save(window, duel):
    fight(window, duel, 1)
    save = save_as(window, "friday")
    window.crash()
    assert window.shows("friday is not finished") and not window.shows("more under Autosaves")
    save.unlink()
    window.app.redraw()
    window.send()
    assert window.shows("was interrupted")


def test_a_finished_battle_is_not_called_interrupted(window, duel):
    fight(window, duel).give(Concede("orcs"))
    window.crash()
    assert window.shows("was not saved")
    window.click("Autosaves")
    assert window.shows("Not saved") and not window.shows("nterrupted")


def test_autosaves_of_one_minute_give_their_file_and_their_seconds(window, duel):
    fight(window, duel)
    save_as(window, "friday")
    play(window, 1)
    window.crash()
    [first] = interrupted()
    second = store.new_autosave("battle").path
    second.write_bytes(first.path.read_bytes())
    for path, seconds in ((first.path, 5), (second, 40)):
        os.utime(path, (0, 1_200_000_000 + seconds))
    window.click("Autosaves")
    rows = [text for text in window.app.texts if "friday.battle" in text]
    assert [row[-3:] for row in rows[-2:]] == [":40", ":05"]


def test_the_newer_save_can_be_opened_and_ones_own_play_is_kept(window, other, duel):
    save = save_in_both(window, other, duel)
    other.click("Open the newer")
    assert other.match.battle.cursor == commands(save) == 10
    assert [read_battle(each.path).battle.cursor for each in store.free_autosaves()] == [2]


def test_closing_shows_each_battle_that_it_asks_about(window, duel):
    matches = two_maps(window, duel)
    window.app.request_quit()
    for match in reversed(matches):
        window.send()
        assert window.shows("Save this battle?") and window.app.screens[-2].match is match
        window.click("Don't save")


def test_a_passing_message_leaves_the_offer_to_continue_clear(window, duel):
    fight(window, duel, 1)
    window.crash()
    banner = (0, 0, window.app.surface.width, window.find(CONTINUE)[1] + 30)
    before = pygame.image.tobytes(window.app.surface.subsurface(banner), "RGB")
    window.app.toast("Restored as friday.battle in the folder of saves")
    window.send()
    assert window.shows("Restored as")
    assert pygame.image.tobytes(window.app.surface.subsurface(banner), "RGB") == before
