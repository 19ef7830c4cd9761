import pytest
from msgspec.structs import replace

from game.battle.model.dice import Dice
from game.rules.commands import EndTurn
from tests.battles import SWORD, fight, on_squares_and_hexes


def struck_for(damage, layout="square", **target):
    battle = fight(
        "Ab..c", layout, A={"attacks": (replace(SWORD, damage=Dice((), damage)),)}, b=target
    )
    battle.strike("b", 15)
    return battle


def next_round(battle):
    ending = battle.state.round
    while battle.state.round == ending:
        battle.roll(EndTurn())


@on_squares_and_hexes
@pytest.mark.parametrize(
    ("hp", "status"),
    [(1, "standing"), (0, "unconscious"), (-6, "unconscious"), (-7, "dying"), (-9, "dying"),
     (-10, "dead"), (-30, "dead")],
)  # fmt: skip
def test_a_characters_hit_points_say_how_it_is(layout, hp, status):
    wounded = struck_for(20 - hp, layout)["b"]
    assert (wounded.hp, wounded.status) == (hp, status)


@pytest.mark.parametrize(("damage", "status"), [(19, "standing"), (20, "dead")])
def test_a_monster_dies_at_0(damage, status):
    assert struck_for(damage, cr="1/3")["b"].status == status


def test_the_dying_lose_1_a_round_until_they_are_dead():
    battle, seen = struck_for(27), []
    for _ in range(4):
        next_round(battle)
        seen.append((battle["b"].hp, battle["b"].status))
    assert seen == [(-8, "dying"), (-9, "dying"), (-10, "dead"), (-10, "dead")]


def test_the_unconscious_neither_bleed_nor_act_nor_engage():
    battle = struck_for(26)
    assert battle.engaged_with("A") == ""
    battle.roll(EndTurn())
    assert (battle.acting, battle["b"].hp) == ("c", -6)


def test_the_fallen_can_be_finished_off():
    battle = struck_for(20)
    next_round(battle)
    battle.strike("b", 2)
    assert battle["b"].status == "dead"


def test_the_damage_that_fells_a_figure_follows_the_house_rules():
    battle = fight("Abc", c={"cr": "1"}, house={"unconscious_at": -2, "monsters_die_at": -5})
    assert [battle.rules.hit_points_to_fall(battle.state, battle[who]) for who in "bc"] == [22, 25]
