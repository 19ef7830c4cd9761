from collections import Counter
from itertools import product

import pytest

from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.rules.commands import Strike
from tests.battles import fight, reloaded
from tests.defended import armed, dealt, having, under_each

FLAMING = armed(plus="1d6 fire")


@under_each
def test_it_is_thrown_with_the_weapon_when_nothing_tells_them_apart(rules, tmp_path):
    battle = fight("A a", rules=rules, A=FLAMING)
    assert battle.aim("a").mean_damage == pytest.approx(8)
    battle.start(Strike(battle["a"].id, 0))
    battle.answer(battle.question.showing(15))
    assert str(battle.question.dice) == "1d8+1d6"
    assert battle.question.prompt == "A: damage with fire to a"
    battle.answer(battle.question.showing(11))
    assert battle.log[-1].endswith("hit for 11 (with 1d6 fire)")
    assert reloaded(battle, tmp_path).states == battle.states


@under_each
def test_it_gets_past_damage_reduction_unless_it_is_the_weapons_own(rules):
    armoured = having(damage_reduction="5/—")
    assert dealt(rules, FLAMING, armoured, 2, 4) == 4
    assert dealt(rules, armed(plus="1d6 sneak attack"), armoured, 6) == 1


@under_each
def test_dice_that_can_do_no_harm_are_not_asked_for(rules):
    assert dealt(rules, FLAMING, {"immune": ("fire",)}, 5) == 5
    assert dealt(rules, armed(types=("fire",)), {"immune": ("fire",)}) == 0


@under_each
def test_the_weapons_minimum_does_not_swallow_it(rules):
    assert dealt(rules, armed(plus="1d6 fire", damage=parse_dice("1d4-3")), {}, 1, 4) == 5


def test_a_critical_hit_does_not_multiply_it():
    battle = fight("A a", rules="d20", A=FLAMING, a={"hp": 40})
    plan = battle.aim("a")
    assert max(dict(plan.hit_chances(2))) == 8 + 8 + 6
    assert battle.strike("a", 20, 15, 14, 8).damage == 22


@under_each
def test_the_odds_are_those_of_every_throw(rules):
    battle = fight("A a", rules=rules, A=FLAMING, a=having(resist="fire 3", half_from="slashing"))
    throws = Counter(a // 2 + max(0, b - 3) for a, b in product(range(1, 9), range(1, 7)))
    expected = {damage: count / 48 for damage, count in throws.items()}
    assert dict(battle.aim("a").hit_chances()) == pytest.approx(expected)


@under_each
def test_a_touch_for_no_damage_still_carries_its_power(rules):
    shock = Power("shock", damage=parse_dice("3"))
    battle = fight("A a", rules=rules, A=armed(damage=parse_dice("0"), power=shock))
    battle.strike("a", 15)
    assert battle["a"].hp == 17
