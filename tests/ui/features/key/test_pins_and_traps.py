import io

import pygame
import pytest

from game.board.markers import Note
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, Seat
from game.rules.commands import Move
from game.rules.key.rulings import SetTrap
from game.ui.battle.match import Match
from game.ui.features.key import pictures
from game.ui.screens.battle.screen import BattleScreen
from tests.battle_window import BattleWindow
from tests.battles import cells
from tests.rules.key.test_key import C1, D1, E1, PIT, keyed
from tests.table_window import TableWindow

SHRINE = Note(E1, "7", "Shrine", "A mimic waits.", "Candles gutter.", cells("D1 E1"), gold=40)


@pytest.fixture
def as_gm():
    windows = []

    def opened(battle, kind=BattleWindow):
        match = Match(SavedBattle("Test", battle, MapArt(), {}, {}, gm=True))
        windows.append(window := kind(BattleScreen(match)))
        return window

    yield opened
    for window in windows:
        window.close()


def test_a_card_comes_up_on_entering_goes_with_undo_and_opens_from_its_pin(as_gm):
    window = as_gm(keyed(traps=(), notes=(SHRINE,), turn=None))
    assert not window.shows("Candles gutter.")
    window.drag("@A1", "@B1", "@C1", "@D1")
    window.settle()
    assert window.shows("Candles gutter.")
    assert window.shows("A mimic waits.")
    assert (window.app.top, window.screen.focus) == (window.screen, None)
    window.key("Ctrl+Z")
    assert not window.shows("Candles gutter.")
    window.click("Pin 7")
    window.click("Give")
    assert window.state.gold == 40


def test_with_no_gm_only_the_text_to_read_aloud_comes_up(open_on):
    window = open_on(keyed(traps=(), notes=(SHRINE,)))
    window.click("@D1")
    window.settle()
    assert window.shows("Candles gutter.")
    assert not any(window.shows(words) for words in ("mimic", "Shrine", "40 gold"))


def test_the_gm_waives_a_trap_while_its_save_is_asked_for(as_gm):
    window = as_gm(keyed(turn=None))
    window.match.set_seat("heroes", Seat(real_dice=True))
    window.drag("@A1", "@B1", "@C1", "@D1")
    window.wait(5, 8)
    assert (window.state.figures[0].at, window.shows("Bones.")) == (C1, True)
    window.click("Waive")
    assert (window.state.figures[0].at, window.match.battle.question) == (D1, None)
    assert window.state.discoveries.is_armed(PIT)


def test_a_drag_goes_round_a_found_trap(as_gm):
    window = as_gm(keyed(turn=None))
    window.screen.give(SetTrap(C1, "reveal"))
    window.drag("@A1", "@B1", "@C1", "@D1")
    assert (window.state.figures[0].at, window.state.figures[0].hp) == (D1, 20)


def test_the_table_shows_a_find_or_a_picture_only_when_the_gm_says(as_gm, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 720), (640, 360)])
    window = as_gm(keyed(turn=None), TableWindow).open_table()
    window.match.set_seat("heroes", Seat(real_dice=True))
    window.settle()
    plain = window.picture()
    window.click("@A1", pygame.BUTTON_RIGHT)
    window.click("Search for traps and doors")
    window.match.answer(window.match.battle.question.showing(20))
    window.settle()
    assert window.shows("A would find it")
    assert window.picture() == plain
    window.click("Reveal")
    window.settle()
    assert (found := window.picture()) != plain
    red, file = pygame.Surface((4, 4)), io.BytesIO()
    red.fill("red")
    pygame.image.save(red, file, "red.png")
    pictures.show(window.screen, "red", file.getvalue())
    window.wait(1, 3)
    assert window.glass.get_at(window.glass.get_rect().center).r > 250
    window.click("Take it down")
    window.settle()
    assert window.picture() == found


def test_a_player_is_offered_nothing_on_an_unfound_trap(open_on):
    window = open_on(keyed())
    window.screen.give(Move(cells("B1")))
    window.settle()
    window.click("@C1", pygame.BUTTON_RIGHT)
    assert not window.shows("trap")
    window.key("Esc")
    window.screen.give(SetTrap(C1, "reveal"))
    window.settle()
    window.click("@C1", pygame.BUTTON_RIGHT)
    assert window.shows("A tries to disarm the pit trap")
