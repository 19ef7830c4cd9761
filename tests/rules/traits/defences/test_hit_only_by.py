import pytest

from tests.defended import armed, blasted, dealt, having, under_each


@under_each
@pytest.mark.parametrize(
    ("entry", "fails", "harms"),
    [("magic or silver", "sword", "silver dagger"), ("+2", "sword +1", "+3 sword")],
)
def test_only_the_weapons_named_harm_it(rules, entry, fails, harms):
    assert dealt(rules, armed(fails), having(hit_only_by=entry)) == 0
    assert dealt(rules, armed(harms), having(hit_only_by=entry), 7) == 7
    assert blasted(rules, having(hit_only_by=entry), None)["a"].hp == 8
