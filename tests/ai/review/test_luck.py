import math

import pytest
from msgspec.structs import replace
from pytest import approx

from game.ai.review.luck import Luck, throws_of
from game.ai.review.timeline import Timeline
from game.battle.engine.history import Battle
from game.battle.model.dice import parse_dice
from game.battle.model.effects import Effect
from game.battle.model.events import Attacked, Checked
from game.battle.model.powers import Power
from game.battle.model.questions import Rolled, Verdict
from game.battle.model.stats import CALLED_ATTACKS
from game.rules.combat.powers import UsePower
from game.rules.commands import EndTurn, Strike
from tests.battles import ARCHER, SWORD, cells, fight

BLAST = Power("blast", range=30, save="dex", on_save="half", damage=parse_dice("1d4+4"))
CURE = Power("cure", range=5, healing=parse_dice("1d8"))
VENOM = replace(SWORD, power=Power("venom", save="con", damage=parse_dice("1d6")))


def only_throw(battle):
    (throw,), called = throws_of(battle)
    assert not called
    return throw


@pytest.mark.parametrize(
    ("dice", "attack_roll", "damage"),
    [((11, 8), 2.25, 3.5), ((20, 1), 2.25, -3.5), ((10,), -2.25, 0)],
)
def test_an_even_swing_of_a_d8_is_split_into_its_two_dice(dice, attack_roll, damage):
    battle = fight("A a")
    battle.strike("a", *dice)
    throw = only_throw(battle)
    assert throw.parts == approx({"attack rolls": attack_roll, "damage": damage})
    assert throw.variance == approx(25.5 / 2 - 2.25**2)


def test_damage_beyond_what_fells_a_figure_is_no_luck():
    battle = fight("A a", a={"hp": 1})
    battle.strike("a", 15, 8)
    assert only_throw(battle).parts == approx({"attack rolls": 0.5, "damage": 0})


def test_a_shot_that_strays_into_a_friend_is_bad_luck_twice():
    battle = fight("A . . a B", A=ARCHER)
    assert battle.strike("a", 11, 6).result == "stray"
    expected = {"attack rolls": -0.4 * 3.5, "damage": 0, "strays": -6 + 0.1 * 3.5}
    assert only_throw(battle).parts == approx(expected)


def test_a_critical_hit_is_the_luck_of_the_attack_rolls():
    battle = fight("A a", rules="d20")
    battle.strike("a", 20, 20, 4, 5)
    expected = 4.5 * (0.5 + 0.05 * 0.5)
    assert only_throw(battle).parts == approx({"attack rolls": 9 - expected, "damage": 0})


def test_a_bare_miss_is_weighed_as_if_it_could_not_stray():
    battle = fight("A . . a B", A=ARCHER)
    battle.strike("a", Verdict(False))
    assert only_throw(battle).parts == approx({"attack rolls": -0.4 * 3.5, "damage": 0})


def test_totals_called_from_a_players_own_sheet_are_left_out_and_counted():
    battle = fight("A a", A={"attacks": CALLED_ATTACKS})
    battle.strike("a", Rolled(25), Rolled(12))
    assert throws_of(battle) == ([], 1)


def test_a_save_is_the_savers_luck_and_the_damage_is_the_casters():
    battle = fight("A . a", A={"powers": (BLAST,)})
    battle.roll(UsePower(0, battle["a"].id), 20, 4)
    (save, damage), _ = throws_of(battle)
    # It deals 6.5 on average, and 3 when halved.
    assert (save.side, save.luck) == ("orcs", approx(3.5 * (1 - save.event.plan.chance)))
    assert (damage.side, damage.parts) == ("heroes", approx({"damage": 1}))


def test_a_save_against_sleep_is_counted_but_is_worth_no_hit_points():
    sleep = Power("sleep", range=30, save="int", effect=Effect("asleep", "defenceless"))
    battle = fight("A . a b", A={"powers": (sleep,)})
    battle.roll(UsePower(0, battle["a"].id), 1)
    luck = Luck(Timeline(battle))
    assert luck.count("orcs", Checked) == (1, 0, approx(0.15))
    assert luck.own("orcs") == 0


def test_healing_counts_as_far_as_there_were_wounds():
    battle = fight("A B . a", A={"powers": (CURE,)})
    battle.states[0] = battle.state.with_figures([replace(battle["B"], hp=18)])
    battle.roll(UsePower(0, battle["B"].id), 1)
    assert only_throw(battle).parts == approx({"healing": 1 - 15 / 8})


def test_poison_is_not_rolled_for_one_whom_the_blow_fells():
    battle = fight("A a b", A={"attacks": (VENOM,)}, a={"hp": 1})
    battle.strike("a", 15, 3)
    assert only_throw(battle).luck == approx(0.5)


@pytest.mark.parametrize(
    ("picture", "changes", "command"),
    [
        ("A a", {"a": {"hp": 5}}, Strike(1)),
        ("A a", {"rules": "d20", "A": {"attacks": (replace(SWORD, threat=15),)}}, Strike(1)),
        ("A . . a B", {"A": ARCHER}, Strike(2)),
        ("A a", {"A": {"attacks": (VENOM,)}, "a": {"hp": 7}}, Strike(1)),
        (
            "A . . a B\n. . . b .",
            {"A": {"powers": (replace(BLAST, area="burst", size=10),)}, "a": {"hp": 6}},
            UsePower(0, aim=cells("E1")[0]),
        ),
    ],
    ids=["overkill", "criticals", "strays", "poison", "a burst"],
)
def test_luck_averages_to_nothing_and_varies_as_much_as_it_says(picture, changes, command):
    start, tries = fight(picture, **changes), 300
    lucks, variance = [], 0
    for seed in range(tries):
        battle = Battle(start.rules, replace(start.state, seed=seed))
        battle.play(command)
        throws, _ = throws_of(battle)
        lucks.append(sum(throw.luck_for("heroes") for throw in throws))
        variance += sum(throw.variance for throw in throws)
    assert abs(sum(lucks)) < 3 * math.sqrt(variance)
    assert sum(luck**2 for luck in lucks) == approx(variance, rel=0.2)


def test_one_sides_luck_is_the_others_loss_turn_by_turn():
    battle = fight("A a")
    battle.strike("a", 11, 8)
    battle.roll(EndTurn())
    battle.strike("A", 2)
    luck = Luck(Timeline(battle))
    assert luck.running("heroes") == approx([0, 5.75, 8])
    assert luck.running("orcs") == approx([0, -5.75, -8])
    assert (luck.own("orcs"), luck.own("orcs", "strays")) == (approx(-2.25), None)
    assert luck.count("heroes", Attacked) == (1, 1, 0.5)
    assert luck.moments("orcs", 3) == ([], luck.throws)
    # Eight hit points is 2.04 standard deviations.
    assert (luck.luckiest().side, luck.luckiest().rarity) == ("heroes", approx(0.0207, abs=1e-4))


def test_a_fight_between_two_others_is_no_luck_of_a_third_side():
    battle = fight("A a . b", b={"side": "wolves"})
    battle.strike("a", 11, 8)
    assert Luck(Timeline(battle)).side_luck("wolves") == ("wolves", 0, 0)
