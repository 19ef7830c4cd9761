"""Darkness and torches in the window, and how they look on the table."""

import pygame

from game.battle.model.fog import FogRules
from game.draw.compositor.scene import canvas_for
from game.draw.table.painter import TableFrame, TablePainter
from game.files.maps.game_map import MapArt
from game.rules.commands import Strike
from game.rules.players.memory import Memory
from game.rules.players.view import players_view
from game.rules.visibility.fog_of_war import SetFog
from tests.battle_window import BattleWindow
from tests.battles import ARCHER, fight
from tests.rules.visibility.test_light import DARKVISION, night, row, torch


def test_a_party_in_the_dark_is_one_click_from_a_torch_and_drops_it_by_its_menu():
    with BattleWindow.on(night(row(10)), computer=["orcs"]) as window:
        assert window.shows("It is dark, and the party has no light.")
        window.click("A lights a torch")
        assert not window.shows("It is dark, and the party has no light.")
        window.click("@A1", pygame.BUTTON_RIGHT)
        window.click("Drop the torch")
        assert [str(each.cell) for each in window.state.dropped] == ["A1"]


def test_the_gm_sets_the_brightness_in_the_menu_of_the_fog():
    with BattleWindow.on(fight(row(4)), size=(1280, 720)) as window:
        window.key("G")
        for label, light in (("Dim", "dim"), ("Bright", "bright")):
            window.click("Fog of war")
            window.click(label)
            assert window.state.terrain.markers.light == light
        assert window.state.fog.is_untouched


def test_a_shot_from_the_dark_is_logged_without_its_shooter():
    battle = night(row(6), turn="a", a=ARCHER | DARKVISION | {"name": "Sniper"})
    battle.roll(Strike(0), 19, 4)
    with BattleWindow.on(battle, computer=["orcs"]) as window:
        log = [line.text for line in window.match.shown_log()]
    assert "Something in the dark attacks A: hit for 4" in log
    assert not any("Sniper" in line for line in log)


def test_on_the_table_torchlight_is_warm_and_fades_and_darkvision_is_grey():
    def colours(battle):
        battle.play(SetFog(FogRules()))
        state, grid = battle.state, battle.state.terrain.grid
        view = players_view(battle.rules, state, Memory.of(state))
        surface, camera = canvas_for(grid, 20)
        frame = TableFrame(view, camera, 20, edges=False)
        list(TablePainter(MapArt(), grid, {}).painting(surface, frame))
        return [surface.get_at((x * 20 + 10, 10)) for x in (1, 2, 5, 7)]

    lit = night(row(14))
    torch(lit)
    flame, near, middle, far = colours(lit)
    assert near.r > middle.r > far.r > 0
    assert near.r > 1.5 * near.b
    assert flame.r > 1.15 * flame.g, "The pale mat is burnt out to yellow."
    grey = colours(night(row(14), A=DARKVISION))[2]
    assert grey.r == grey.g == grey.b > 0
