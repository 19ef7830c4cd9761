"""The list of actions that menus, keys, the computer and random play all read."""

import pytest

from game.rules.commands import GetUp
from game.rules.rule_sets import RULE_SETS
from tests.battles import BOW, SWORD, fight
from tests.zone_battles import zone_fight

ARMED = {"attacks": (SWORD, BOW)}


def labels(battle, *roles):
    return [action.label for action in battle.rules.actions(battle.state, *roles)]


def test_siege_lists_its_tactics_less_those_that_the_house_rules_switch_off():
    assert labels(fight("A . . . . . . . a", A=ARMED, house={"rushing": False})) == [
        "Charge…", "Cover an area…", "Dodge: +2 AC against 3 melee attackers", "Aid the dying",
    ]  # fmt: skip


def test_there_is_no_charging_or_rushing_by_zones():
    assert labels(zone_fight({"Yard": "Aa"}), "charge", "rush") == []


def test_each_action_comes_with_the_referees_refusal():
    battle = fight("A a", rules="d20")
    battle.strike("a", 1)
    refusals = {each.label: each.refusal for each in battle.rules.actions(battle.state)}
    assert refusals["Total defence: +4 AC"].reason == "A has no standard action left this turn."
    assert refusals["Ready an action…"].name == "acted"
    assert refusals["Drop prone"] is None


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_prone_are_offered_a_way_up(rules):
    battle = fight("A . a", rules=rules, A={"conditions": frozenset({"prone"})})
    [action] = battle.rules.actions(battle.state, "stand")
    assert (action.command, action.refusal, battle.rules.role_of(GetUp())) == (
        GetUp(),
        None,
        "stand",
    )


@pytest.mark.parametrize("rules", RULE_SETS)
def test_one_who_cannot_act_is_refused_everything(rules):
    battle = fight("A . . a", rules=rules, A=ARMED | {"conditions": frozenset({"stunned"})})
    actions = battle.rules.actions(battle.state)
    assert {action.refusal and action.refusal.name for action in actions} == {"helpless"}
