from typing import get_args

import pytest

from game.battle.model.conditions import CONDITIONS, Condition
from game.battle.model.house_rules import HouseRules
from game.files.folders import bundled
from game.rules.rule_sets import RULE_SETS


def test_the_table_has_a_row_for_each_condition():
    assert tuple(CONDITIONS) == get_args(Condition)


@pytest.mark.parametrize("name", CONDITIONS)
def test_a_row_has_an_icon_and_modifiers_under_every_rule_set(name):
    row = CONDITIONS[name]
    assert (bundled("assets") / "icons" / f"{row.icon}.svg").is_file()
    assert row.modifiers.keys() == RULE_SETS.keys()
    named = {each.attacked for each in row.modifiers.values() if isinstance(each.attacked, str)}
    assert named <= set(HouseRules.__struct_fields__)
