import pytest

from game.battle.model.dice import Dice
from game.battle.model.effects import WEAKENED, Effect
from game.battle.model.powers import Power
from game.battle.model.stats import Attack
from tests.battles import fight

SAP = Power("sap", effect=Effect(WEAKENED, ability_damage=(("str", Dice((), 4)),)))
GLOOM = {
    "attacks": (Attack("touch", 3, Dice((), 1), power=SAP),),
    "traits": {"slays_at_zero": "Str"},
}


@pytest.mark.parametrize(("strength", "status"), [(4, "dead"), (5, "standing")])
def test_a_victim_dies_with_its_last_point(strength, status):
    battle = fight("A b c", A=GLOOM, b={"abilities": {"str": strength}})
    battle.strike("b", 15)
    assert battle["b"].status == status
