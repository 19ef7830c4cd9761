import pytest

from game.rules.rule_sets import RULE_SETS
from game.ui.presenters.sheets import SHEETS, sheet_of


def test_every_rule_set_has_a_sheet_of_its_own() -> None:
    assert list(SHEETS) == list(RULE_SETS)
    assert len({type(sheet_of(name)) for name in RULE_SETS}) == len(RULE_SETS)


def test_a_rule_set_without_a_sheet_fails_loudly() -> None:
    with pytest.raises(LookupError, match="'fate' has no sheet"):
        sheet_of("fate")


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_builder_can_type_over_each_number_that_a_rule_set_adds(name: str) -> None:
    assert tuple(sheet_of(name).own_numbers) == RULE_SETS[name].characters.own_keys
