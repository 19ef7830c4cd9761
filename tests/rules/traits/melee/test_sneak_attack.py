import pytest

from tests.battles import BOW, SWORD, fight
from tests.brawls import (
    HIT,
    beast,
    under_both,
)

ROGUE = beast((SWORD, BOW), sneak_attack="2d6")
STUNNED = {"conditions": frozenset({"stunned"})}


@under_both
@pytest.mark.parametrize(
    ("picture", "target", "attack", "sneaks"),
    [
        ("A a .", {}, 0, False),
        ("A a B", {}, 0, True),
        ("A a B", {"type": "undead"}, 0, False),
        ("A a B", {"traits": {"miss_chance": "20"}}, 0, False),
        ("A . . . . . a", STUNNED, 1, True),
        ("A . . . . . . a", STUNNED, 1, False),
    ],
)
def test_who_is_open_to_it(rules, picture, target, attack, sneaks):
    assert bool(fight(picture, rules=rules, A=ROGUE, a=target).aim("a", attack).extra) == sneaks


def test_its_dice_are_thrown_with_the_weapons_and_a_critical_does_not_multiply_them():
    battle = fight("A a B", rules="d20", A=ROGUE, a={"hp": 50})
    assert battle.strike("a", 20, HIT, 20, 8).damage == 28
