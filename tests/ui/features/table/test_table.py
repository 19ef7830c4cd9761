import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.battle.model.fog import FogRules, Veil, pack_cells
from game.battle.model.objectives import Objective
from game.files.settings import SettingsFile
from game.grid.cells import Cell
from game.rules.visibility.fog_of_war import BrushFog, SetFog
from game.ui.battle.match import Match
from game.ui.features.objective import ObjectiveFeature
from game.ui.features.table.stand_in import StandIn
from game.ui.screens.battle.screen import BattleScreen
from tests.battles import fight
from tests.table_window import TableWindow

ROOMS = """
    .......#...
    .A...a.#...
    .......#.b.
    .......#...
"""
MINIATURE = {"miniature": True}


def window_on(**changes):
    return TableWindow.on(fight(ROOMS, **changes), ["orcs"])


def test_the_first_time_takes_a_diagonal_and_the_next_time_one_key():
    with window_on() as window:
        window.key("T")
        window.type("32")
        window.key("Enter")
        window.key("Enter")
        assert (window.match.gm, window.state.fog.rules) == (True, FogRules(sight=30))
    with window_on() as window:
        window.key("T")
        assert window.table.display.place == 1
        assert window.table.camera.scale == pytest.approx(22.947, abs=0.001)


def test_a_card_is_matched_across_and_down_separately():
    with window_on().open_table((20, 20)) as window:
        window.key("Shift+T")
        window.click("Match a card or a ruler")
        window.key("Enter")
        window.key("Shift+Right")
        window.key("Up")
        window.key("Enter")
    assert SettingsFile().values.table.calibrations["2:640x360"] == pytest.approx(
        (20.4, 20 / 1.002)
    )


@pytest.mark.parametrize("how", ["closed", "unplugged"])
def test_the_battle_goes_on_without_the_table(how, desktops):
    with window_on() as window:
        assert pygame.display.get_allow_screensaver()
        window.open_table()
        assert not pygame.display.get_allow_screensaver()
        if how == "closed":
            window.send(window.event(pygame.WINDOWCLOSE, window=window.table.window.window))
        else:
            desktops.pop()
            window.send()
        assert window.shows("The battle goes on")
        assert not window.app.side_windows
        assert pygame.display.get_allow_screensaver()
        window.click("@C2")
        assert window.state.acting.at == Cell(2, 1)


def test_keys_pressed_on_the_table_reach_the_gm_and_clicks_do_not():
    with window_on().open_table() as window:
        own, before = window.table.window.window, window.state
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            window.send(window.event(kind, window=own, pos=window.find("@C2"), button=1))
        window.send(window.event(pygame.KEYDOWN, window=own, key=pygame.K_b, mod=0, unicode="b"))
        assert window.state is before
        assert not any(window.picture())


def test_the_table_is_drawn_only_when_it_changes():
    with window_on().open_table() as window:
        window.point_at("@C2")
        window.glass.fill("red")
        x, y = window.find("@C2")
        window.point_at((x + 3, y))
        assert window.glass.get_at((0, 0)) == pygame.Color("red")
        window.point_at("@D2")
        assert window.glass.get_at((0, 0)) != pygame.Color("red")


def test_the_table_keeps_its_battle_until_another_is_shown_on_it():
    with window_on().open_table() as window:
        before, first = window.picture(), window.screen
        saved = first.match.saved
        window.app.push(BattleScreen(Match(type(saved)("Next", fight("A..a"), saved.art, {}, {}))))
        window.point_at("@B1")
        assert window.picture() == before
        window.click("Table screen")
        window.click("Show on the table")
        window.key("Enter")
        assert window.picture() != before
        window.screen.close()
        window.send()
        assert window.app.top is first


def test_with_one_display_the_same_key_switches_there_and_back(desktops):
    desktops.pop()
    with window_on() as window:
        window.key("T")
        window.type("24")
        window.key("Enter")
        window.key("Enter")
        assert isinstance(window.app.top, StandIn)
        window.key("Shift+Left")
        assert window.table.placement.steps == (-1, 0)
        window.key("Space")
        assert window.state.acting.side == "orcs"
        window.key("T")
        assert window.app.top is window.screen


def test_closing_the_window_that_stands_in_asks_over_the_tables_picture(desktops):
    desktops.pop()
    with window_on() as window:
        window.key("T")
        window.type("24")
        window.key("Enter")
        window.key("Enter")
        window.key("Space")
        stand_in = window.app.top
        window.send(pygame.Event(pygame.QUIT))
        assert window.shows("Save this battle?")
        assert window.app.screens[-2] is stand_in and pygame.mouse.get_visible()
        window.key("Esc")
        assert window.app.top is stand_in and not pygame.mouse.get_visible()


