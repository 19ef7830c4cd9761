import pytest

from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.events import TurnLost
from game.battle.model.powers import Power
from game.battle.model.stats import Attack
from game.rules.combat.breaking_free import BreakFree
from game.rules.combat.powers import Improvise, UsePower
from game.rules.commands import Charge, EndTurn, Move, Strike
from tests.afflicted import lay, under_both_rules
from tests.battles import ARCHER, SWORD, cells, fight
from tests.d20_battles import FIRE, NIMBLE, modifiers


def save_chance(battle, letter):
    plan = battle.rules.plan_power(battle.state, Improvise(FIRE, target=battle[letter].id))
    return plan.saves[0].chance


@under_both_rules
@pytest.mark.parametrize(
    ("conditions", "to_hit", "damage", "saves"),
    [
        (["shaken"], -2, 0, -2),
        (["shaken", "frightened"], -2, 0, -2),
        (["sickened"], -2, -2, -2),
        (["sickened", "shaken"], -4, -2, -4),
        (["slowed"], -1, 0, -1),
    ],
)
def test_what_conditions_take_from_attacks_and_saves(rules, conditions, to_hit, damage, saves):
    battle = fight("A b", rules=rules, A={"level": 8, "primes": ("dex",)})
    before = save_chance(battle, "A")
    for condition in conditions:
        lay(battle, "A", condition)
    plan = battle.aim("b")
    assert plan.situation == to_hit
    assert sum(each.value for each in plan.modifiers if each.to == "damage") == damage
    assert save_chance(battle, "A") == pytest.approx(before + saves / 20)


@under_both_rules
def test_the_entangled_are_slow_and_clumsy_and_cannot_charge(rules):
    battle = fight("A . . . . b", rules=rules, A=NIMBLE)
    lay(battle, "A", "entangled")
    assert battle["A"].speed == 15
    assert "cannot run or charge" in battle.refusal(Charge(battle["b"].id)).reason
    battle.walk("B1")
    assert battle["A"].score("dex") == 12


@pytest.mark.parametrize(("rules", "fails", "succeeds"), [("siege", 14, 15), ("d20", 19, 20)])
def test_the_stuck_break_free_by_strength(rules, fails, succeeds):
    battle = fight("A . . b", rules=rules, A={"primes": ("str",)})
    lay(battle, "A", "stuck", name="webbed", escape=20)
    assert battle.refusal("B1").reason == "A is stuck, and cannot move."
    battle.roll(BreakFree(), fails)
    assert battle["A"].effect("webbed") and battle.refusal(BreakFree()).name == "acted"
    battle.undo()
    battle.roll(BreakFree(), succeeds)
    assert not battle["A"].conditions


@under_both_rules
def test_the_nauseated_only_move(rules):
    battle = fight("A b . . . . . . .\n. . . . . . . . .", rules=rules, A={"powers": (FIRE,)})
    lay(battle, "A", "nauseated")
    assert "nauseated" in battle.refusal(Strike(battle["b"].id)).reason
    assert "nauseated" in battle.refusal(UsePower(0, battle["b"].id)).reason
    assert battle.rules.allowance(battle.state).full == 30
    assert battle.engaged_with("b") == ""


@under_both_rules
@pytest.mark.parametrize("by_nature", [False, True])
def test_the_slow_move_or_make_one_attack(rules, by_nature):
    claws = Attack("claw", 3, parse_dice("1d4"), count=2, natural=True)
    traits = {"single_actions": "yes"} if by_nature else {}
    battle = fight("A . . b\nc . . .", rules=rules, A={"attacks": (claws,), "traits": traits})
    if not by_nature:
        lay(battle, "A", "slowed")
    battle.strike("c", 1)
    assert battle.rules.attacks_left(battle.state) == []
    battle.undo()
    battle.walk("B1 C1")
    assert "is slow" in battle.refusal(Strike(battle["b"].id)).reason


@under_both_rules
@pytest.mark.parametrize("condition", ["paralysed", "petrified", "dazed"])
def test_some_lose_their_turns(rules, condition):
    battle = fight("A b", rules=rules)
    lay(battle, "b", condition, rounds=3)
    assert (battle.aim("b").situation > 0) == (condition != "dazed")
    battle.roll(EndTurn())
    assert battle.acting == "A"
    assert TurnLost(battle["b"].id, condition) in battle.records[-1].events


@under_both_rules
def test_a_side_loses_once_all_who_stand_are_stone(rules):
    battle = fight("b A c", rules=rules)
    lay(battle, "b", "petrified")
    lay(battle, "c", "paralysed")
    assert not battle.state.outcome
    lay(battle, "c", "petrified")
    assert battle.state.outcome.winner == battle["A"].side


