import pytest

from tests.defended import armed, blasted, dealt, having, under_each


@under_each
@pytest.mark.parametrize(("weapon", "damage"), [("sword", 3), ("mace", 7), ("morningstar", 7)])
def test_a_weapon_is_halved_only_if_all_its_types_are(rules, weapon, damage):
    assert dealt(rules, armed(weapon), having(half_from="slashing, piercing"), 7) == damage


@under_each
def test_one_unharmed_by_weapons_still_burns(rules):
    proof = having(unharmed_by="weapons")
    assert dealt(rules, armed("odd thing"), proof) == 0
    assert dealt(rules, armed(plus="1d6 fire"), proof, 4) == 4
    assert blasted(rules, proof, None)["a"].hp == 8
