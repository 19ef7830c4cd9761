from game.rules.combat.boosts import Declare
from game.rules.combat.effects import LiftEffect
from tests.battles import fight
from tests.brawls import HIT, beast, turn_of, under_both


@under_both
def test_a_wound_enrages_it_on_its_next_turn(rules):
    battle = fight("A a", rules=rules, a=beast(rage="yes"))
    calm = battle.aim("A", by="a")
    battle.strike("a", HIT, 1)
    turn_of(battle, "a")
    assert battle.aim("A").bonus > calm.bonus and battle.aim("a", by="A").ac == 12
    assert battle["a"].hp == 21


@under_both
def test_at_will_it_rages_once_a_day_for_no_action(rules):
    battle = fight("A a", rules=rules, A=beast(rage="at will"))
    battle.roll(Declare("rage"))
    assert battle["A"].effect("raging").rounds == 5 and battle.rules.attacks_left(battle.state)
    battle.roll(LiftEffect(battle["A"].id, "raging"))
    assert battle.refusal(Declare("rage")).name == "used up"
