from game.ai.coach import weigh
from game.ai.outlook import outlook
from game.rules.common.commands import Charge
from tests.battles import fight


def test_a_charge_at_a_fallen_enemy_is_worth_less_than_one_at_an_enemy_who_stands():
    picture = "A . . . . . . . b . . . . . . . . . . . . . . c"
    standing, fallen = fight(picture), fight(picture, b={"status": "unconscious"})
    charge = [Charge(fallen["b"].id, 0)]
    assert weigh(outlook(fallen), charge).worth < weigh(outlook(standing), charge).worth
