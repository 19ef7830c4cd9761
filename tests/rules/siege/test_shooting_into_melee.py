import pytest

from game.board.terrain import Cover
from tests.battles import ARCHER, BOW, PIKE, SWORD, fight, on_squares_and_hexes

FOUR_ON_ONE = """
. . . . . B C
 A . . . D z E
. . . . . . y
"""


@pytest.fixture(params=["square", "pointy-odd"])
def worked(request):
    """Bonus +3, short range, AC 14, and a target engaged with four."""
    return fight(FOUR_ON_ONE, request.param, A=ARCHER)


def test_the_worked_example_is_30_per_cent_to_hit_and_20_to_stray(worked):
    plan = worked.aim("z")
    assert (plan.bonus, plan.ac, plan.cover) == (3, 18, Cover.HALF)
    assert [plan.chance(result) for result in ("hit", "stray", "miss")] == [0.3, 0.2, 0.5]


def test_in_the_worked_example_15_hits_11_to_14_stray_and_10_misses(worked):
    results = []
    for dice in [(10,), (11, 1, 1), (14, 1, 1), (15, 1)]:
        results.append(worked.strike("z", *dice).result)
        worked.undo()
    assert results == ["miss", "stray", "stray", "hit"]


@pytest.mark.parametrize(("face", "victim"), list(enumerate("BCDE", 1)))
def test_a_die_picks_the_bystander_who_is_hurt_without_another_d20(worked, face, victim):
    worked.strike("z", 12, face, 5)
    assert {who: worked[who].hp for who in "BCDEyz" if worked[who].hp < 20} == {victim: 15}


@on_squares_and_hexes
def test_a_lone_opponent_takes_a_stray_with_no_die_and_may_fall_to_it(layout):
    battle = fight("A..zB", layout, A=ARCHER, B={"hp": 2, "ac": 30})
    assert battle.strike("z", 11, 2).struck == battle["B"].id
    assert battle["B"].status == "unconscious"


@on_squares_and_hexes
@pytest.mark.parametrize(
    ("opponents", "ac"), [(0, 14), (1, 16), (2, 16), (3, 18), (5, 18), (6, 20), (8, 20), (10, 20)]
)
def test_cover_grows_with_the_number_of_opponents(layout, opponents, ac):
    picture = ".....BCD. \n .....EFG. \n A....HzI. \n .....JK.."
    pikes = "BCDEFGHIJK"
    changes = {who: {"attacks": (PIKE,) * (n < opponents)} for n, who in enumerate(pikes)}
    battle = fight(picture, layout, A=ARCHER, z={"attacks": ()}, **changes)
    assert (len(battle.engaged_with("z")), battle.aim("z").ac) == (opponents, ac)


@on_squares_and_hexes
def test_the_shooter_is_not_counted(layout):
    both = {"attacks": (BOW, SWORD)}
    assert fight("Az.", layout, A=both).aim("z").cover == Cover.NONE
    battle = fight("AzB", layout, A=both)
    assert battle.spell(battle.aim("z").bystanders) == "B"


@on_squares_and_hexes
def test_a_melee_attack_meets_no_such_cover(layout):
    assert fight("AzB", layout).aim("z").ac == 14


@on_squares_and_hexes
def test_when_terrain_gives_more_cover_it_alone_counts_and_takes_the_shot(layout):
    battle = fight("A.2zB", layout, A=ARCHER)
    shot = battle.strike("z", 14)
    assert (shot.plan.ac, shot.result, battle["B"].hp) == (18, "cover", 20)


@on_squares_and_hexes
def test_when_the_melee_gives_as_much_as_terrain_an_opponent_takes_the_shot(layout):
    shot = fight("A.1zB", layout, A=ARCHER).strike("z", 12, 1)
    assert (shot.plan.ac, shot.result) == (16, "stray")


def test_a_natural_1_never_strays_and_a_natural_20_always_hits():
    easy = fight("A..zB", A=ARCHER, z={"ac": 4})
    assert (easy.aim("z").chance("stray"), easy.strike("z", 1).result) == (0.05, "miss")
    hard = fight("A..zB", A=ARCHER, z={"ac": 23})
    assert (hard.aim("z").chance("stray"), hard.strike("z", 20, 1).result) == (0, "hit")


def test_range_moves_the_faces_that_stray():
    battle = fight("A............zB", A=ARCHER)
    assert battle.strike("z", 12).result == "miss"
    battle.undo()
    assert battle.strike("z", 13, 1).result == "stray"
