import pygame

from game.files.units.powers import bundled_powers
from game.ui.features.powers.feature import PowersFeature
from game.ui.features.table.feature import TableFeature
from tests.battles import HIDDEN, fight
from tests.rules.combat.test_hazards import lay
from tests.table_window import TableWindow

WIZARD = {"powers": (bundled_powers()["fire-burst"],)}


def test_the_table_shows_a_players_aim_and_the_flash_and_nothing_of_a_lurker(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 720), (640, 360)])
    monkeypatch.setattr("game.ui.screens.battle.screen.FEATURES", (TableFeature, PowersFeature))

    def film(row, **changes):
        with TableWindow.on(fight(row, A=WIZARD, **changes)).open_table() as window:
            window.match.gm = True
            window.click("Powers")
            window.click("Fire burst")
            frames = [window.picture()]
            window.hover("@G1")
            frames.append(window.picture())
            window.click("@G1")
            frames.append(window.picture())
            window.wait(0.27)
            return [*frames, window.picture()]

    frames = film("A . . . . a . . . .")
    assert frames[0] != frames[1]
    assert frames[2] != frames[3]
    assert film("A . . . . a . b . .", b=HIDDEN) == frames


def test_the_table_shows_what_a_power_leaves_only_where_the_party_sees(monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 720), (640, 360)])

    def picture(*cells):
        battle = fight("A . . . # . . a")
        for cell in cells:
            lay(battle, "grease", cell)
        with TableWindow.on(battle).open_table() as window:
            return window.picture()

    assert picture() == picture("G1") != picture("C1")
