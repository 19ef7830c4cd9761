import pytest

from game.battle.model.dice import parse_dice
from game.battle.model.effects import DRAINED, WEAKENED
from game.battle.model.powers import Power
from game.battle.model.stats import NO_SCORE
from game.rules.combat.effects import LiftEffect
from game.rules.combat.powers import Improvise
from game.rules.commands import EndTurn
from game.rules.d20.saves import plan_save
from tests.afflicted import lay, under_both_rules
from tests.battles import BOW, SWORD, fight, reloaded
from tests.d20_battles import modifiers

STURDY = {"level": 4, "abilities": {"str": 16, "dex": 16, "con": 14}, "attacks": (SWORD, BOW)}


def losing(*typed):
    return tuple((each[-3:], parse_dice(each[:-3])) for each in typed)


@pytest.mark.parametrize(("rules", "change"), [("siege", -2), ("d20", -3)])
def test_damage_is_rolled_adds_up_and_tells_on_attacks_and_ac(rules, change, tmp_path):
    battle = fight("A b", rules=rules, A=STURDY)
    lay(battle, "A", None, 4, 6, ability_damage=losing("1d6 str", "1d6 dex"))
    lay(battle, "A", None, 2, ability_damage=losing("1d6 str"))
    assert [each.name for each in battle["A"].effects] == [WEAKENED]
    melee = {(each.rule, each.to): each.value for each in battle.aim("b").modifiers}
    assert melee == {("Str 10", "attack"): change, ("Str 10", "damage"): change}
    assert modifiers(battle.aim("b", 1))["Dex 10"] == change
    assert battle.aim("A", by="b").ac == 14 + change
    assert reloaded(battle, tmp_path).state == battle.state


def test_con_moves_hit_points_and_saves():
    battle = fight("A b", rules="d20", A=STURDY)
    fortitude = plan_save(battle["A"], "Fortitude", 15).bonus
    lay(battle, "A", ability_drain=losing("3 con"))
    assert (battle["A"].hp, battle["A"].most_hp) == (12, 12)
    assert plan_save(battle["A"], "Fortitude", 15).bonus == fortitude - 2
    battle.roll(LiftEffect(battle["A"].id, DRAINED))
    assert battle["A"].hp == 20


@under_both_rules
def test_one_who_stands_only_by_a_boost_falls_when_it_runs_out(rules):
    battle = fight("A b\nC .", rules=rules, A=STURDY)
    lay(battle, "A", name="raging", scores=(("con", 4),), rounds=1)
    assert battle["A"].hp == 28
    battle.roll(Improvise(Power("blast", damage=parse_dice("22")), target=battle["A"].id))
    assert battle["A"].is_standing
    battle.roll(EndTurn())
    battle.roll(EndTurn())
    battle.play(EndTurn())
    assert battle["A"].hp <= -1 and not battle["A"].is_standing


@under_both_rules
def test_a_score_of_0_makes_helpless_and_con_0_kills(rules):
    battle = fight("A b c", rules=rules, c={"level": 1, "hp": 50})
    lay(battle, "b", ability_damage=losing("30 wis"))
    assert battle["b"].is_helpless and battle["b"].effects[0].scores == (("wis", -10),)
    battle.roll(LiftEffect(battle["b"].id, WEAKENED))
    assert battle["b"].can_act
    lay(battle, "c", ability_damage=losing("10 con"))
    assert battle["c"].status == "dead"


@pytest.mark.parametrize(
    "proof", [{"abilities": {"con": NO_SCORE}}, {"immune": ("ability damage",)}]
)
def test_some_have_nothing_to_lose(proof):
    battle = fight("A b", b=proof)
    lay(battle, "b", ability_damage=losing("2d6 con"))
    assert not battle["b"].effects


@under_both_rules
def test_negative_levels_weaken_and_at_last_kill(rules):
    battle = fight("A b . C", rules=rules, A=STURDY)
    lay(battle, "A", levels=1)
    lay(battle, "A", levels=2)
    assert (battle["A"].hp, modifiers(battle.aim("b"))) == (5, {"negative levels": -3})
    lay(battle, "A", levels=1)
    assert battle["A"].status == "dead"


def test_losses_outlast_the_condition_that_came_with_them():
    battle = fight("A b")
    lay(battle, "b", "dazed", rounds=1, ability_damage=losing("2 str"))
    battle.roll(EndTurn())
    assert not battle["b"].conditions and battle["b"].score("str") == 8
