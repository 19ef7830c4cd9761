import pytest

from tests.battles import ARCHER, PIKE, fight
from tests.defended import armed, having, under_each


@under_each
def test_it_hurts_whoever_hits_it_through_their_defences(rules):
    hot = having(retaliation="1d6 fire", damage_reduction="10/—")
    battle = fight("A a", rules=rules, A=having(resist="fire 2"), a=hot)
    battle.strike("a", 15, 4, 5)
    assert (battle["A"].hp, battle["a"].hp) == (17, 20)
    assert "a scorches A" in battle.log


@under_each
@pytest.mark.parametrize(
    ("entry", "arms", "hp"),
    [
        ("3 piercing", {"attacks": (PIKE,)}, 20),
        ("3 piercing", ARCHER, 20),
        ("3 piercing", armed("claw", natural=True, reach=10), 17),
        ("3 acid on touch", armed(reach=10, reach_weapon=False), 20),
        ("3 acid", armed(reach=10, reach_weapon=False), 17),
    ],
)
def test_only_those_who_come_close_are_hurt(rules, entry, arms, hp):
    battle = fight("A . a", rules=rules, A=arms, a=having(retaliation=entry))
    battle.strike("a", 19, 4)
    assert battle["A"].hp == hp