def test_the_frames_handle_keeps_out_from_under_a_banner(with_desk):
    with_desk(ObjectiveFeature)
    battle = fight(ROOMS)
    battle.states[0] = replace(battle.state, objective=Objective("hold-ground", 5))
    with TableWindow.on(battle, ["orcs"]).open_table() as window:
        view = window.screen.map_view
        window.wheel(view.area.center, 10)
        assert view.camera.to_screen(window.table.bounds[0])[1] < 0
        assert view.area.collidepoint(window.find("Table frame"))


def test_the_frame_is_dragged_by_whole_cells():
    with window_on().open_table() as window:
        x, y = window.find("Table frame")
        window.drag((x, y), (round(x + 2.3 * window.screen.map_view.camera.scale), y))
        assert window.table.placement.steps == (2, 0)


def test_a_stroke_of_the_brush_is_one_step_to_undo():
    with window_on().open_table() as window:
        before = window.picture()
        window.key("V")
        window.click("Brush")
        window.click("Less")
        window.drag("@I3", "@K3")
        assert (window.state.fog.array(window.state.terrain.grid) == Veil.REVEALED).sum() == 3
        assert len(window.table.showing.view.state.figures) == 3
        window.key("Ctrl+Z")
        assert window.picture() == before


def test_miniatures_are_sent_for_after_an_undo_a_pan_and_the_computers_move():
    with window_on(A=MINIATURE, a=MINIATURE, b=MINIATURE).open_table() as window:
        assert window.miniature_moves() == ["Put A on B2", "Put Creature on F2"]
        window.click("@C2")
        window.settle()
        assert window.miniature_moves() == []
        window.key("Ctrl+Z")
        assert window.miniature_moves() == ["A to B2"]
        assert window.table.miniature_moves()[0][2:4] == (
            pytest.approx((2.5, 1.5)),
            pytest.approx((1.5, 1.5)),
        )
        window.key("Ctrl+Shift+Z")
        assert window.miniature_moves() == []
        window.key("Space")
        window.settle()
        assert window.miniature_moves() == [f"Creature to {window.state.figures[1].at}"]
        assert window.shows("Move Creature along the arrow")
        window.click("Table screen")
        window.click("Cell names on the table")
        assert window.shows(window.miniature_moves()[0])
        window.click("In place")
        window.key("Shift+Right")
        assert window.miniature_moves() == ["A to C2", f"Creature to {window.state.figures[1].at}"]


def test_a_miniature_that_is_panned_off_the_table_is_taken_off():
    with window_on(A=MINIATURE).open_table((40, 40)) as window:
        window.click("In place")
        for _ in range(4):
            window.key("Shift+Right")
        assert window.miniature_moves() == ["Take off A"]


def in_the_dark(picture):
    """The ground is all explored, but the party sees only what is beside it."""
    battle = fight(picture, A={"speed": 60})
    everywhere = battle.state.fog.array(battle.state.terrain.grid) == Veil.UNEXPLORED
    battle.play(BrushFog(pack_cells(everywhere), Veil.EXPLORED))
    battle.play(SetFog(FogRules(sight=5)))
    return TableWindow.on(battle).open_table()


def test_a_player_walks_the_path_that_the_table_showed_past_an_enemy_in_the_fog():
    with in_the_dark("........\n........\nA.......\n....a...") as window:
        window.click("@H3")
        assert window.match.battle.records[2].command.path == tuple(Cell(x, 2) for x in range(1, 8))


def test_that_path_stops_where_it_runs_into_one():
    with in_the_dark("........\n........\nA...a...\n........") as window:
        window.click("@H3")
        assert window.state.figures[0].at == Cell(3, 2)


def test_steps_in_the_fog_are_played_out_again_once_the_table_is_closed():
    with TableWindow.on(fight(ROOMS, turn="b")).open_table() as window:
        window.click("@J2")
        assert not window.screen.playback.busy
        window.key("T")
        window.click("@J1")
        assert window.screen.playback.busy


def test_a_player_closes_in_and_attacks_by_the_path_that_the_table_showed():
    battle = fight("......\n......\nA....b\n..a...", A={"speed": 60})
    battle.play(BrushFog(pack_cells(np.arange(24).reshape(4, 6) == 20), Veil.HIDDEN))
    battle.play(SetFog(FogRules()))
    with TableWindow.on(battle).open_table() as window:
        laptop = window.screen.orders.intent_at((5.5, 2.5))
        walk, strike = window.screen.intent_at((5.5, 2.5)).commands
        assert walk.path == tuple(Cell(x, 2) for x in range(1, 5)) != laptop.move.path
        assert strike == laptop.commands[1]
