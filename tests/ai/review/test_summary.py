"""Staged fights whose cause is known."""

import pytest
from msgspec.structs import replace

from game.ai.players import play_out
from game.ai.review.causes import Party, causes_for
from game.ai.review.fight import last_fight
from game.ai.review.summary import summary
from game.battle.model.dice import parse_dice
from game.battle.model.objectives import Objective
from game.battle.model.powers import Power
from game.battle.model.scenario import Scenario
from game.battle.model.stats import Attack
from game.board.terrain import Area
from game.files.units.powers import bundled_powers
from game.rules.combat.powers import UsePower
from game.rules.commands import CallOff, Concede, EndTurn, Move, Strike
from tests.battles import HIDDEN, Fight, cells, fight


def sure(damage):
    """It hits on all but a 1, for just so much, so the dice have no say."""
    return {"attacks": (Attack("axe", 30, parse_dice(str(damage))),)}


def blast(damage):
    return Power("blast", range=60, area="burst", size=5, damage=parse_dice(str(damage)), uses=1)


def turn_of(battle, letter):
    while battle.acting != letter:
        battle.roll(EndTurn())
    return battle


def blows(battle, *pairs):
    """Each pair is an attacker and its target. Every blow hits."""
    for attacker, target in pairs:
        turn_of(battle, attacker).roll(Strike(battle[target].id), 15)
        if battle.state.turn:
            battle.roll(EndTurn())
    return battle


def with_objective(battle, objective, *areas):
    terrain = replace(battle.state.terrain, areas=areas)
    return Fight(replace(battle.state, objective=objective, terrain=terrain), battle.letters, "A")


def test_an_area_that_caught_a_bunched_band_comes_first():
    battle = fight("A . . . a b\n. . . . c d", A={"powers": (blast(20),)})
    battle.roll(UsePower(0, aim=cells("E1")[0]))
    assert summary(battle).startswith(
        "A's blast in round 1 caught 4 of the enemy bunched together, dealing 80 damage and "
        "felling them all."
    )
    assert "caught 4 of your figures" in summary(battle, "orcs")


def test_a_sleep_is_weighed_by_the_turns_that_it_took_and_the_blows_that_it_let_in():
    sleep = replace(bundled_powers()["hold"], name="nap", duration=parse_dice("5"))
    battle = fight("A a", A=sure(10) | {"powers": (sleep,)}, a=sure(10))
    battle.roll(UsePower(0, target=1), 1)
    battle.roll(EndTurn())
    told = summary(blows(battle, "Aa", "Aa"))
    assert "A's nap in round 1 left a held" in told
    assert "2 lost turns and 20 damage taken while helpless" in told


def test_a_close_fight_is_called_close():
    battle = fight("A a")
    for _ in range(2):
        battle.strike("a", 20, 8)
        turn_of(battle, "a").strike("A", 20, 8)
        turn_of(battle, "A")
    battle.strike("a", 2)
    turn_of(battle, "a").strike("A", 20, 1)
    turn_of(battle, "A").strike("a", 20, 8)
    assert summary(battle).startswith("It was close: the heroes ended with 3 hit points.")


def test_luck_that_outweighs_the_margin_is_said_to_have_decided_it():
    battle = fight("A a", A={"hp": 6}, a={"hp": 6})
    for _ in range(4):
        battle.roll(EndTurn())
        battle.strike("A", 2)
        battle.roll(EndTurn())
    battle.strike("a", 20, 8)
    assert summary(battle, "heroes").startswith(
        "Luck decided it, being worth 12 hit points to you, more than the margin: the orcs hit "
        "with 0 of 4 attacks, where the odds said 2."
    )


def test_uneven_sides_are_named_whoever_wins():
    def giant_and_rat():
        return fight("A a", A=sure(20) | {"hp": 60}, a=sure(2) | {"hp": 20})

    told = summary(blows(giant_and_rat(), "Aa"))
    assert told.startswith("The heroes began far the stronger, at a match value of")
    upset = summary(blows(giant_and_rat(), *["aA"] * 30))
    assert "he orcs won although the heroes began far the stronger" in upset


def test_free_attacks_given_are_counted():
    everyone = {letter: sure(10) for letter in "ABab"}
    battle = fight("A . . . . .\nB a . . . .\n. b . . . .", turn="a", **everyone)
    battle.roll(Move(cells("C2 D2 E2")), 15, 15)
    told = summary(blows(battle, "bB", "Bb", "Bb"))
    assert "gave away 2 free attacks, which cost 20 hit points and felled a" in told


def test_wounds_that_felled_no_one_are_blamed():
    everyone = {letter: sure(10) for letter in "ABCabc"}
    battle = blows(fight("A a\nB b\nC c", **everyone), "Aa", "Bb", "Cc", "aB", "bB", "cC", "aA")
    battle.roll(Concede("heroes"))
    assert (
        "spread 30 damage over 3 enemies who all stayed on their feet, when it was enough to "
        "fell 1 of them"
    ) in summary(battle)


