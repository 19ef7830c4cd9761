import pytest

from game.battle.model.effects import Effect
from game.battle.model.house_rules import HouseRules
from game.battle.model.powers import Power
from game.battle.model.questions import Verdict
from game.battle.model.stats import StatBlock
from game.rules.siege.characters import sheet_line
from game.rules.siege.checks import DIFFICULTIES, CallCheck, plan_called, plan_save
from tests.battles import fight

CLASSIC = {"checks": "classic"}
SAGE = {"level": 6, "abilities": {"wis": 14}, "primes": ("wis",), "semi_primes": ("int",)}


def line(attribute, house=(), **stats):
    return sheet_line(HouseRules(**dict(house)), StatBlock("A", 1, 10, **stats), attribute)


def check(battle, die, attribute="wis", **how):
    return battle.roll(CallCheck((0,), attribute, **how), die)[-1]


@pytest.mark.parametrize(
    ("level", "bases"),
    [(0, [12, 15, 18]), (1, [12, 15, 18]), (2, [11, 14, 17]), (4, [10, 13, 16]), (5, [10, 13, 16])],
)
def test_the_bases_are_one_lower_at_every_even_level(level, bases):
    grades = {"level": level, "primes": ("str",), "semi_primes": ("dex",)}
    assert [line(each, **grades).average for each in ("str", "dex", "con")] == bases


def test_level_4_with_a_prime_dex_of_14_needs_16_non_proficient():
    assert line("dex", level=4, abilities={"dex": 14}, primes=("dex",)).non_proficient == 16


def test_the_worked_sheet_lines():
    strong = line("str", level=8, abilities={"str": 15}, primes=("str",))
    assert str(strong) == "Str 15 (Prime, +1) [4/7/10], 15"
    assert str(line("wis", **SAGE)) == "Wis 14 (Prime, +1) [5/8/11], 16"


def test_only_a_prime_has_a_non_proficient_number_and_only_while_the_rule_is_in_use():
    assert str(line("int", **SAGE)) == "Int 10 (Semi-Prime, +0) [9/12/15]"
    assert str(line("wis", {"non_proficient": False}, **SAGE)) == "Wis 14 (Prime, +1) [5/8/11]"


def test_rolls_needed_are_not_held_to_the_die():
    assert str(line("cha", abilities={"cha": 3})) == "Cha 3 (Non-Prime, -3) [18/21/24]"
    assert line("str", level=20, abilities={"str": 18}, primes=("str",)).easy == -4


def test_a_non_proficient_14_fails_and_an_ordinary_11_passes_average_and_hard():
    battle = fight("A.b", A=SAGE)
    check(battle, 14, non_proficient=True)
    check(battle, 11)
    assert battle.log == [
        "A fails a Non-Proficient Wis check (Average): 14, needs 16, but meets Easy",
        "A makes a Wis check (Average): 11, needs 8, and meets Hard",
    ]


def test_the_six_difficulties_are_three_apart_and_meeting_the_number_succeeds():
    battle = fight("A.b", A=SAGE)
    for difficulty, needs in zip(DIFFICULTIES, (5, 8, 11, 14, 17, 20), strict=True):
        met, short = (check(battle, die, difficulty=difficulty) for die in (needs, needs - 1))
        assert (met.success, met.hardest, short.success) == (True, difficulty, False)
    assert check(battle, 4).hardest is None


def test_no_face_of_the_die_wins_or_loses_by_itself():
    assert not check(fight("A.b"), 20, difficulty="Hard").success
    assert check(fight("A.b", A=SAGE | {"level": 20}), 1).success


def test_a_player_may_just_say_that_it_succeeded():
    battle = fight("A.b")
    check(battle, Verdict(True))
    assert battle.log == ["A makes a Wis check (Average)"]


@pytest.mark.parametrize(
    ("attacker", "difficulty", "needs"),
    [(3, "Easy", 5), (4, "Average", 8), (8, "Average", 8), (9, "Hard", 11), (20, "Hard", 11)],
)
def test_a_save_is_average_unless_the_levels_are_three_apart(attacker, difficulty, needs):
    battle = fight("A.b", A=SAGE, b={"level": attacker})
    plan = plan_save(battle.state, battle["A"], Power("gaze", save="wis"), battle["b"])
    assert (plan.difficulty, plan.needs) == (difficulty, needs)


def test_a_bonus_to_saves_does_nothing_for_a_check():
    battle = fight("A.b", A=SAGE | {"effects": (Effect("blessed", saves=2),)})
    assert plan_save(battle.state, battle["A"], Power("gaze", save="wis"), None).needs == 6
    assert plan_called(battle.state, battle["A"], CallCheck((0,), "wis")).needs == 8


def test_a_classic_check_adds_level_against_12_or_18_and_the_challenge_level():
    battle = fight("A.b", house=CLASSIC, A=SAGE)
    check(battle, 10, challenge=3)
    check(battle, 11, "int")
    assert battle.log == [
        "A makes a Wis check (challenge level 3): 10, needs 8, and meets challenge level 5",
        "A fails an Int check (challenge level 0): 11, needs 12",
    ]


def test_a_classic_save_is_against_the_attackers_level():
    battle = fight("A.b", house=CLASSIC, A=SAGE, b={"level": 4})
    assert plan_save(battle.state, battle["A"], Power("gaze", save="wis"), battle["b"]).needs == 9


def test_the_classic_sheet_line_has_one_number_and_no_semi_primes():
    assert str(line("wis", CLASSIC, **SAGE)) == "Wis 14 (Prime, +1) [5 + challenge level]"
    assert str(line("int", CLASSIC, **SAGE)) == "Int 10 (Non-Prime, +0) [12 + challenge level]"


def test_in_a_group_those_who_may_not_try_are_passed_over_and_no_one_rolls_twice():
    battle = fight("AB.c", turn=None, B=SAGE)
    battle.roll(CallCheck((0, 1, 1), "wis", non_proficient=True), 16)
    assert [text[0] for text in battle.log] == ["B"]


@pytest.mark.parametrize(
    ("call", "house", "why"),
    [
        (CallCheck((), "wis"), {}, "no figure"),
        (CallCheck((0, 9), "wis"), {}, "no figure"),
        (CallCheck((2,), "wis"), {}, "no figure"),
        (CallCheck((0,), "int", non_proficient=True), {}, "not prime"),
        (CallCheck((0,), "wis", non_proficient=True), CLASSIC, "house rule"),
        (CallCheck((0,), "wis", challenge=-1), CLASSIC, "no challenge"),
    ],
)
def test_a_check_that_cannot_be_made_is_refused(call, house, why):
    battle = fight("A.bc", house=house, A=SAGE, c={"status": "dead"})
    assert battle.refusal(call).name == why


def test_a_check_costs_the_acting_figure_nothing():
    battle = fight("A.b")
    check(battle, 10)
    assert battle.acting == "A" and battle.state.turn.is_fresh
