"""Flying and jumping, played through the window's events."""

import pygame

from game.files.saves import Seat
from tests.battle_window import BattleWindow
from tests.battles import fight
from tests.raised import FLYER, uneven

REAL_DICE = Seat(real_dice=True)


def opened(battle):
    window = BattleWindow.on(battle, heroes=REAL_DICE, orcs=REAL_DICE)
    window.settle()
    return window


def test_pointing_at_an_enemy_swoops_and_the_keys_climb_and_descend():
    battle = fight("A...a\n.....", A=FLYER | {"height": 15})
    with opened(battle) as window:
        window.key("PageUp")
        window.settle()
        assert (battle["A"].height, battle.state.turn.feet) == (20, 10)
        window.key("Ctrl+Z")
        window.settle()
        window.key("PageDown")
        window.settle()
        assert (battle["A"].height, battle.state.turn.feet) == (10, 5)
        window.hover(battle["a"])
        assert window.shows("Swoops to") and window.shows("Higher ground")
        window.click(battle["a"])
        window.settle()
        assert (str(battle["A"].at), battle["A"].height) == ("D1", 5)
        assert battle.question.kind == "attack"


def test_one_that_walks_faster_than_it_flies_takes_off_to_cross_a_chasm():
    battle = fight("A_....a", A={"fly": 30, "speed": 40})
    with opened(battle) as window:
        window.click("@C1")
        window.settle()
        assert (str(battle["A"].at), battle["A"].height) == ("C1", 5)


def test_a_ledge_is_climbed_down_and_only_a_cliff_is_jumped():
    battle = uneven(".A..a", up={20: "B1", 10: "A1"})
    with opened(battle) as window:
        window.hover("@A1")
        assert window.shows("Climbs down a 10 ft ledge")
        window.hover("@C1")
        assert window.shows("Jumps, and falls 20 ft") and window.shows("2d6, prone")


def test_the_gm_sets_a_height():
    battle = fight("A...a")
    with opened(battle) as window:
        window.match.gm = True
        window.click(battle["a"], pygame.BUTTON_RIGHT)
        window.click("More…")
        window.click("Height…")
        window.type("12")
        window.key("Enter")
        assert window.shows("steps of 5")
        window.key("Backspace")
        window.type("5")
        window.key("Enter")
        assert battle["a"].height == 15
