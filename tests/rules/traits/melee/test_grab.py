import pytest
from msgspec.structs import replace

from game.rules.commands import Move, Strike
from tests.battles import cells, fight, reloaded
from tests.brawls import (
    BITE,
    HIT,
    beast,
    grabbed,
    held,
    loses,
    under_both,
    wins,
)


@under_both
def test_a_hit_with_the_named_attack_may_take_hold(rules, tmp_path):
    battle = grabbed(rules)
    assert held(battle) == ["Aa"] and "A grabs a" in battle.log
    assert reloaded(battle, tmp_path).states == battle.states
    battle.undo()
    battle.roll(Strike(battle["a"].id), HIT, 1, *loses(rules))
    battle.strike("a", HIT, 1, attack=1)
    assert not held(battle)


@under_both
def test_it_takes_only_the_smaller_unless_its_entry_says(rules):
    battle = fight("A a", rules=rules, A=beast(grab="bite"))
    battle.strike("a", HIT, 1)
    assert not held(battle)


@under_both
def test_both_claws_may_be_needed(rules):
    battle = fight("A a", rules=rules, A=beast(grab="both claws, up to medium"))
    battle.strike("a", HIT, 1, attack=1)
    battle.strike("a", HIT, 1, *wins(rules), attack=1)
    assert held(battle) == ["Aa"]


def test_the_preview_has_the_chance_by_the_blocks_own_grapple_bonus():
    battle = fight("A a", rules="d20", A=beast(grab="any size") | {"grapple": 10}, a={"grapple": 0})
    [grab] = battle.rules.consequences(battle.state, Strike(battle["a"].id))
    assert grab.chance == pytest.approx(0.6 * 0.8875)


@under_both
def test_a_long_arm_draws_its_victim_in(rules):
    battle = grabbed(rules, "A . a", A={"attacks": (replace(BITE, reach=10),)})
    assert battle["a"].at == cells("B1")[0]


@under_both
def test_a_free_attack_that_grabs_stops_the_move(rules):
    battle = fight("a A . . . .", rules=rules, a=beast((BITE,), grab="any size"))
    battle.roll(Move(cells("C1 D1 E1 F1")), HIT, 1, *wins(rules))
    assert held(battle) == ["aA"] and battle["A"].at == cells("B1")[0]


@under_both
def test_no_one_is_drawn_into_a_pit(rules):
    battle = grabbed(rules, "A _ a\n. . .", A={"attacks": (replace(BITE, reach=10),)})
    assert battle["a"].at == cells("B2")[0]
