from tests.battles import fight
from tests.brawls import HIT, MISS, beast, under_both


@under_both
def test_only_a_hit_with_that_attack_kills_it(rules):
    battle = fight("A a\nB .", rules=rules, A=beast(dies_on_hit="bite"))
    battle.strike("a", HIT, 1, attack=1)
    battle.strike("a", MISS)
    assert battle["A"].is_standing
    battle.undo()
    battle.strike("a", HIT, 3)
    assert (battle["A"].status, battle["a"].hp) == ("dead", 16)
    assert "A leaves its bite in a" in battle.log
