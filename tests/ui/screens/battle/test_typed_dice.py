"""An attack's dice typed in one line, and turns that cost no input."""

import pygame
import pytest
from msgspec.structs import replace

from game.battle.model.dice import Dice
from game.battle.model.events import Attacked
from game.files.saves import Seat
from game.rules.commands import EndTurn, Move
from game.ui.features.powers.feature import PowersFeature
from tests import d20_battles
from tests.battle_window import BattleWindow
from tests.battles import BOW, SWORD, cells, fight

REAL_DICE = Seat(real_dice=True)


@pytest.fixture
def open_on(monkeypatch):
    monkeypatch.setattr("game.ui.screens.battle.screen.FEATURES", (PowersFeature,))
    windows = []

    def open_on(battle):
        windows.append(window := BattleWindow.on(battle, heroes=REAL_DICE, orcs=REAL_DICE))
        window.settle()
        return window

    yield open_on
    for window in windows:
        window.close()


def enter(window, line, key="Enter"):
    window.type(line)
    window.key(key)
    window.settle()


def blows(battle):
    """Who struck, with what total, for how much."""
    events = (event for record in battle.records for event in record.events)
    attacks = (event for event in events if isinstance(event, Attacked))
    return [(battle.state.figures[e.plan.attacker].name, e.roll.total, e.damage) for e in attacks]


def test_a_round_of_ten_hits_takes_three_inputs_each(open_on):
    battle = fight("A z . B y . C x . D w . E v")
    window, inputs = open_on(battle), 0
    foes = dict(zip("ABCDEzyxwv", "zyxwvABCDE", strict=True))
    while battle.state.round == 1:
        window.hover(battle[foes[battle.state.acting.name]])
        window.type("19 7")
        window.key("Ctrl+Enter")
        window.settle()
        inputs += 3
    assert inputs == 30
    assert [figure.hp for figure in battle.state.figures.values()] == [13] * 10


@pytest.mark.parametrize(
    ("line", "blow"),
    [("19 7", (19, 7)), ("19.7", (19, 7)), ("14+5  3+4", (19, 7)), ("4", (4, 0)), ("4 7", (4, 0))],
)
def test_a_line_is_the_d20_and_the_damage_and_nothing_is_done_until_enter(open_on, line, blow):
    battle = fight("A . . z")
    window = open_on(battle)
    window.hover(battle["z"])
    window.type(line)
    window.hover("@B1")
    assert not battle.records and window.shows("A: sword on z")
    enter(window, "")
    assert blows(battle) == [("A", *blow)] and not window.shows("Not used")
    assert battle.state.acting.name == "z"


def test_each_attack_of_a_routine_has_its_line_and_a_miss_keeps_no_damage_for_the_next(open_on):
    battle = fight("A z", A={"attacks": (replace(SWORD, count=3),)})
    window = open_on(battle)
    window.hover(battle["z"])
    enter(window, "4 7")
    enter(window, "18")
    assert battle.question.kind == "damage"
    enter(window, "2")
    window.type("17 3 12")
    window.key("Enter")
    assert blows(battle) == [("A", 4, 0), ("A", 18, 2), ("A", 17, 3)]
    assert window.shows("Not used: 12")


@pytest.mark.parametrize(("confirming", "damage"), [("18 5", 12), ("5", 7), ("5 5", 7)])
def test_damage_waits_while_a_critical_is_confirmed(open_on, confirming, damage):
    battle = d20_battles.fight("A z")
    window = open_on(battle)
    window.hover(battle["z"])
    enter(window, f"{20 + battle['A'].stats.attacks[0].bonus} 7")
    assert battle.question.kind == "confirm" and window.shows("then 7 for damage")
    enter(window, confirming)
    assert blows(battle)[0][2] == damage and not battle.pending


def test_damage_waits_for_a_miss_chance(open_on):
    battle = fight("A z", z={"traits": {"miss_chance": "50%"}})
    window = open_on(battle)
    window.hover(battle["z"])
    enter(window, "19 7")
    enter(window, "15 2")
    assert window.shows("This roll takes one number.") and battle.question.kind == "check"
    enter(window, "15")
    assert blows(battle) == [("A", 19, 7)]


@pytest.mark.parametrize(("hp", "made"), [(20, [("A", 19, 7)]), (4, [])])
def test_a_fly_by_on_the_way_takes_its_own_line(open_on, hp, made):
    battle = fight("A . . . z\n_ _ y _ B", A={"hp": hp})
    window = open_on(battle)
    window.hover(battle["z"])
    enter(window, "19 7")
    assert battle.question.prompt.startswith("y: fly-by")
    window.type("15 4")
    window.key("Enter")
    window.wait(3, frames=6)
    assert blows(battle) == [("y", 15, 4), *made]
    assert window.shows("The attack was not made") == (not made)


