from tests.brawls import MISS, grabbed, loses, turn_of, under_both, wrestle


@under_both
def test_it_rakes_twice_in_a_hold_at_no_penalty_even_if_it_loses_the_check(rules):
    battle = grabbed(rules, traits={"rake": "+4, 1d4+1"})
    turn_of(battle, "A")
    wrestle(battle, "hurt", "a", *loses(rules), 10, 3, MISS)
    assert battle["a"].hp == 19 - 4
