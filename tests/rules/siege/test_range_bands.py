import pytest

from game.battle.model.plans import Modifier
from game.battle.model.stats import Attack
from tests.battles import BOW, fight, on_every_layout

DART = {"attacks": (Attack("dart", 3, BOW.damage, range=15),)}
MEDIUM, LONG = Modifier("medium range", -2), Modifier("long range", -6)


@on_every_layout
@pytest.mark.parametrize(
    ("feet", "modifiers"),
    [(5, ()), (15, ()), (20, (MEDIUM,)), (30, (MEDIUM,)), (35, (LONG,)), (45, (LONG,))],
)
def test_each_band_includes_its_far_end(layout, feet, modifiers):
    plan = fight("A" + "." * (feet // 5 - 1) + "b", layout, A=DART).aim("b")
    assert (plan.feet, plan.modifiers) == (feet, modifiers)


@on_every_layout
def test_nothing_is_hit_beyond_three_times_the_range(layout):
    refusal = fight("A.........b", layout, A=DART).aim("b")
    assert refusal.reason == "b is 50 ft away, and long range ends at 45 ft."


@pytest.mark.parametrize(
    ("layout", "diagonals", "feet"),
    [("square", "5-10-5", 20), ("square", "5", 15), ("pointy-odd", "5-10-5", 25)],
)
def test_range_counts_diagonals_as_movement_does(layout, diagonals, feet):
    battle = fight("A...\n....\n....\n...b", layout, A=DART, house={"diagonals": diagonals})
    assert (battle.aim("b").feet, battle.aim("b").bonus) == (feet, 3 if feet == 15 else 1)


@on_every_layout
def test_difficult_ground_adds_nothing_to_range(layout):
    assert fight("A~~b", layout, A=DART).aim("b").modifiers == ()
