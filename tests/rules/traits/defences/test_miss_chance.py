import pytest

from game.files.units.stat_blocks import trait_text
from tests.battles import fight
from tests.defended import having, under_each


@under_each
def test_it_spoils_attacks_on_it_and_not_its_own(rules):
    battle = fight("A a", rules=rules, a=having(miss_chance="50"))
    assert (battle.aim("a").chance("hit"), battle.aim("A", by="a").chance("hit")) == (0.25, 0.5)
    assert battle.strike("a", 15, 10).result == "miss"
    battle.undo()
    assert battle.strike("a", 15, 11, 3).damage == 3


@pytest.mark.parametrize("entry", [0, 33, 100, "half"])
def test_one_that_a_d20_cannot_roll_is_refused(entry):
    with pytest.raises(ValueError, match="steps of 5"):
        trait_text("miss_chance", entry)
