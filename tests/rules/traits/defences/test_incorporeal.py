from tests.battles import fight
from tests.defended import armed, blasted, dealt, having, under_each

GHOST = having(incorporeal="yes")


@under_each
def test_only_magic_harms_it_and_half_of_that_passes_through(rules):
    assert dealt(rules, armed(plus="1d6 fire"), GHOST, 20) == 0
    assert dealt(rules, armed("sword +1", plus="1d6 fire"), GHOST, 11, 7) == 7
    assert dealt(rules, armed("sword +1"), GHOST, 10) == 0


@under_each
def test_its_own_kind_and_force_always_reach_it(rules):
    assert fight("A a", rules=rules, A=GHOST, a=GHOST).strike("a", 15, 7).damage == 7
    assert blasted(rules, GHOST, "force")["a"].hp == 8


@under_each
def test_a_power_may_pass_through_it(rules):
    assert [blasted(rules, GHOST, "fire", die)["a"].hp for die in (10, 11)] == [8, 20]
