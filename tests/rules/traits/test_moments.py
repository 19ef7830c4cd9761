"""Each moment of the engine reaches a trait, under every rule set."""

import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.events import Healed
from game.battle.model.plans import Modifier
from game.battle.model.powers import Power
from game.battle.protocols.rule_set import happen
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn
from game.rules.rule_sets import RULE_SETS
from game.rules.traits.registry import TRAITS
from game.rules.traits.trait import Trait
from tests.battles import ARCHER, fight

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)


def healing(self, rules, state, owner, *_):
    return (yield from happen(Healed(owner.id, 1)))


@pytest.fixture
def having(monkeypatch, request):
    """Changes for a figure with a trait that has just these hooks."""

    def having(**hooks):
        key = request.node.name
        monkeypatch.setitem(TRAITS, key, type("Made", (Trait,), {"key": key} | hooks))
        return {"traits": {key: "yes"}}

    return having


def test_planning_an_attack(rules, having):
    def lucky(self, state, owner, plan):
        return replace(plan, modifiers=(*plan.modifiers, Modifier("luck", 2)))

    assert fight("A a", rules=rules, A=having(planning_attack=lucky)).aim("a").bonus == 5


def test_a_miss_chance_is_in_the_odds_the_dice_and_the_log(rules, having):
    def blurred(self, state, owner, plan):
        return replace(plan, miss_chance=20)

    battle = fight("A a", rules=rules, a=having(planning_attack=blurred))
    assert battle.aim("a").chance("hit") == pytest.approx(0.4)
    assert battle.strike("a", 15, 4).result == "miss"
    assert battle.log[-1].endswith("against AC 14, lost to the miss chance")
    battle.undo()
    assert battle.strike("a", 15, 5, 3).damage == 3


def test_taking_damage(rules, having):
    def fireproof(self, types, *, weapon):
        return [Modifier("resistance", -5, "taken")] * ("fire" in types)

    flame = Power("flame", range=30, damage=parse_dice("7"), kind="fire")
    battle = fight(
        "A a",
        rules=rules,
        A={"powers": (replace(flame, provokes=False),)},
        a=having(taking_damage=fireproof),
    )
    battle.roll(UsePower(0, battle["a"].id))
    assert battle["a"].hp == 18


def test_after_a_hit(rules, having):
    battle = fight("A a", rules=rules, A=having(after_hit=healing))
    battle.strike("a", 15, 3)
    assert battle["A"].hp == 21


def test_starting_a_turn(rules, having):
    battle = fight("A a", rules=rules, a=having(starting_turn=healing))
    battle.roll(EndTurn())
    assert battle["a"].hp == 21


def test_moving(rules, having):
    battle = fight("A . . . a", rules=rules, A=having(after_moving=healing))
    battle.walk("B1 C1")
    assert battle["A"].hp == 21


def test_seeing(rules, having):
    unseen = having(seeing=lambda self, viewer, target, owner: target is not owner)
    assert fight("A . a", rules=rules, A=ARCHER, a=unseen).aim("a").name == "no sight"
    assert fight("A a . .", rules=rules, turn="a", a=unseen).walk("C1 D1") == ""
