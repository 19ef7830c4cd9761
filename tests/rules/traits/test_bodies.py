import pytest
from msgspec.structs import replace

from game.battle.model.stats import StatBlock
from game.rules.gm.overrides import Overrule
from tests.battles import fight
from tests.defended import under_each


@under_each
@pytest.mark.parametrize("kind", ["undead", "construct"])
def test_the_unliving_are_destroyed_at_no_hit_points_even_without_a_challenge_rating(rules, kind):
    battle = fight("A a b", rules=rules, a={"type": kind})
    battle.roll(Overrule(replace(battle["a"], hp=0)))
    assert battle["a"].status == "dead"


@pytest.mark.parametrize(
    ("kind", "immune"),
    [
        ("undead", {"stunning", "mind-affecting", "disease"}),
        ("construct", {"stunning", "mind-affecting", "disease"}),
        ("ooze", {"stunning", "mind-affecting", "gaze"}),
        ("plant", {"stunning", "mind-affecting"}),
        ("elemental", {"stunning"}),
        ("vermin", {"mind-affecting"}),
    ],
)
def test_a_type_gives_its_immunities(kind, immune):
    found = StatBlock("it", 1, 1, type=kind).immunities
    assert {"stunning", "mind-affecting", "disease", "gaze"}.intersection(found) == immune
