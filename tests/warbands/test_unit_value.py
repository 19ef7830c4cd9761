from fractions import Fraction

import pytest

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.warbands.measures import Valuer
from game.warbands.unit_value import (
    ability_adjustment,
    band_value,
    points_of,
    score_cost,
    unit_value,
    wealth_level,
)

USUAL = HouseRules()
GOLD = [900, 2700, 5400, 9000, 13000, 19000, 27000, 36000, 49000, 66000, 88000, 110000]
GOLD += [150000, 200000, 260000, 340000, 440000, 580000, 760000]


def unit(**stats):
    return StatBlock("Unit", 10, 10, **stats)


def array(*scores):
    return unit(
        abilities=dict(zip(["str", "dex", "con", "int", "wis", "cha"], scores, strict=True))
    )


def test_a_score_costs_its_point_buy_price():
    costs = [0, 0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 19, 22]
    assert [score_cost(score) for score in range(7, 21)] == costs


def test_an_array_costs_its_points():
    assert points_of(array(15, 14, 13, 12, 10, 8)) == 25
    assert points_of(array(13, 12, 11, 10, 9, 8)) == 15


def test_points_are_as_given_or_as_the_scores_cost_or_else_25():
    assert points_of(unit(points=0, abilities={"str": 18})) == 0
    assert points_of(unit(abilities={"str": 18})) == 16 + 5 * 2
    assert points_of(unit()) == 25


def test_the_six_printed_totals_have_their_adjustments():
    assert [ability_adjustment(p) for p in (15, 22, 25, 28, 32, 33)] == [-3, -1, 0, 1, 3, 4]


def test_other_totals_move_it_by_one_for_three_points_rounded_up():
    totals = (0, 16, 17, 23, 26, 29, 31, 35, 36)
    assert [ability_adjustment(p) for p in totals] == [-8, -3, -2, 0, 1, 2, 2, 4, 5]


def test_wealth_is_rounded_down_to_a_row_of_the_table():
    assert [wealth_level(USUAL, gold) for gold in GOLD] == list(range(2, 21))
    assert [wealth_level(USUAL, gold - 1) for gold in GOLD] == list(range(1, 20))
    assert (wealth_level(USUAL, 0), wealth_level(USUAL, 10**8)) == (1, 20)


@pytest.mark.parametrize(
    ("level", "points", "wealth", "value"),
    [
        (5, 33, 9000, 9),
        (5, 25, 18999, 5),
        (5, 25, 19000, 6),
        (1, 25, 9000, 3),
        (5, 25, 9000, 5),
        (10, 25, 9000, 7),
        (1, 15, 0, Fraction(1, 2)),
    ],
)
def test_the_worked_values(level, points, wealth, value):
    assert unit_value(USUAL, unit(level=level, points=points, wealth=wealth)) == value


def test_unstated_wealth_is_no_adjustment_but_no_gold_is_poverty():
    assert [unit_value(USUAL, unit(level=9, wealth=gold)) for gold in (None, 0)] == [9, 5]


def test_a_monster_costs_its_challenge_rating_alone_and_exactly():
    rat = unit(cr="1/3", level=4, abilities={"dex": 18})
    assert unit_value(USUAL, rat) == Fraction(1, 3)
    assert band_value(USUAL, [rat] * 3) == 1


@pytest.mark.parametrize(
    ("stated", "value"),
    [
        ({"cr": "5", "points": 40, "wealth": 200_000}, 16),
        ({"level": 5, "points": 40, "wealth": 200_000}, 16),
        ({"cr": "5", "points": 28}, 6),
        ({"cr": "3", "level": 9, "wealth": 9000}, 4),
        ({"cr": "1/3", "wealth": 10}, Fraction(1, 3)),
        ({"cr": "1/3", "points": 15}, Fraction(1, 6)),
    ],
)
def test_stated_points_and_wealth_adjust_a_challenge_rating(stated, value):
    assert unit_value(USUAL, unit(**stated)) == value


def test_the_printed_formula_adds_the_value_less_the_wealth_level_unhalved():
    printed = HouseRules(printed_wealth_order=True)
    assert unit_value(printed, unit(level=5, points=33, wealth=900)) == 9 + (9 - 2)


def test_the_working_names_each_term():
    assert Valuer("Unit Value", "siege", USUAL).working(unit(level=3, points=15, wealth=1000)) == [
        ("Level", "3"),
        ("Abilities of 15 points", "-3"),
        ("Wealth of 1,000 gp (level 2)", "-1"),
        ("Raised to half its level", "+2 1/2"),
    ]