@under_both_rules
@pytest.mark.parametrize(
    ("effect", "terms", "ends"),
    [
        (Effect("held", "paralysed"), {}, True),
        (Effect("held", "paralysed"), {"duration": parse_dice("3")}, False),
        (Effect("held", "paralysed"), {"sustained": True}, False),
        (Effect("asleep", "defenceless", ends_on_damage=True), {}, False),
        (Effect("lured", "captivated"), {}, False),
    ],
)
def test_a_power_wins_the_fight_only_if_its_victim_will_never_act(rules, effect, terms, ends):
    power = Power("hex", range=30, effect=effect, provokes=False, **terms)
    battle = fight("A . b", rules=rules, A={"powers": (power,)})
    battle.roll(UsePower(0, battle["b"].id))
    assert battle["b"].effect(effect.name)
    assert bool(battle.state.outcome) == ends


def test_the_grappled_keep_their_dex_only_against_whoever_holds_them():
    battle = fight("b A c", rules="d20", A=NIMBLE | ARCHER)
    lay(battle, "A", "grappled", name="grappled by b", by="b")
    assert [battle.aim("A", by=each).ac for each in "bc"] == [14, 11]
    assert battle.aim("b").reason == "A is grappled, and cannot shoot."


@under_both_rules
def test_the_charmed_harm_no_one_of_the_charmers_side_until_it_attacks(rules):
    battle = fight("b A c", rules=rules, A={"powers": (FIRE,)})
    lay(battle, "A", "charmed", by="b")
    for command in (Strike(battle["c"].id), UsePower(0, battle["c"].id)):
        assert battle.refusal(command).reason == "A is charmed, and will not harm c."
    battle.roll(EndTurn())
    battle.strike("A", 1)
    assert not battle["A"].conditions


@pytest.mark.parametrize(("rules", "worked_out"), [("siege", 13), ("d20", 14)])
def test_a_touch_ignores_armour(rules, worked_out):
    touch = Attack("touch", 3, SWORD.damage, touch=True)
    armoured = NIMBLE | {"ac": 20, "size": "small"}
    battle = fight(
        "b A c", rules=rules, A={"attacks": (touch, SWORD)}, b=armoured, c={"touch_ac": 9}
    )
    assert [battle.aim("b").ac, battle.aim("b", 1).ac, battle.aim("c").ac] == [worked_out, 20, 9]


def test_the_burning_take_damage_each_round_and_healing_stops_bleeding():
    battle = fight("A . b")
    lay(battle, "b", name="bleeding", each_round=(parse_dice("1d4"), ""), ends_on_healing=True)
    battle.roll(EndTurn(), 3)
    assert battle["b"].hp == 17
    battle.roll(Improvise(Power("salve", healing=parse_dice("1")), target=battle["b"].id))
    assert not battle["b"].effects


@under_both_rules
def test_the_frightened_must_run_but_choose_the_way(rules):
    battle = fight("b . A . . . . . . . . . . . . . . .", rules=rules, A=ARCHER)
    lay(battle, "A", "frightened", by="b")
    reason = "A must run from b: end the turn, and it does."
    assert battle.refusal(Strike(battle["b"].id)).reason == reason
    assert battle.refusal("B1").name == "compelled"
    battle.walk("D1 E1")
    battle.roll(EndTurn())
    assert (str(battle["A"].at), battle.acting) == ({"siege": "I1", "d20": "O1"}[rules], "b")


@under_both_rules
def test_the_frightened_fight_when_cornered(rules):
    battle = fight("A b", rules=rules)
    lay(battle, "A", "frightened", by="b")
    assert modifiers(battle.strike("b", 1).plan) == {"frightened": -2}


def test_the_frightened_withdraw_from_a_melee_under_d20():
    battle = fight("b A . . . .", rules="d20")
    lay(battle, "A", "frightened")
    assert battle.rules.check(battle.state, Move(cells("C1"))).name == "compelled"
    battle.roll(EndTurn())
    assert str(battle["A"].at) == "F1"


@under_both_rules
def test_the_captivated_walk_up_and_do_not_resist_the_singer(rules):
    battle = fight("A . . . b\n. . . c .", rules=rules, c={"conditions": frozenset({"dazed"})})
    lay(battle, "A", "captivated", by="b")
    assert battle.aim("A", by="b").name == "out of reach"
    assert battle.refusal("A2").name == "compelled"
    battle.roll(EndTurn())
    assert str(battle["A"].at) == "D1"
    assert battle.aim("A").situation >= 4 > battle.aim("A", by="c").situation
    battle.roll(EndTurn())
    assert "captivated" in battle.refusal(Strike(battle["b"].id)).reason
    assert "captivated" in battle.refusal("C1").reason
