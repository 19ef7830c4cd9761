import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.plans import Modifier
from game.battle.model.questions import Rolled, Verdict
from game.battle.model.state import Ruling
from game.battle.model.stats import CALLED_ATTACKS, Attack
from game.board.terrain import Cover
from game.rules.commands import EndTurn, Strike
from tests.battles import ARCHER, BOW, PIKE, SWORD, fight, on_every_layout

CLAW = Attack("claw", 3, parse_dice("1d4"), count=2, routine="beast")
BITE = Attack("bite", 3, parse_dice("1d6"), routine="beast")


@on_every_layout
def test_an_attack_hits_if_it_equals_the_armour_class(layout):
    battle = fight("Ab", layout)
    assert battle.aim("b").chance("hit") == 0.5
    assert battle.strike("b", 10).result == "miss"
    assert battle["b"].hp == 20
    battle.undo()
    assert battle.strike("b", 11, 6).result == "hit"
    assert battle["b"].hp == 14


def test_a_natural_1_misses_whatever_the_bonus():
    battle = fight("Ab", b={"ac": 2})
    assert battle.aim("b").chance("hit") == 0.95
    assert battle.strike("b", 1).result == "miss"


def test_a_natural_20_hits_any_armour_with_no_extra_damage():
    battle = fight("Ab", b={"ac": 40})
    assert battle.aim("b").chance("hit") == 0.05
    assert battle.strike("b", 20, 5).damage == 5


def test_a_hit_does_at_least_1_damage():
    battle = fight("Ab", A={"attacks": (replace(SWORD, damage=parse_dice("1d4-3")),)})
    assert battle.aim("b").chance_to_drop(1) == pytest.approx(0.5)
    assert battle.aim("b").chance_to_drop(2) == 0
    assert battle.strike("b", 15, 1).damage == 1


def test_fixed_damage_asks_for_no_roll():
    battle = fight("Ab", A={"attacks": (replace(SWORD, damage=parse_dice("3")),)})
    assert battle.strike("b", 15).damage == 3


def test_the_chance_to_fell_counts_both_rolls():
    assert fight("Ab").aim("b").chance_to_drop(7) == pytest.approx(0.5 * 2 / 8)


@on_every_layout
def test_a_sword_reaches_5_ft_and_a_pike_10(layout):
    battle = fight("A.bc", layout, A={"attacks": (SWORD, PIKE)})
    assert battle.refusal(Strike(1, 0)).reason == "b is beyond the 5 ft reach of the sword."
    assert battle.refusal(Strike(2, 1)).name == "out of reach"
    assert battle.strike("b", 15, 2, attack=1).damage == 2


def test_reach_takes_in_the_diagonals():
    battle = fight("A...\n.b..\n..c.\n...d", A={"attacks": (SWORD, PIKE)})
    assert (battle.aim("b").feet, battle.aim("c", 1).feet) == (5, 15)
    assert battle.aim("d", 1).name == "out of reach"


@on_every_layout
def test_a_figure_attacks_once_a_turn(layout):
    battle = fight("Ab", layout, A={"attacks": (SWORD, BOW)})
    battle.strike("b", 2)
    assert {battle.refusal(Strike(1, attack)).name for attack in (0, 1)} == {"acted"}
    battle.roll(EndTurn())
    battle.roll(EndTurn())
    assert battle.rules.attacks_left(battle.state) == [0, 1]


@on_every_layout
def test_several_attacks_may_go_to_different_targets(layout):
    battle = fight("bAc", layout, A={"attacks": (replace(SWORD, count=2), BOW)})
    battle.strike("b", 15, 4)
    assert battle.refusal(Strike(2, 1)).name == "acted"
    battle.strike("c", 15, 5)
    assert (battle["b"].hp, battle["c"].hp) == (16, 15)
    assert battle.refusal(Strike(1)).name == "acted"


def test_a_routine_is_made_in_any_order_and_shuts_out_other_attacks():
    battle = fight("Ab", A={"attacks": (CLAW, BITE, SWORD)})
    for attack, left in [(0, [0, 1]), (1, [0]), (0, [])]:
        battle.strike("b", 2, attack=attack)
        assert battle.rules.attacks_left(battle.state) == left


def test_a_half_move_may_come_before_several_attacks_but_not_between_them():
    battle = fight(".A.b", A={"attacks": (replace(BOW, count=2),)})
    battle.strike("b", 2)
    battle.walk("A1")
    assert battle.refusal(Strike(1)).name == "acted"
    battle.undo()
    battle.undo()
    battle.walk("A1")
    assert [battle.strike("b", 2).result for _ in range(2)] == ["miss", "miss"]


@on_every_layout
def test_shooting_while_engaged_is_free_of_penalty_and_of_fly_bys(layout):
    battle = fight("bA..c", layout, A=ARCHER)
    assert battle.strike("c", 11, 1).plan.modifiers == ()
    assert battle["A"].hp == 20


def test_allies_the_dead_and_the_absent_are_no_targets():
    battle = fight("ABcde", A=ARCHER, c={"status": "dead"}, d={"status": "fled"})
    strikes = [Strike(0), Strike(1), Strike(2), Strike(3), Strike(9), Strike(4, 1), Strike(4, -1)]
    assert [battle.refusal(strike).name for strike in strikes] == [
        "ally", "ally", "gone", "gone", "no figure", "no attack", "no attack",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("conditions", "modifier"),
    [
        ("prone", Modifier("target prone", 5)),
        ("stunned", Modifier("target stunned", 2)),
        ("defenceless", Modifier("target defenceless", 10)),
        ("prone stunned", Modifier("target prone", 5)),
        ("prone stunned defenceless", Modifier("target defenceless", 10)),
    ],
)
def test_only_the_best_bonus_for_a_helpless_target_applies(conditions, modifier):
    battle = fight("Ab", b={"conditions": frozenset(conditions.split())})
    assert battle.aim("b").modifiers == (modifier,)


def test_the_unconscious_are_defenceless():
    assert fight("Ab.c", b={"status": "unconscious", "hp": 0}).aim("b").bonus == 13


def test_the_gms_ruling_sets_the_cover_and_lasts_one_attack():
    battle = fight("A..b", A={"attacks": (replace(BOW, count=2),)})
    battle.states[0] = replace(battle.state, ruling=Ruling(Cover.HALF, -1))
    plan = battle.strike("b", 2).plan
    assert (plan.bonus, plan.ac) == (2, 18)
    assert battle.aim("b").modifiers == ()


def test_a_player_with_a_sheet_may_call_totals_or_just_the_result():
    battle = fight("Ab", A={"attacks": CALLED_ATTACKS})
    assert battle.strike("b", Rolled(27), Rolled(12)).damage == 12
    battle.undo()
    assert battle.strike("b", Rolled(13)).result == "miss"
    battle.undo()
    assert battle.strike("b", Verdict(True), 3).damage == 3
