import dataclasses
import shutil

import pygame
import pytest
from msgspec.structs import replace

from game.battle.model.fog import FogRules
from game.battle.model.questions import Rolled
from game.board.templates import Template
from game.files.autosaves.battles import read_battle
from game.files.autosaves.store import all_autosaves, autosaves_folder, interrupted
from game.files.band_files import read_band
from game.files.campaigns.campaign_files import user_campaigns
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError
from game.files.opening import open_file
from game.files.saves import PlacedTemplate, Seat, read_save, saves_folder
from game.grid.cells import Cell
from game.rules.commands import Concede, EndTurn, Move, RollInitiative
from game.rules.visibility.fog_of_war import SetFog
from game.ui.features.table.stand_in import StandIn
from game.ui.features.table.table import table_of
from game.ui.routes import opening
from game.ui.screens.campaign.battle import open_battle
from game.ui.screens.campaign.camp import CampScreen
from game.ui.shell.autosaver import RETRY_SECONDS
from game.ui.shell.windows import displays
from tests.campaigns import small_band
from tests.killable_window import CONTINUE
from tests.scenarios import DUEL, scenario_file
from tests.soak.twins import everything
from tests.stored_files import write_band

NO_WITHDRAWAL = DUEL + "[house_rules]\nfighting_withdrawal = false\n"


def fight(window, duel, turns=1):
    opening.fight(window.app, open_file(duel), {"heroes": Seat(), "orcs": Seat()}, gm=True)
    for command in (RollInitiative(), *[EndTurn()] * turns):
        window.match.give(command)
    return window.match


def test_a_battle_continues_in_mid_move_with_its_history_though_its_files_are_gone(window, duel):
    match = fight(window, scenario_file(duel.parent, NO_WITHDRAWAL), turns=3)
    while match.state.acting.name != "Fighter":
        match.give(EndTurn())
    match.give(EndTurn())
    match.undo()
    match.set_seat("orcs", Seat(real_dice=True))
    match.give(Move((Cell(2, 0), Cell(1, 0))))
    match.answer(Rolled(22, 19))
    assert match.battle.question.kind == "damage"
    shutil.rmtree(duel.parent)
    window.crash()
    assert window.shows("Cellar door was interrupted")
    window.click(CONTINUE)
    assert everything(window.match.saved) == everything(match.saved)
    assert window.app.top is window.screen and interrupted() == []
    window.key("Ctrl+Z")
    assert window.match.battle.can_redo


def test_the_gm_s_switch_and_lying_templates_are_kept(window, duel, tmp_path):
    fight(window, duel).gm = False
    window.settle()
    window.key("K")
    window.click("@F4")
    window.crash()
    window.key("R")
    window.match.save(tmp_path / "duel.battle")
    saved = read_save(tmp_path / "duel.battle")
    assert (saved.gm, saved.templates) == (
        False,
        (PlacedTemplate(Template("burst", 20, Cell(5, 3)), True, saved.battle.state.map.file),),
    )


def test_becoming_the_gm_by_opening_the_table_over_a_finished_battle_is_kept(window, duel):
    match = fight(window, duel)
    match.give(SetFog(FogRules()))
    match.gm = False
    match.give(Concede("orcs"))
    table, display = table_of(window.app), displays()[0]
    table.change(display=display.key, mode="main-window", calibrations={display.key: (24, 24)})
    window.key("T")
    assert isinstance(window.app.top, StandIn)
    assert read_battle(all_autosaves()[0].path).gm


def test_a_battle_that_was_left_is_not_offered_but_can_be_opened_or_deleted(window, duel):
    fight(window, duel)
    window.screen.close()
    window.send()
    assert not window.shows(CONTINUE)
    window.click("Autosaves")
    window.click("Open")
    assert window.match.battle.cursor == 2
    window.screen.close()
    window.send()
    for press in ("Autosaves", "Delete", "Keep", "Delete", "Delete"):
        assert len(all_autosaves()) == 2
        window.click(press)
    assert len(all_autosaves()) == 1


def test_not_now_puts_the_offer_away_and_keeps_the_autosave(window, duel):
    fight(window, duel)
    window.crash()
    window.click("Not now")
    assert not window.shows(CONTINUE) and len(all_autosaves()) == 1


def test_only_the_latest_autosave_saves_over_its_file_unasked(window, duel, tmp_path):
    fight(window, duel).save(tmp_path / "duel.battle")
    window.match.give(EndTurn())
    window.crash()
    window.click(CONTINUE)
    window.key("Ctrl+S")
    assert read_save(tmp_path / "duel.battle").battle.cursor == 3
    opening.open_in_window(window.app, all_autosaves()[-1].path)
    window.key("Ctrl+S")
    assert window.shows("Replace the newer file?")


