from tests.battles import fight
from tests.brawls import HIT, MISS, beast, turn_of, under_both


@under_both
def test_it_fights_on_unhindered_until_it_is_dead(rules):
    battle = fight("A a", rules=rules, a=beast(ferocity="yes") | {"hp": 1})
    battle.strike("a", HIT, 8)
    turn_of(battle, "a")
    for attack in (0, 1, 1):
        battle.strike("A", MISS, attack=attack)
    assert battle["a"].hp == -7
    turn_of(battle, "A")
    battle.strike("a", HIT, 3)
    assert battle["a"].status == "dead"