def test_a_power_kept_to_the_end_is_blamed_unless_every_enemy_was_immune():
    def lost(**enemy):
        fire = replace(blast(12), kind="fire")
        battle = fight("A a", A=sure(2) | {"powers": (fire,)}, a=sure(5) | enemy)
        return summary(blows(battle, *["Aa", "aA"] * 4))

    assert "A had 3 turns and never used blast" in lost()
    assert "blast" not in lost(immune=("fire",))


def test_a_caster_lost_early_is_a_turning_point():
    battle = fight(
        "A a\nB .", turn="a", A={"powers": (blast(15),), "hp": 5}, B=sure(5), a=sure(5) | {"hp": 30}
    )
    told = summary(blows(battle, "aA", *["Ba", "aB"] * 4))
    assert "lost A to a as early as round 1, with blast still unused" in told


def test_figures_that_never_came_to_blows_are_blamed():
    everyone = {letter: sure(5) for letter in "ABCa"}
    battle = fight("B C . . . A a", **everyone | {"a": sure(5) | {"hp": 40}})
    blows(battle, *["Aa", "aA"] * 4).roll(Concede("heroes"))
    assert "fought short-handed: B and C made no attack in" in summary(battle)


def test_giving_up_is_a_cause_only_while_the_fight_is_open():
    def conceded(hp):
        battle = fight("A a")
        battle = Fight(battle.state.with_figures([replace(battle["a"], hp=hp)]), "Aa", "A")
        battle.roll(Concede("orcs"))
        return summary(battle)

    assert conceded(20).startswith(
        "The orcs quit a fight that was still open: a left it in round 1"
    )
    assert "quit" not in conceded(5)


def test_a_band_that_gives_up_is_counted_whole():
    battle = fight("A a\nB b")
    battle.roll(Concede("orcs"))
    assert "a and b left it in round 1 with 40 hit points in hand" in summary(battle)


def test_an_objective_that_was_ignored_comes_first():
    ground = Area("objective", "Hill", cells("A1"))
    battle = with_objective(fight("A . . a"), Objective("hold-ground", 4), ground)
    while battle.state.turn:
        battle.roll(EndTurn())
    assert summary(battle, "orcs").startswith(
        "The heroes held the ground in 2 of 2 rounds, and you never set foot on it."
    )


def test_a_side_that_was_overrun_is_told_what_it_had_to_keep():
    objective = Objective("survive", 2, side="heroes", must_keep=25)
    battle = with_objective(fight("A . . a", A={"fly": 60, "height": 20}), objective)
    while battle.state.turn:
        battle.roll(EndTurn())
    assert summary(battle, "heroes").startswith(
        "You had to keep 25% of your value on the field for 2 rounds, and failed."
    )


def test_a_slain_leader_comes_first():
    everyone = {letter: sure(10) for letter in "ABab"}
    battle = with_objective(fight("A a\nB b", **everyone), Objective("slay-the-leader", 9))
    assert summary(blows(battle, "Aa", "Ba")).startswith(
        "The orcs lost their leader, a, to B in round 1, after 2 attacks by 2 enemies."
    )


def test_nothing_is_said_until_the_fight_is_over_nor_ever_of_one_who_stayed_hidden():
    def called_off(picture, **more):
        battle = blows(fight(picture, A=sure(5), a=sure(3), **more), *["Aa", "aA"] * 3)
        assert summary(battle) == ""
        turn_of(battle, "A").roll(CallOff())
        return summary(battle)

    lurker = HIDDEN | {"hp": 99, "powers": (blast(40),)}
    alone = called_off("A a . . . .")
    assert alone.startswith("After 4 rounds the heroes had 11 of 20 hit points left")
    assert called_off("A a . . . b", b=lurker) == alone


def test_what_was_undone_is_left_out():
    battle = blows(fight("A a", A=sure(20)), "Aa")
    assert summary(battle)
    battle.undo()
    assert summary(battle) == ""


@pytest.mark.parametrize("rules", ["siege", "d20"])
def test_any_battle_gets_two_or_three_sentences(rules):
    setup = fight("A . . . a\nB . . . b\nC . . . c", rules=rules, turn=None).state
    told = {summary(play_out(Scenario("Three a side", setup), seed)) for seed in range(4)}
    assert len(told) == 4
    assert all(len(each.split(". ")) in (2, 3) for each in told), told


def cured(patient):
    cure = Power("cure", range=5, healing=parse_dice("15"))
    battle = fight("A B . a", A={"powers": (cure,)})
    battle.states[0] = battle.state.with_figures([replace(battle[patient], hp=2)])
    battle.roll(UsePower(0, battle[patient].id))
    battle.roll(Concede("orcs"))
    return battle


@pytest.mark.parametrize(
    ("patient", "words"),
    [
        ("A", "A healed 15 hit points of its own wounds"),
        ("B", "A kept you going, with 15 hit points of healing"),
    ],
)
def test_a_healer_keeps_its_side_going_only_by_healing_others(patient, words):
    battle = cured(patient)
    causes = causes_for(Party(last_fight(battle), "heroes", "heroes"))
    assert [cause.words for cause in causes if cause.kind == "healing"] == [words]


def test_a_band_that_ends_healthier_than_it_began_has_no_share_of_its_hit_points():
    assert "both figures standing, and 37 hit points" in summary(cured("B"), "heroes")
