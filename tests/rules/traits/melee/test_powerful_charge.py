from game.battle.model.dice import parse_dice
from game.rules.commands import Charge
from tests.battles import fight
from tests.brawls import BITE, HIT, beast, under_both


@under_both
def test_only_a_charge_deals_the_greater_damage(rules):
    battle = fight(
        "A . . . . . . a", rules=rules, A=beast((BITE,), powerful_charge="4d6+4"), a={"hp": 50}
    )
    _, blow = battle.rules.plan_charge(battle.state, battle["a"].id, 0)
    assert blow.attack.damage == parse_dice("4d6+4")
    battle.roll(Charge(battle["a"].id), HIT, 20)
    assert battle["a"].hp <= 26 and battle.aim("a").attack == BITE
