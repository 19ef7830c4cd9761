from tests.battles import fight
from tests.brawls import HIT, beast, loses, under_both, wins


@under_both
def test_a_hit_trips_with_no_touch_and_no_answer(rules):
    battle = fight("A a", rules=rules, A=beast(trip="bite, +1"))
    battle.strike("a", HIT, 1, *loses(rules))
    assert not battle["a"].conditions | battle["A"].conditions
    battle.undo()
    battle.strike("a", HIT, 1, *wins(rules))
    assert battle["a"].conditions == {"prone"}
