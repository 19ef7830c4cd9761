from tests.battles import fight
from tests.brawls import HIT, beast, turn_of, under_both


@under_both
def test_the_second_claw_to_hit_rends_in_the_same_roll(rules):
    battle = fight("A a", rules=rules, A=beast(rend="2d6+3"), a={"hp": 50})
    battle.strike("a", HIT, 1, attack=1)
    assert battle.aim("a", 1).mean_damage == 12.5 and battle.aim("a").mean_damage == 3.5
    assert battle.strike("a", HIT, 9, attack=1).damage == 12
    assert battle.log[-1] == "A rends a"


@under_both
def test_hits_in_different_turns_or_on_different_foes_do_not(rules):
    battle = fight("a A b", rules=rules, A=beast(rend="2d6+3"))
    battle.strike("a", HIT, 1, attack=1)
    assert not battle.aim("b", 1).extra
    turn_of(battle, "A")
    assert not battle.aim("a", 1).extra
