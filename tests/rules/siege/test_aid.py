import pytest
from msgspec.structs import replace

from game.rules.commands import EndTurn
from game.rules.siege.dying import Aid
from tests.battles import fight, on_squares_and_hexes

DYING = {"status": "dying"}


def bleeding(picture="A B z", layout="square", **changes):
    battle = fight(picture, layout, B=DYING, **changes)
    battle.states[0] = battle.state.with_figures([replace(battle["B"], hp=-7)])
    return battle


@on_squares_and_hexes
def test_aid_stops_the_bleeding_and_heals_nothing(layout):
    battle = bleeding(layout=layout)
    battle.roll(Aid(1))
    assert battle.log == ["A stops B bleeding", "B is out of danger, but unconscious"]
    assert battle.rules.attacks_left(battle.state) == []
    battle.roll(EndTurn())
    assert (battle["B"].hp, battle["B"].status) == (-7, "unconscious")


def test_without_it_the_figure_bleeds():
    battle = bleeding()
    battle.roll(Aid(1))
    battle.undo()
    battle.roll(EndTurn())
    assert (battle["B"].hp, battle["B"].status) == (-8, "dying")


def test_a_new_wound_starts_it_again():
    battle = bleeding()
    battle.roll(Aid(1))
    battle.roll(EndTurn())
    battle.strike("B", 10, 1)
    assert (battle["B"].hp, battle["B"].status) == (-8, "dying")


@pytest.mark.parametrize(
    ("picture", "house", "target", "why"),
    [
        ("A . B z", {}, 1, "out of reach"),
        ("A B z", {}, 2, "not dying"),
        ("A B z", {"aiding": False}, 1, "house rule"),
    ],
)
def test_what_cannot_be_aided(picture, house, target, why):
    assert bleeding(picture, house=house).refusal(Aid(target)).name == why


def test_it_may_follow_half_a_move_and_no_more():
    battle = bleeding("A . . . B . . z")
    battle.walk("B1 C1 D1")
    assert battle.rules.check(battle.state, Aid(1)) is None
    battle.walk("E1")
    assert battle.refusal(Aid(1)).name == "moved too far"
