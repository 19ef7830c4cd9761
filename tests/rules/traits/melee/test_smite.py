import pytest

from game.rules.combat.boosts import Declare
from tests.battles import fight
from tests.brawls import (
    HIT,
    MISS,
    beast,
    under_both,
)
from tests.computer import computer_command


@under_both
@pytest.mark.parametrize("dice", [(MISS,), (HIT, 1)])
def test_it_is_declared_and_spent_on_one_blow_hit_or_miss(rules, dice):
    battle = fight("A a", rules=rules, A=beast(smite="5 damage, +2 to hit"))
    battle.roll(Declare("smite"))
    assert (battle.aim("a").bonus, battle.aim("a").mean_damage) == (7, 8.5)
    battle.strike("a", *dice)
    assert battle.aim("a", 1).bonus == 5
    assert battle.refusal(Declare("smite")).name == "used up"


@under_both
@pytest.mark.parametrize(("hp", "smites"), [(1, False), (40, True)])
def test_the_veteran_keeps_it_for_a_foe_that_needs_it(rules, hp, smites):
    battle = fight("A a", rules=rules, A=beast(smite="8 damage"), a={"hp": hp})
    assert (computer_command(battle, "veteran") == Declare("smite")) == smites
