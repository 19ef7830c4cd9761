"""A press that skips ahead does nothing to what it brings into view."""

from game.files.saves import Seat
from tests.battle_window import BattleWindow
from tests.battles import fight


def test_the_space_that_skips_a_walk_does_not_roll_the_real_die_that_follows():
    battle = fight("A . . a")
    with BattleWindow.on(battle, heroes=Seat(real_dice=True)) as window:
        window.click(battle["a"])
        window.wait(0.01)
        window.key("Space")
        assert window.shows("Type 1d20+3")
        asked = battle.question
        window.key("Space")
        assert battle.question is not asked


def test_the_space_that_skips_the_computers_walk_does_not_roll_its_real_die():
    battle = fight("A . . a", turn="a")
    with BattleWindow.on(battle, orcs=Seat("rookie", real_dice=True)) as window:
        window.key("Space")
        assert window.shows("Type 1d20+3")
        assert not battle.pending.answers
