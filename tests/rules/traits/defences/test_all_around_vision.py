from tests.battles import fight
from tests.defended import having, under_each


@under_each
def test_a_second_attacker_gains_nothing_on_it(rules):
    assert fight("A a B", rules=rules).aim("a").situation > 0
    assert fight("A a B", rules=rules, a=having(all_around_vision="yes")).aim("a").situation == 0
