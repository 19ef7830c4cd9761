import pygame
import pytest

from game.battle.model.dice import parse_dice
from game.battle.model.stats import Attack
from game.files.saves import read_save
from game.grid.grid import Grid
from game.rules.commands import Concede
from game.ui.screens.battle.result import ResultScreen
from tests.battles import ARCHER, BOW, HIDDEN, SWORD, fight, on_squares_and_hexes
from tests.boards import line

FIELD = """
    A . . . . . . . . .
    . . . . . . . . . .
    . . . . . . . . . b
"""


def place(window, key=0):
    return str(window.state.figures[key].at)


@on_squares_and_hexes
def test_one_click_moves_and_a_full_move_ends_the_turn(open_on, layout):
    window = open_on(fight(FIELD, layout))
    window.hover("@E1")
    assert window.shows("A full move: no attack after it")
    window.click("@G1")
    window.settle()
    assert (place(window), window.state.acting.side) == ("G1", "orcs")


def test_what_cannot_be_done_says_why_and_changes_nothing(open_on):
    window = open_on(fight(FIELD))
    before = window.state
    window.click("@I1")
    assert window.shows("That takes 40 ft, and A has 30 ft left.")
    window.click("@J3")
    assert window.shows("A cannot reach b in 15 ft and still attack.")
    assert window.state is before


def test_hovering_shows_the_worked_odds_of_a_shot_into_a_melee(open_on):
    picture = """
        . . . . . B C
        A . . . . . b
        . . . . . D E
    """
    window = open_on(fight(picture, A=ARCHER, b={"hp": 4}))
    window.hover("@G2")
    assert window.shows("30% to hit 15% to drop it 20% hits a friend")
    assert window.shows("+4 AC 1/2 cover from the melee")


def test_a_click_on_an_enemy_closes_in_and_attacks(open_on):
    window = open_on(fight("A . . b"))
    window.click("@D1")
    window.settle()
    assert place(window) == "C1"
    assert window.shows("A sword on b:")


def test_a_picked_weapon_is_used_from_where_the_figure_stands(open_on):
    window = open_on(fight("A . . b", A={"attacks": (SWORD, BOW)}))
    window.key("2")
    window.click("@D1")
    window.settle()
    assert place(window) == "A1"
    assert window.shows("A bow on b:")


def test_the_path_goes_round_a_fly_by_unless_a_waypoint_forces_it(open_on):
    picture = """
        . . . . .
        A . . . .
        . . b . .
    """
    window = open_on(fight(picture))
    window.hover("@E2")
    assert not window.shows("Fly-by")
    window.shift_click("@C2")
    window.hover("@E2")
    assert window.shows("50%, 1d8 Fly-by from b")
    window.key("Esc")
    assert not window.shows("Fly-by")


def test_an_enemy_with_two_weapons_is_asked_which_in_the_middle_of_the_move(open_on):
    club = Attack("club", 1, parse_dice("1d4"))
    window = open_on(fight("A . . . .\n. . b . .", b={"attacks": (SWORD, club)}))
    window.click("@E1")
    window.settle()
    assert window.shows("b has a fly-by on A")
    assert place(window) == "B1"
    window.click("Club")
    window.settle()
    assert place(window) == "E1"
    assert any("+1" in said.text and "fly-by" in said.text for said in window.match.shown_log())


def test_a_click_on_a_door_walks_up_and_opens_it(open_on):
    door = line(Grid("square", 5, 1), "door", (3, 0), (3, 1))
    window = open_on(fight("A . . . b", barriers=[door]))
    window.click(window.pixel((3, 0.5)))
    window.settle()
    assert (place(window), window.state.open_doors, window.state.turn.feet) == ("C1", {0}, 15)


def test_undo_takes_back_the_computers_reply_with_the_move_and_redo_restores_both(open_on):
    window = open_on(fight(FIELD), computer=["orcs"])
    before = window.state
    window.click("@G1")
    window.settle()
    after = window.state
    assert place(window, 1) != "J3"
    window.key("Ctrl+Z")
    window.settle()
    assert window.state == before
    window.key("Ctrl+Shift+Z")
    window.settle()
    assert window.state == after


def test_a_key_that_skips_the_computers_turn_does_not_end_the_players(open_on):
    window = open_on(fight(FIELD), computer=["orcs"])
    for _ in range(4):
        window.key("Space")
        window.wait(0.2)
    assert (window.state.round, window.state.acting.side) == (2, "heroes")


def test_a_habitual_end_turn_after_a_full_move_does_not_cost_a_friend_their_turn(open_on):
    window = open_on(fight(FIELD))
    window.click("@G1")
    window.wait(1, frames=10)
    assert window.shows("Over to orcs")
    window.key("Space")
    assert window.state.acting.side == "orcs"
    window.settle()
    window.key("Space")
    assert window.state.acting.side == "heroes"