def test_a_ruined_autosave_gives_way_to_the_one_before_and_says_so(window, duel):
    fight(window, duel)
    window.crash()
    window.click(CONTINUE)
    window.match.give(EndTurn())
    window.crash()
    interrupted()[0].path.write_bytes(b"\0" * 500)
    window.click(CONTINUE)
    assert window.shows("this is the one before it") and window.match.battle.cursor == 2
    assert interrupted() == []


def test_a_battle_that_is_being_played_cannot_be_taken_over(window, duel):
    fight(window, duel)
    with pytest.raises(FileError, match="still open in another window"):
        opening.open_in_window(window.app, all_autosaves()[0].path)


def test_a_failing_autosave_shows_a_banner_and_catches_up_when_it_can(window, duel):
    autosaves_folder().parent.mkdir(exist_ok=True)
    autosaves_folder().write_text("in the way")
    match = fight(window, duel)
    window.send()
    assert window.shows("The autosave cannot be written")
    window.wait(60)
    match.give(EndTurn())
    window.hover((5, 5))
    assert window.shows("Not autosaving") and not window.shows("The autosave cannot be written")
    autosaves_folder().unlink()
    window.wait(RETRY_SECONDS)
    assert window.shows("working again") and not window.shows("Not autosaving")
    assert everything(open_file(all_autosaves()[0].path)) == everything(match.saved)


def test_a_save_is_deleted_from_the_start_screen_once_that_is_confirmed(window, duel):
    saves_folder().mkdir(parents=True)
    fight(window, duel).save(save := saves_folder() / "friday.battle")
    window.screen.close()
    window.send()
    for press in ("Saved battles", "Delete…", "Keep", "Delete…", "Delete"):
        assert save.exists()
        window.click(press)
    assert not save.exists() and not window.shows("friday")


def test_the_editor_s_unsaved_work_comes_back_and_is_forgotten_once_saved(window, duel):
    opening.edit(window.app, open_file(duel))
    window.send()
    assert all_autosaves() == []
    history = window.app.top.context.history
    draft = dataclasses.replace(history.settled, name="Crypt", by_hand=frozenset({Cell(1, 1)}))
    history.commit(draft)
    window.send()
    window.crash()
    window.click(CONTINUE)
    assert window.app.top.context.draft == draft and window.shows("Not saved")
    window.click("Save")
    window.crash()
    assert open_file(duel).scenario.name == "Crypt" and interrupted() == []


def test_the_builder_s_unsaved_work_comes_back(window, tmp_path):
    write_band(path := tmp_path / "band.toml", small_band())
    opening.open_in_window(window.app, path)
    draft = window.app.top._draft
    draft.selected = 0
    typed = {"siege": {"hp": 31, "primes": ("str", "wis")}}
    draft.edit(replace(draft.unit, typed=typed))
    window.send()
    band = window.app.top.band
    window.crash()
    window.click(CONTINUE)
    assert window.app.top.band == band != read_band(path)
    window.click("Save")
    assert read_band(path).units[0].typed["siege"]["hp"] == 31


@pytest.mark.parametrize("by_its_file", [False, True])
def test_a_campaign_s_battle_continues_inside_its_campaign(campaigning, by_its_file):
    window, match = campaigning, campaigning.match
    window.key("Ctrl+S")
    match.give(EndTurn())
    window.crash()
    if by_its_file:
        window.drop(user_campaigns()[0])
    window.click("Return to the battle" if by_its_file else CONTINUE)
    assert everything(window.match.saved) == everything(match.saved)
    window.screen.give(Concede("rats"))
    window.settle()
    window.click("Back to camp")
    assert any(isinstance(screen, CampScreen) for screen in window.app.screens)
    assert CampaignStore(user_campaigns()[0]).campaign.results == (True,)
    assert all_autosaves() == []


def test_a_campaign_says_when_a_later_autosave_is_damaged_from_its_start(campaigning):
    campaigning.crash()
    all_autosaves()[0].path.write_bytes(bytes(300))
    open_battle(campaigning.app, CampaignStore(user_campaigns()[0]), lambda: None)
    campaigning.send()
    assert campaigning.shows("damaged from its start")
    assert campaigning.shows("as the campaign last saved it")


def test_a_campaign_s_battle_is_not_opened_twice_and_leaves_no_autosave_on_quitting(campaigning):
    with pytest.raises(FileError, match="being played in another window"):
        open_battle(campaigning.app, CampaignStore(user_campaigns()[0]), lambda: None)
    campaigning.send(campaigning.event(pygame.QUIT))
    assert all_autosaves() == []
    assert CampaignStore(user_campaigns()[0]).battle(seed=0).battle.cursor == 2
