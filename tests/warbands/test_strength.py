"""The estimate of how two bands compare."""

import pytest

from game.battle.model.dice import parse_dice
from game.battle.model.powers import Power
from game.warbands.strength import odds_on
from tests.battles import fight

HEAL = Power("heal", healing=parse_dice("30"), uses=2)


@pytest.mark.parametrize(
    ("picture", "changes", "odds"),
    [
        ("A B a", {}, 2),
        ("A B C D E F G H I J a", {}, 10 * 0.5**0.15),
        ("A a", {"a": {"ac": 22}}, (2 / 10) ** 0.5),
        ("A a", {"A": {"powers": (HEAL,)}}, 2),
        ("A a", {"A": {"powers": (HEAL,), "used": ("heal", "heal")}}, 1),
    ],
)
def test_numbers_armour_and_unspent_powers_count(picture, changes, odds):
    battle = fight(picture, **changes)
    orcs = battle.state.enemies_of(battle["A"])
    assert odds_on(battle.state.enemies_of(orcs[0]), orcs) == pytest.approx(odds)
