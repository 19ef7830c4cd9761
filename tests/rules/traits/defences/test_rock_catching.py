import pytest

from game.battle.model.dice import Dice
from game.battle.model.stats import Attack, D20Stats
from game.rules.commands import CoverArea
from tests.battles import BOW, fight

ROCK = Attack("rock", 3, Dice((6,)), range=60, thrown=True)
CATCHER = {"traits": {"rock_catching": "+4"}, "d20": D20Stats(0, 0, 2, 0)}


@pytest.mark.parametrize("rules", ["siege", "d20"])
def test_it_may_catch_one_rock_a_round_and_no_arrow(rules):
    battle = fight("A . . . b", rules=rules, A={"attacks": (ROCK, BOW)}, b=CATCHER)
    assert [battle.aim("b", attack).miss_chance for attack in (0, 1)] == [60, 0]
    battle.strike("b", 15, 12)
    assert battle["b"].hp == 20
    assert battle.aim("b", by="A").miss_chance == 0


def test_a_huge_throwers_rock_is_harder_to_catch():
    picture = "A . . . . b\n. . . . . .\n. . . . . ."
    assert (
        fight(picture, A={"attacks": (ROCK,), "size": "huge"}, b=CATCHER).aim("b").miss_chance == 35
    )


def test_a_catcher_may_cover_an_area_with_its_own_rocks():
    battle = fight("A . . . b", A=CATCHER | {"attacks": (ROCK,)})
    battle.roll(CoverArea(battle["b"].at))
    assert battle["A"].watch