def test_the_acting_figure_can_be_dragged_to_where_it_moves(open_on):
    window = open_on(fight(FIELD))
    camera = window.screen.map_view.camera
    window.drag("@A1", "@B1", "@C2")
    assert (place(window), window.screen.map_view.camera) == ("C2", camera)


def test_cells_past_a_safe_withdrawal_are_marked(open_on):
    window = open_on(fight("b A . . . ."))
    assert sorted(map(str, window.screen.orders.options.risky)) == ["E1", "F1"]
    assert window.shows("gives a free attack")


def test_a_player_sees_nothing_of_a_hidden_enemy(open_on):
    def picture(field, **changes):
        window = open_on(fight(field, **changes), computer=["orcs"])
        window.hover("@E1")
        return pygame.image.tobytes(window.app.surface, "RGB")

    lurking = FIELD.replace("A . . . .", "A . . . c")
    assert picture(lurking, c=HIDDEN) == picture(FIELD)
    assert picture(lurking) != picture(FIELD)


def test_conceding_leads_to_the_result_screen(open_on):
    window = open_on(fight(FIELD), computer=["orcs"])
    window.key("Esc")
    window.click("Concede for heroes")
    window.click("Concede")
    window.settle()
    assert isinstance(window.app.top, ResultScreen)
    assert window.shows("Defeated by orcs")


def test_closing_the_window_offers_to_save_and_the_save_holds_the_battle(open_on, user_folder):
    window = open_on(fight(FIELD))
    window.click("@C1")
    state = window.state
    window.send(window.event(pygame.WINDOWCLOSE))
    assert window.shows("Save this battle?")
    window.key("Enter")
    window.key("Enter")
    assert not window.app.running
    assert read_save(user_folder / "saves" / "Test.battle").battle.state == state


def test_a_figure_with_a_blow_left_is_told_that_a_far_enemy_is_out_of_reach(open_on):
    daggers = Attack("daggers", 3, parse_dice("1"), count=2)
    window = open_on(fight("A b . . c", A={"attacks": (daggers, BOW)}))
    window.key("1")
    window.click("@B1")
    window.settle()
    window.hover("@E1")
    assert window.shows("c is beyond the 5 ft reach of the daggers.")


def test_fleeing_takes_two_keys_so_that_no_stray_one_does_it(open_on):
    window = open_on(fight(FIELD))
    window.type("xf")
    assert window.state.outcome is None
    window.key("Shift+F")
    window.settle()
    assert window.shows("The other side fled")


@pytest.mark.parametrize(
    ("gm", "label"), [(False, "Fight again"), (True, "End the fight and explore")]
)
def test_enter_means_one_thing_on_the_result_screen(open_on, gm, label):
    window = open_on(fight(FIELD))
    window.match.gm = gm
    window.key("Shift+F")
    window.settle()
    assert [key.label for key in window.app.frame.bindings if key.shortcut == "Enter"] == [label]


@pytest.mark.parametrize(("weapons", "summary"), [(4, "+3 · 1d6 · 60 ft"), (5, "+3 · 60 ft")])
def test_a_crowded_bar_still_gives_a_bows_range(open_on, weapons, summary):
    window = open_on(fight(FIELD, A={"attacks": (BOW, *[SWORD] * (weapons - 1))}))
    assert summary in window.texts()


@pytest.mark.parametrize(
    ("computer", "told"),
    [(["orcs"], "Defeated by orcs You gave up"), ([], "Victory for orcs The other side gave up")],
)
def test_someone_playing_alone_is_told_of_a_defeat(open_on, computer, told):
    window = open_on(fight(FIELD), computer)
    window.match.give(Concede("heroes"))
    window.settle()
    assert window.shows(told)


def test_a_refusal_goes_once_something_is_done(open_on):
    window = open_on(fight(FIELD))
    window.click("@I1")
    window.hover("@B1")
    assert window.shows("That takes 40 ft")
    window.click("@B1")
    assert not window.shows("That takes 40 ft")


def test_the_card_waits_for_the_result_and_then_returns_to_a_resting_pointer(open_on):
    window = open_on(fight("A b\nC .", b={"hp": 90}))
    window.hover("@B1")
    assert window.shows("to hit")
    window.click("@B1")
    window.wait(0.1)
    assert not window.shows("to hit")
    window.settle()
    window.key("Space")
    window.settle()
    assert window.state.acting.name == "C" and window.shows("to hit")


def test_no_card_covers_a_figure_that_has_walked_under_the_pointer(open_on):
    window = open_on(fight(FIELD))
    window.click("@B1")
    window.settle()
    assert not window.shows("check needs")
    window.hover("@B1")
    assert window.shows("check needs")


def test_a_card_wraps_a_long_list(open_on):
    immune = ("sleep", "poison", "paralysis", "fear", "charm", "disease")
    window = open_on(fight(FIELD, b={"immune": immune}))
    window.hover("@J3")
    assert window.shows(", ".join(immune))
