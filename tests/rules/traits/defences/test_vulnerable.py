from tests.defended import armed, blasted, dealt, having, under_each


@under_each
def test_it_takes_half_as_much_again_or_double(rules):
    assert dealt(rules, armed(plus="1d6 fire"), having(vulnerable="fire"), 4, 5) == 4 + 7
    assert dealt(rules, armed("mace"), having(vulnerable="blunt x2"), 4) == 8
    assert blasted(rules, having(vulnerable="cold"), "cold")["a"].hp == 2
    assert blasted(rules, having(vulnerable="cold"), "fire")["a"].hp == 8