def test_typos_are_queried_and_can_be_mended(open_on):
    battle = fight("A z")
    window = open_on(battle)
    window.hover(battle["z"])
    enter(window, "197")
    assert window.shows("Enter again to use 197") and not battle.records
    window.key("Esc")
    assert window.shows("End turn")
    window.type("18")
    window.key("Backspace")
    enter(window, "9 77")
    assert window.shows("Enter again to use 77") and battle["z"].hp == 20
    enter(window, "7")
    assert blows(battle) == [("A", 19, 7)]
    window.key("Ctrl+Z")
    assert battle.cursor == 0


def test_a_line_that_is_typed_at_nothing_does_not_end_the_turn(open_on):
    battle = fight("A . z")
    window = open_on(battle)
    window.hover("@B1")
    window.type("19 7")
    assert not battle.records and window.shows("Point at an enemy that can be attacked")


@pytest.mark.parametrize("pointed_at", ["@A1", "@D1"])
def test_a_digit_and_a_click_still_choose_the_weapon(open_on, pointed_at):
    battle = fight("A . . z", A={"attacks": (SWORD, BOW)})
    window = open_on(battle)
    window.hover(pointed_at)
    window.key("2")
    window.click(battle["z"])
    assert battle.question.prompt == "A: bow on z" and window.shows("Type 1d20")


def test_digits_are_what_the_keyboard_types(open_on):
    """On AZERTY they come with Shift. The pad has codes of its own."""
    battle = fight("A z")
    window, shift = open_on(battle), pygame.KMOD_LSHIFT
    window.hover(battle["z"])
    strokes = [
        (pygame.K_1, shift, "1"), (pygame.K_9, shift, "9"),
        (pygame.K_SPACE, shift, " "), (pygame.K_KP7, pygame.KMOD_NUM, "7"),
        (pygame.K_RETURN, shift, ""),
    ]  # fmt: skip
    window.send(*(event for stroke in strokes for event in window._stroke(*stroke)))
    assert blows(battle) == [("A", 19, 7)]


def test_azerty_digits_need_no_shift(open_on):
    battle = fight("A z")
    window = open_on(battle)
    window.hover(battle["z"])
    press, _, release = window._stroke(pygame.K_1, 0, "1")  # Read before its text has come.
    window.send(press, window.event(pygame.TEXTINPUT, text="&"), release)
    window.type_on_azerty("6 6")
    enter(window, "")
    assert blows(battle) == [("A", 16, 6)]


def test_a_digit_counts_though_its_key_press_did_not_announce_it(open_on):
    battle = fight("A z")
    window = open_on(battle)
    window.hover(battle["z"])
    window.type("1")
    press, release = window._stroke(pygame.K_KP2, 0, "")
    window.send(press, window.event(pygame.TEXTINPUT, text="2"), release)
    enter(window, "")
    assert blows(battle) == [("A", 12, 0)]


def test_those_who_cannot_act_cost_no_input_but_their_dice(open_on):
    down = {
        "B": {"conditions": frozenset({"stunned"})},
        "C": {"conditions": frozenset({"paralysed"})},
    }
    battle = d20_battles.fight("A B C D E . . z", **down, D={"status": "dying"},
                               E={"conditions": frozenset({"nauseated", "stuck"})})  # fmt: skip
    battle.states[0] = battle.state.with_figures([replace(battle["D"], hp=-3)])
    window = open_on(battle)
    window.key("Space")
    window.settle()
    assert battle.question.dice == Dice((10,))
    enter(window, "4")
    assert (battle.state.acting.name, battle["D"].hp) == ("z", -4)
    window.key("Ctrl+Z")
    window.settle()
    assert (battle.cursor, battle.state.acting.name) == (0, "A")
    window.key("Ctrl+Shift+Z")
    window.settle()
    assert battle.state.acting.name == "z"


def test_rounds_do_not_pass_for_ever_when_no_one_can_do_anything(open_on):
    stunned = {"conditions": frozenset({"stunned"})}
    battle = fight("A . z", A=stunned, z=stunned)
    open_on(battle)
    assert [record.command for record in battle.records] == [EndTurn()] * 2


@pytest.mark.parametrize(("picture", "acting"), [("A . z . . y", "y"), ("A . z\n. . y", "A")])
def test_the_rest_of_a_routine_keeps_the_turn_only_if_it_has_a_target(open_on, picture, acting):
    battle = fight(
        picture,
        A={"attacks": (replace(SWORD, count=2),)},
        z={"hp": 5, "cr": 1},
    )
    battle.roll(Move(cells("B1")))
    window = open_on(battle)
    window.hover(battle["z"])
    enter(window, "19 7")
    assert battle.state.acting.name == acting


def test_ctrl_enter_also_answers_a_roll_that_is_already_waiting(open_on):
    window = open_on(battle := fight("A z . y"))
    window.click(battle["z"])
    window.settle()
    enter(window, "19 3", "Ctrl+Enter")
    assert blows(battle) == [("A", 19, 3)]
