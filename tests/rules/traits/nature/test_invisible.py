import pytest

from game.battle.model import events as ev
from game.battle.model.commands import Refusal
from game.battle.model.fog import FogRules
from game.battle.model.plans import AttackPlan
from game.battle.model.state import Ruling
from game.board.terrain import Cover
from game.rules.commands import EndTurn, Move, RollInitiative, Strike
from game.rules.gm.overrides import SetRuling
from game.rules.visibility.fog_of_war import SetFog, players_see
from tests.afflicted import lay, under_both_rules
from tests.battles import ARCHER, BOW, SWORD, cells, fight
from tests.d20_battles import NIMBLE, modifiers

INVISIBLE = {"traits": {"invisible": "yes"}}


def test_under_siege_a_blow_at_the_unseen_is_at_minus_10():
    battle = fight("A b", b=INVISIBLE)
    assert modifiers(battle.aim("b")) == {"target unseen": -10}
    assert modifiers(battle.aim("A", by="b")) == {}


def test_under_d20_half_the_hits_on_it_miss_and_it_strikes_unawares():
    battle = fight("A b", rules="d20", A=NIMBLE, b=INVISIBLE)
    assert battle.aim("b").miss_chance == 50
    assert modifiers(battle.aim("A", by="b")) == {"attacker unseen": 2, "target unawares": -3}


@pytest.mark.parametrize(("rules", "after_the_ruling"), [("siege", Refusal), ("d20", AttackPlan)])
def test_it_cannot_be_shot_unless_a_d20_gm_says_where_it_is(rules, after_the_ruling):
    battle = fight("A . . b", rules=rules, A=ARCHER, b=INVISIBLE)
    assert battle.aim("b").name == "no sight"
    battle.roll(SetRuling(Ruling(Cover.NONE)))
    assert isinstance(battle.aim("b"), after_the_ruling)


@under_both_rules
def test_it_leaves_unhindered_and_no_enemy_sees_its_first_step(rules):
    battle = fight("A b . . . .", rules=rules, turn="b", b=INVISIBLE)
    events = battle.roll(Move(cells("C1 D1 E1")))
    kinds = [type(event) for event in events]
    assert kinds.index(ev.Vanished) < kinds.index(ev.Stepped)
    battle.roll(EndTurn())
    assert list(battle.known.figures) == [battle["A"].id]
    assert battle.refusal(Strike(battle["b"].id)).name == "no figure"
    battle.walk("B1 C1 D1")
    assert battle["b"].id in battle.known.figures


def test_it_is_unknown_from_the_roll_of_initiative():
    battle = fight("A . . b", turn=None, b=INVISIBLE)
    battle.play(RollInitiative())
    assert battle["b"].hidden


def test_the_players_see_their_own_and_by_its_eyes_but_no_enemy():
    battle = fight("A . . b\n. . C c", turn=None, A=INVISIBLE, b=INVISIBLE, C=INVISIBLE)
    battle.roll(SetFog(FogRules()))
    assert battle["A"].hidden and not battle["b"].hidden
    assert [players_see(battle.state, battle[each]) for each in "Abc"] == [True, False, True]


@under_both_rules
def test_an_attack_ends_the_spell_after_its_roll(rules):
    battle = fight("A . . b", rules=rules, A=ARCHER)
    lay(battle, "A", "invisible", ends_on_attack=True)
    assert battle["A"].hidden
    plan = battle.strike("b", 1).plan
    assert plan.situation == {"siege": 0, "d20": 2}[rules]
    assert not (battle["A"].hidden or battle["A"].conditions)


@under_both_rules
@pytest.mark.parametrize(
    ("sense", "is_located", "is_seen"),
    [("blindsight", True, True), ("tremorsense", True, False), ("darkvision", False, False)],
)
def test_senses_find_it_within_their_range(rules, sense, is_located, is_seen):
    seeker = {"traits": {sense: "15"}, "attacks": (BOW, SWORD)}
    battle = fight("A . . . . b", rules=rules, A=seeker)
    lay(battle, "b", "invisible")
    assert battle["b"].hidden
    battle.walk("B1 C1")
    assert battle["b"].hidden != is_located
    assert isinstance(battle.aim("b"), AttackPlan) == is_seen


@under_both_rules
def test_blindsight_needs_no_eyes(rules):
    battle = fight("A b", rules=rules, A={"traits": {"blindsight": "30"}})
    lay(battle, "A", "blinded")
    assert (battle.aim("b").situation, battle.aim("b").miss_chance) == (0, 0)
    assert battle.aim("A", by="b").ac == 14
