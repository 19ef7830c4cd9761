"""Typing in the dice that are rolled on the table."""

import pygame
import pytest
from msgspec.structs import replace

from game.ai.review.luck import throws_of
from game.battle.model.dice import Dice
from game.battle.model.powers import Power
from game.battle.model.stats import CALLED_ATTACKS
from game.cli.replay import replay_save
from game.files.saves import read_save, write_save
from game.rules.combat.powers import UsePower
from game.rules.gm.overrides import Overrule
from tests.battles import ARCHER, SWORD, fight


def shout(window, *numbers):
    for number in numbers:
        window.type(str(number))
        window.key("Enter")


def attacking(run, picture="A a", **changes):
    window = run(battle := fight(picture, **changes), "heroes")
    window.click(battle["a"])
    return window, battle


def test_the_bar_says_whose_roll_it_is_and_what_the_referee_adds(run):
    window, battle = attacking(run, "A a B")
    assert window.shows(
        "Heroes A: sword on a A total of 13 hits · the referee adds +1 ganging up Type 1d20+3"
    )
    shout(window, 13, 6)
    assert battle.log == ["A sword on a: 10 +3 +1 ganging up = 14 against AC 14, hit for 6"]


def test_a_number_outside_the_dice_is_queried_with_the_range_and_may_be_typed_over(run):
    window, battle = attacking(run)
    shout(window, 24)
    assert window.shows("1d20 shows 1 to 20, for a total of 4 to 23. Enter again to use 24")
    shout(window, 23, 9)
    assert window.shows("1d8 shows 1 to 8.") and battle["a"].hp == 20
    shout(window, 8)
    assert battle["a"].hp == 12


@pytest.mark.parametrize("rules", ["siege", "d20"])
def test_the_gms_word_stands_after_one_confirmation_and_is_saved(run, tmp_path, rules):
    window, battle = attacking(run, rules=rules)
    for number in (25, 14):
        shout(window, number)
        window.key("Enter")
    assert battle.log[0] == "A sword on a: 25 against AC 14, hit for 14"
    write_save(tmp_path / "sneak.battle", window.match.saved)
    again = read_save(tmp_path / "sneak.battle").battle
    assert again.states == battle.states and again.state.figures[1].hp == 6
    replay_save(str(tmp_path / "sneak.battle"), verify=True)
    assert throws_of(again) == ([], 1), "the review does not take it for luck"


def test_healing_may_be_more_than_the_stored_dice(run):
    heal = Power("heal", healing=Dice((8,)))
    battle = fight("A . a", A={"powers": (heal,)})
    battle.roll(Overrule(replace(battle["A"], hp=2)))
    window = run(battle, "heroes")
    window.match.give(UsePower(0, battle["A"].id))
    window.send()
    shout(window, 13)
    window.click("Use it")
    assert battle["A"].hp == 15


def test_a_face_that_a_d20_does_not_have_is_refused_outright(run):
    window, battle = attacking(run)
    window.key("Tab")
    shout(window, 21)
    window.key("Enter")
    assert battle.question.kind == "attack" and not window.shows("Enter again")


@pytest.mark.parametrize(("mode", "shared"), [("standard", True), ("per-figure", False)])
def test_only_a_sides_initiative_is_called_one_d20_for_the_side(run, mode, shared):
    window = run(fight("A . a", turn=None, house={"initiative": mode}), "heroes")
    window.click("Roll initiative")
    assert window.shows("Initiative for")
    assert window.shows("One d20 for the side") == shared


def test_a_face_a_verdict_or_the_computers_roll_will_do(run):
    window, battle = attacking(run)
    window.key("Tab")
    shout(window, 11)
    assert window.shows("damage to a")
    window.key("Ctrl+Z")
    assert (battle.pending, battle.records) == (None, [])
    window.click(battle["a"])
    window.key("H")
    window.key("Space")
    assert 12 <= battle["a"].hp <= 19


def test_the_number_pad_works(run):
    window, battle = attacking(run)
    for key, typed in ((pygame.K_KP1, "1"), (pygame.K_KP2, "2"), (pygame.K_KP_ENTER, "")):
        window.send(*window._stroke(key, pygame.KMOD_NUM, typed))
    assert battle.log == ["A sword on a: 9 +3 = 12 against AC 14, miss"]


def test_a_character_with_no_sheet_calls_any_totals(run):
    window, battle = attacking(run, A={"attacks": CALLED_ATTACKS})
    window.key("Tab")
    shout(window, 27, 15)
    assert battle.log == ["A melee attack on a: 27 against AC 14, hit for 15"]


def test_a_stray_shots_victim_is_typed_too(run):
    window, battle = attacking(run, "A . . B a C", A=ARCHER)
    shout(window, 14)
    assert window.shows("The stray shot strikes: 1 B, 2 C")
    shout(window, 2, 5)
    assert battle["C"].hp == 15


def test_a_fly_by_is_typed_or_waived_when_its_roll_is_asked_for(run):
    window = run(battle := fight(". . . a A", turn="a"), "heroes")
    window.click("@A1")
    shout(window, 20, 4)
    assert (battle["a"].hp, str(battle["a"].at)) == (16, "A1")
    window.key("Ctrl+Z")
    window.click("@A1")
    window.key("W")
    assert battle.log == ["A lets a free attack go", "a moves 15 ft to A1"]


def test_a_ruling_as_late_as_the_damage_roll_uses_the_d20_already_typed(run):
    window, battle = attacking(run)
    shout(window, 15)
    window.key("O")
    window.click("1/4")
    assert battle.pending is None
    assert battle.log[1] == "A sword on a: 12 +3 = 15 against AC 16 (14 +2 for 1/4 cover), miss"


def test_an_override_in_the_middle_of_a_move_waits_for_its_roll(run):
    window = run(battle := fight(". . . a A", turn="a"), "heroes")
    window.click("@A1")
    window.hover(battle["A"])
    window.key("Delete")
    assert window.shows("Finish the roll that is waiting")
    assert (battle["A"].status, battle.question.kind) == ("standing", "attack")


def test_a_battle_saved_while_a_roll_waits_asks_for_it_again(run, tmp_path):
    window, _ = attacking(run)
    shout(window, 15)
    window.match.save(tmp_path / "waiting.battle")
    window = run(battle := read_save(tmp_path / "waiting.battle").battle, "heroes")
    shout(window, 6)
    assert battle.state.figures[1].hp == 14


def test_minus_zooms_out_while_a_roll_waits_unless_its_total_can_be_below_nought(run):
    window, _ = attacking(run)
    window.key("+")
    near = window.screen.map_view.camera.scale
    window.key("-")
    assert window.screen.map_view.camera.scale < near
    assert window.shows("Type 1d20+3")

    window, battle = attacking(run, A={"attacks": (replace(SWORD, bonus=-4),)})
    shout(window, -2)
    assert battle.log == ["A sword on a: 2 -4 = -2 against AC 14, miss"]


def test_typing_just_the_dice_is_told_what_the_die_needs(run):
    window, _ = attacking(run)
    window.key("Tab")
    assert window.shows("11 on the die hits") and window.shows("Type 1d20")


def test_a_deed_can_be_cancelled_until_its_first_die(run):
    window, battle = attacking(run)
    window.type("4")
    window.key("Esc")
    assert window.match.battle.pending and window.shows("Type 1d20+3")
    window.key("Esc")
    assert window.match.battle.pending is None and window.shows("End turn")
    window.click(battle["a"])
    shout(window, 20)
    assert window.shows("Type 1d8") and not window.shows("Cancel")
