import pytest

from game.battle.model.effects import Effect
from game.rules.combat.effects import LayEffect
from game.rules.commands import Strike
from game.rules.rule_sets import RULE_SETS
from tests.battles import ARCHER, fight, reloaded
from tests.computer import computer_command
from tests.d20_battles import NIMBLE, modifiers

BLIND = {"conditions": frozenset({"blinded"})}


def test_under_siege_it_strikes_at_minus_ten():
    assert modifiers(fight("A a", A=BLIND).aim("a")) == {"blinded": -10}


def test_under_d20_it_misses_half_the_time_is_easy_to_hit_and_goes_at_half_speed():
    battle = fight("A a", rules="d20", A=BLIND | NIMBLE)
    assert battle.aim("a").chance("hit") == pytest.approx(0.25)
    assert modifiers(battle.aim("A", by="a")) == {"target blinded": -5}
    assert battle.rules.allowance(battle.state).full == 30


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_cannot_shoot_and_gives_no_free_attack(rules):
    assert fight("A . a", rules=rules, A=BLIND | ARCHER).aim("a").name == "no sight"
    assert fight("a A . . .", rules=rules, a=BLIND).walk("C1 D1 E1") == ""


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_is_logged_and_saved(rules, tmp_path):
    battle = fight("A a", rules=rules)
    battle.roll(LayEffect(battle["a"].id, Effect("blinded", "blinded", rounds=2)))
    assert "blinded" in battle.log[-1]
    assert not reloaded(battle, tmp_path).state.figures[battle["a"].id].can("see")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_computer_strikes_the_enemy_who_can_still_see(rules):
    battle = fight("a A b", rules=rules, a=BLIND | {"hp": 3}, b={"hp": 3})
    assert computer_command(battle, "veteran") == Strike(battle["b"].id)
