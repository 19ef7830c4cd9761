from tests.brawls import grabbed, turn_of, under_both, wins, wrestle


@under_both
def test_it_crushes_as_it_takes_hold_and_with_each_check_that_it_wins(rules):
    battle = grabbed(rules, "A a", 2, traits={"constrict": "1d4+3"})
    assert battle["a"].hp == 20 - 1 - 5
    turn_of(battle, "A")
    wrestle(battle, "hurt", "a", *wins(rules), 2, 1)
    assert battle["a"].hp == 14 - 2 - 4
