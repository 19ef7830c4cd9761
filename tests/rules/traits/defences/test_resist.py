import pytest

from game.files.units.stat_blocks import trait_text
from tests.defended import armed, blasted, dealt, having, under_each

WARDED = having(resist="fire 5")


@under_each
def test_it_meets_only_its_own_type_in_a_hit(rules):
    assert dealt(rules, armed(plus="1d6 fire"), WARDED, 4, 3) == 4
    assert dealt(rules, armed(plus="1d6 cold"), WARDED, 7) == 7
    assert dealt(rules, armed("torch"), WARDED, 7) == 2
    assert dealt(rules, armed(types=("slashing", "fire")), WARDED, 7) == 7


@under_each
def test_it_meets_a_power_and_the_log_says_so(rules):
    assert blasted(rules, WARDED, "fire").log[-2:] == [
        "a shrugs off 5 (fire resistance)",
        "a takes 7 from blast",
    ]
    assert blasted(rules, WARDED, "cold")["a"].hp == 8


@pytest.mark.parametrize("entry", [{"acid": 5, "Electricity": 5}, "acid and electricity 5"])
def test_it_is_read_as_a_table_or_as_books_print_it(entry):
    assert trait_text("resist", entry) == "acid 5, lightning 5"


@pytest.mark.parametrize(("entry", "told"), [("fire", "fire 10"), ("fier 5", "'fier' is not")])
def test_a_wrong_entry_is_told_what_to_write(entry, told):
    with pytest.raises(ValueError, match=told):
        trait_text("resist", entry)
