import pytest

from game.battle.model.plans import Modifier
from game.rules.commands import Move
from tests.battles import ARCHER, BOW, PIKE, SWORD, cells, fight, on_squares_and_hexes


@on_squares_and_hexes
def test_four_attackers_get_3_each_before_any_has_swung(layout):
    battle = fight(".AB\nCzD", layout)
    assert {battle.aim("z", by=who).modifiers for who in "ABCD"} == {(Modifier("ganging up", 3),)}
    assert battle.strike("z", 8, 1).result == "hit"


@on_squares_and_hexes
def test_a_lone_attacker_gets_nothing_however_many_enemies_it_faces(layout):
    assert fight("bAc", layout).aim("b").modifiers == ()


@pytest.mark.parametrize(
    ("layout", "picture", "attackers"),
    [
        ("square", "BAC \n DzE \n FGH", 8),
        ("square", "BAC \n DzE \n ###", 5),
        ("square", "#AC \n #zE \n ###", 3),
        ("pointy-odd", "BAC \n DzE \n FGH", 6),
    ],
)
def test_the_map_limits_how_many_fit_round_a_figure(layout, picture, attackers):
    battle = fight(picture, layout)
    assert len(battle.engaged_with("z")) == attackers
    assert battle.aim("z").bonus == 3 + attackers - 1


@pytest.mark.parametrize(
    ("layout", "picture", "attackers"),
    [
        ("square", "ABCD \n Ez.F \n G..H \n IJKL", 12),
        ("pointy-odd", ".ABC \n Dz.E \n .F.G \n .HI.", 9),
    ],
)
def test_the_bonus_is_at_most_7_round_a_big_figure(layout, picture, attackers):
    battle = fight(picture, layout, z={"size": "large"})
    assert len(battle.engaged_with("z")) == attackers
    assert battle.aim("z").modifiers == (Modifier("ganging up", 7),)


@on_squares_and_hexes
@pytest.mark.parametrize(
    "ally", [ARCHER, {"status": "unconscious"}, {"conditions": frozenset({"stunned"})}]
)
def test_an_ally_that_is_not_able_does_not_count(layout, ally):
    assert fight("AzB", layout, B=ally).aim("z").modifiers == ()


@on_squares_and_hexes
def test_a_pike_counts_from_10_ft_and_a_sword_does_not(layout):
    assert fight("Az.B", layout, B={"attacks": (PIKE,)}).aim("z").bonus == 4
    assert fight("Az.B", layout).aim("z").bonus == 3


@on_squares_and_hexes
def test_any_enemy_of_the_target_counts_whatever_its_side(layout):
    assert fight("Azw", layout, w={"side": "wolves"}).aim("z").bonus == 4


@on_squares_and_hexes
def test_a_shot_gets_no_bonus(layout):
    assert fight("AzB", layout, A={"attacks": (SWORD, BOW)}).aim("z", 1).bonus == 3


@on_squares_and_hexes
def test_the_bonus_applies_to_fly_bys(layout):
    battle = fight("bA....\nc.....", layout)
    battle.roll(Move(cells("C1 D1 E1")), 10, 2, 9)
    assert battle["A"].hp == 18
