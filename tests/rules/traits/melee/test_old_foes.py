import pytest

from game.rules.traits.registry import TRAITS
from tests.battles import fight
from tests.brawls import under_both

GRUDGES = {"traits": {"hit_bonus": "+1 orcs, +2 giant", "dodge_bonus": "+4 giant"}}


@under_both
@pytest.mark.parametrize(
    ("foe", "to_hit", "ac"),
    [({}, 0, 14), ({"traits": {"subtypes": "orc"}}, 1, 14), ({"type": "giant"}, 2, 18)],
)
def test_the_bonuses_go_by_the_foes_type_or_subtype(rules, foe, to_hit, ac):
    battle = fight("A a", rules=rules, A=GRUDGES, a=foe)
    assert (battle.aim("a").situation, battle.aim("a").ac) == (to_hit, 14)
    assert (battle.aim("A", by="a").situation, battle.aim("A", by="a").ac) == (0, ac)


@under_both
def test_the_helpless_do_not_dodge(rules):
    asleep = GRUDGES | {"conditions": frozenset({"paralysed"})}
    plan = fight("A a", rules=rules, turn="a", A=asleep, a={"type": "giant"}).aim("A")
    assert not any("old foe" in each.rule for each in plan.modifiers)


def test_a_wrong_entry_says_what_to_write():
    with pytest.raises(ValueError, match=r"as in \"\+4 giant\""):
        TRAITS["dodge_bonus"]("giants")
