"""Players drag their own figures on the table."""

import pygame
import pytest

from game.battle.model.events import TerrainChanged
from game.board.markers import Markers, Trap
from game.files.settings import SettingsFile
from game.grid.cells import parse_cell
from game.rules.commands import EndTurn
from game.rules.gm.between_fights import StopFighting
from game.rules.gm.changes import ChangeTerrain
from tests.battles import fight
from tests.table_window import TableWindow

ROOMS = """
    .........#..
    .A......a#..
    .B.......#.b
"""
DOWN, MOVE, UP = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP


class TouchTable(TableWindow):
    def touch(self, kind, cell, finger=1, *, mouse=False):
        """SDL's events. With `mouse`, also the copy that it makes of the first finger's."""
        table, window = (
            self.table,
            self.table.window.window if self.table.window else self.app.window,
        )
        x, y = table.camera.to_screen(self.state.terrain.grid.centre(parse_cell(cell)))
        x, y = table.size[0] - x if table.settings.flip_x else x, y
        share = {"x": x / table.size[0], "y": y / table.size[1]}
        events = [pygame.Event(kind, window=window, touch_id=1, finger_id=finger, **share)]
        if mouse or finger is None:
            kind = {DOWN: pygame.MOUSEBUTTONDOWN, MOVE: pygame.MOUSEMOTION}.get(
                kind, pygame.MOUSEBUTTONUP
            )
            copy = pygame.Event(kind, window=window, pos=(x, y), button=1, touch=mouse)
            events = [copy, *events * mouse]
        self.send(*events)

    def slide(self, start, end, finger=1, **options):
        for kind, cell in ((DOWN, start), (MOVE, end), (UP, end)):
            self.touch(kind, cell, finger, **options)

    def at(self, key=0):
        return str(self.state.figures[key].at)

    @property
    def frame(self):
        return self.table._frame(self.table.showing)


def table(picture=ROOMS, settings=None, **changes):
    window = TouchTable.on(fight(picture, **changes), size=(320, 200))
    return window.open_table(**{"players_move": True} | (settings or {}))


def test_it_is_off_until_ticked_and_is_then_remembered():
    with TouchTable.on(fight(ROOMS)).open_table() as window:
        window.slide("B2", "D2")
        assert window.at() == "B2"
        window.click("Table screen")
        window.click("Players drag their own figures")
        window.slide("B2", "D2", finger=None)
        assert window.at() == "D2" and SettingsFile().values.table.players_move


def test_a_drag_shows_its_path_and_feet_and_is_one_move_however_the_map_lies():
    with table(settings={"flip_x": True, "quarter_turns": 2}) as window:
        before, commands = window.picture(), window.match.battle.cursor
        window.touch(DOWN, "B2", mouse=True)
        window.touch(MOVE, "E2", mouse=True)
        assert window.frame.aim.move.feet == 15 and window.picture() != before
        window.touch(UP, "E2", mouse=True)
        assert (window.at(), window.match.battle.cursor) == ("E2", commands + 1)
        assert not window.frame.notice


def test_a_refusal_says_why_for_a_while():
    with table(A={"speed": 10}) as window:
        before = window.picture()
        for start, end, words in [
            ("B3", "D3", "It is not B's turn."),
            ("B2", "L3", "The party has not seen that ground."),
            ("B2", "H2", "30 ft"),
        ]:
            window.slide(start, end)
            assert words in window.frame.notice and window.picture() != before
        window.settle()
        window.slide("I2", "G2")
        assert (window.at(0), window.at(1), window.at(2)) == ("B2", "B3", "I2")
        assert window.picture() == before


def test_an_unseen_figures_turn_is_refused_as_an_open_dialog_is():
    with table() as window:
        window.click("Menu")
        window.slide("B2", "D2")
        words = window.frame.notice
        window.key("Esc")
        for _ in range(3):
            window.screen.give(EndTurn())
        window.settle()
        window.slide("B2", "D2")
        assert window.frame.notice == words == "Wait for the GM."
        assert (window.at(0), window.at(3)) == ("B2", "L3")


def test_what_rests_on_the_glass_moves_nothing_and_is_in_no_ones_way():
    with table(A={"miniature": True}) as window:
        window.touch(DOWN, "B2", "base", mouse=True)
        window.wait(3)
        window.touch(MOVE, "D2", "base", mouse=True)
        window.touch(UP, "D2", "base", mouse=True)

        window.touch(DOWN, "C3", "palm")
        window.slide("B2", "D2", "thumb")
        window.touch(UP, "C3", "palm")

        window.touch(DOWN, "B2", "slid and left")
        window.touch(MOVE, "D2", "slid and left")
        window.settle()
        window.wait(5)
        window.touch(UP, "D2", "slid and left")
        assert window.at() == "B2"

        window.touch(DOWN, "B2", "base", mouse=True)
        window.wait(3)
        window.slide("B2", "D2")
        assert window.at() == "D2"


@pytest.mark.parametrize("rules", ["siege", "d20"])
def test_in_free_mode_anyone_walks_until_a_trap_or_a_lurker(rules):
    picture = "A.......\n########\nB....a.."
    with table(picture, turn="A", rules=rules, a={"hidden": True}) as window:
        window.screen.give(StopFighting())
        markers = Markers(traps=(Trap(parse_cell("D1"), harm="1"),))
        window.screen.give(ChangeTerrain(TerrainChanged(markers=markers)))
        window.settle()
        window.slide("A1", "G1")
        window.touch(DOWN, "A3")
        window.touch(MOVE, "H3")
        assert window.frame.aim.move.feet == 35
        window.touch(UP, "H3")
        assert (window.at(0), window.at(1)) == ("D1", "E3") and window.state.figures[0].hp == 19


def test_the_main_window_takes_touches_as_the_table_but_not_a_touchpads():
    with table() as window:
        window.table.change(mode="main-window")
        window.table.open(window.table.display)
        window.key("T")
        window.send(pygame.Event(DOWN, window=None, touch_id=2, finger_id=1, x=0.5, y=0.5))
        assert not window.table.showing._moves.contacts._down
        window.slide("B2", "C2")
        assert window.at() == "C2"
