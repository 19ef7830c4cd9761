from itertools import product

import pytest

from game.battle.model.plans import D20, AttackPlan, Modifier
from game.battle.model.questions import Rolled
from game.board.terrain import Cover
from tests.battles import BOW, SWORD


@pytest.mark.parametrize("attack", [SWORD, BOW], ids=["melee", "ranged"])
def test_the_odds_are_those_of_rolling_every_face_of_the_die(attack):
    modifiers = Modifier("aim", -2), Modifier("guard", 1, "ac")
    naturals = [(1, 20), (0, 21), (3, 17), (12, 9), (20, 21), (0, 1)]
    for ac, cover_ac, crowd, (misses, hits), threat in product(
        range(-4, 32, 3), (-2, 0, 4), ((), (7,)), naturals, (None, 2, 19)
    ):
        plan = AttackPlan(
            0, 1, attack, ac, modifiers, 5, Cover.HALF, cover_ac, crowd, misses, hits, 1, "", threat
        )
        rolls = [Rolled(face + attack.bonus, face) for face in D20]
        results = list(map(plan.result, rolls))
        for result in ("hit", "stray", "cover", "miss"):
            assert plan.chance(result) == results.count(result) / 20
        assert plan.critical_chance == sum(map(plan.threatens, rolls)) / 20 * plan.chance("hit")
