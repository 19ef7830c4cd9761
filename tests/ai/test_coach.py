import math

from msgspec.structs import replace

from game.ai.coach import advise, weigh
from game.ai.computer_view import view_for
from game.rules.commands import Charge
from game.rules.gm.overrides import Overrule
from tests.battles import fight


def test_a_charge_at_a_fallen_enemy_is_worth_less_than_one_at_an_enemy_who_stands():
    picture = "A . . . . . . . b . . . . . . . . . . . . . . c"
    standing, fallen = fight(picture), fight(picture, b={"status": "unconscious"})
    charge = [Charge(fallen["b"].id, 0)]
    assert weigh(view_for(fallen), charge).worth < weigh(view_for(standing), charge).worth


def test_a_figure_slowed_to_less_than_it_has_moved_has_no_movement_left_and_stays():
    battle = fight("A . . . . . . . b")
    battle.walk("B1 C1 D1 E1 F1")
    battle.roll(Overrule(replace(battle["A"], stats=replace(battle["A"].stats, speed=20))))
    assert battle.rules.allowance(battle.state).full == 0
    advice = advise(view_for(battle))
    assert not advice.commands and math.isfinite(advice.worth)
