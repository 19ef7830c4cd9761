from tests.defended import armed, dealt, having, under_each


@under_each
def test_its_attacks_get_through_as_what_they_count_as(rules):
    target = having(damage_reduction="5/magic and evil")
    assert dealt(rules, having(strikes_as="epic, evil"), target, 7) == 7
    assert dealt(rules, having(strikes_as="evil"), target, 7) == 2


@under_each
def test_one_that_only_magic_wounds_has_magic_claws_but_no_magic_sword(rules):
    hide = having(damage_reduction="5/magic")
    assert dealt(rules, hide | armed("claw", natural=True), hide, 7) == 7
    assert dealt(rules, hide, hide, 7) == 2
