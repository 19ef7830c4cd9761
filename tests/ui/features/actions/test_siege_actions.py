"""The tactics, played through the window's events."""

import re

import pygame
import pytest
from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.questions import Chosen
from game.draw.overlays.covered_areas import AimedAreaMark, CoveredAreasMark
from game.draw.overlays.previews import Previews
from game.draw.overlays.tactics import TagMark, TargetMark
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, Seat, Terms
from game.grid.cells import parse_cell
from game.rules.commands import CoverArea, EndTurn, Move
from game.ui.battle.match import Match
from game.ui.features.actions.feature import ActionsFeature
from game.ui.features.gm.feature import GmFeature
from tests.battle_window import BattleWindow
from tests.battles import ARCHER, HIDDEN, SWORD, cells, fight, on_squares_and_hexes

REAL_DICE = Seat(real_dice=True)
RIGHT = pygame.BUTTON_RIGHT
ROAD = """
. . . . . . . . .
 A . . . . . . . .
. . . . . . . . .
 . . . . . . . . .
. . . . . . . . .
 . . . z . . . . .
"""


@pytest.fixture
def open_on(monkeypatch):
    monkeypatch.setattr("game.ui.screens.battle.screen.FEATURES", (ActionsFeature, GmFeature))
    windows = []

    def open_on(battle, *, gm=False, **seats):
        windows.append(window := BattleWindow.on(battle, **seats))
        window.match.gm = gm
        if not battle.states[0].round:  # It opened without a GM, and so rolled initiative.
            battle.cursor = 0
            window.screen.playback.clear()
        window.settle()
        return window

    yield open_on
    for window in windows:
        window.close()


def marks(window, kind):
    return [mark for mark in window.screen.moment.marks if isinstance(mark, kind)]


def type_dice(window, *totals):
    for total in totals:
        window.settle()
        window.type(str(total))
        window.key("Enter")
    window.settle()


def covered(**changes):
    battle = fight(ROAD, turn="z", **{"z": ARCHER} | changes)
    battle.roll(CoverArea(parse_cell("D2")))
    battle.roll(EndTurn())
    return battle


def test_the_menu_leaves_out_what_is_switched_off_and_says_why_of_the_rest(open_on):
    window = open_on(fight(ROAD, house={"dodge": False, "rushing": False}))
    window.key("W")
    assert window.shows("A needs a ranged weapon to cover an area.")
    window.click("Tactics")
    assert window.shows("Charge…") and window.shows("Aid the dying")
    assert not window.shows("Dodge") and not window.shows("Rush")


@on_squares_and_hexes
def test_a_charge_shows_its_targets_and_every_consequence_and_takes_typed_dice(open_on, layout):
    battle = fight("A . . . . . . z\n_ _ _ y _ _ _ _", layout, A={"hp": 8})
    window = open_on(battle, heroes=REAL_DICE, orcs=REAL_DICE)
    window.hover(battle["z"])
    assert window.shows("A charge would reach it")
    window.key("Q")
    assert [mark.figure.name for mark in marks(window, TargetMark)] == ["z"]
    for words in ("Charge z", "50% to hit", "+2 damage", "Damage 1d8+2", "30 ft", "-4 AC"):
        assert window.shows(words)
    # AC 10 is hit 70% of the time, and one face of the d8 does all 8.
    assert {"Fly-by from y", "70%, 1d8", "A is dropped on the way", "9%"} <= set(window.texts())
    window.click(battle["y"])
    assert window.screen.tool and not battle.records
    window.click(battle["z"])
    type_dice(window, 5, 14, 3)
    assert (str(battle["A"].at), battle["z"].hp, window.screen.tool) == ("G1", 15, None)


def test_undo_puts_down_a_tool_that_was_planning_for_another_moment(open_on):
    window = open_on(fight(ROAD, A=ARCHER))
    window.key("Z")
    window.key("W")
    assert window.screen.tool
    window.key("Ctrl+Z")
    window.settle()
    assert window.screen.tool is None


def test_rushing_widens_the_bands_and_the_card_gives_the_save(open_on):
    battle = fight("A . ~ ~ ~ ~ . . . z", A={"primes": ("dex",)})
    window = open_on(battle, heroes=REAL_DICE)
    window.hover("@G1")
    assert window.shows("A rush would reach it")
    window.key("Z")
    window.hover("@F1")
    assert parse_cell("G1") in window.screen.orders.options.paths
    assert {"Dex save to rush (Average)", "needs 12+ · 45%", "Rushing"} <= set(window.texts())
    assert window.shows("Difficult ground: full speed")
    assert [(str(tag.figure.at), tag.words) for tag in marks(window, TagMark)] == [("C1", "45%")]
    window.click("@F1")
    type_dice(window, 11)
    assert (str(battle["A"].at), battle["A"].conditions) == ("C1", {"prone"})
    for _ in range(2):
        window.key("Space")
        window.settle()
    window.click("Get up")
    assert not battle["A"].conditions


def test_j_dodges(open_on):
    battle = fight("A z")
    open_on(battle).key("J")
    assert battle.aim("A", by="z").ac == 16


def test_picking_an_area_shows_what_can_be_hit_and_it_stays_drawn(open_on):
    battle = fight("A . . . .\n. . # # #\n. . . . .\n. . . . z", turn="z", z=ARCHER)
    window = open_on(battle)
    window.key("W")
    window.hover("@C2")
    (aimed,) = marks(window, AimedAreaMark)
    assert (len(aimed.cells), aimed.shootable) == (9, set(cells("B3 C3 D3")))
    assert window.shows("3 of 9") and not window.shows("Paint any area")
    window.click("@C2")
    assert marks(window, CoveredAreasMark) == [CoveredAreasMark()]


def test_a_gm_paints_any_area(open_on):
    battle = fight(ROAD, turn="z", z=ARCHER)
    window = open_on(battle, gm=True)
    window.key("W")
    window.click("Paint any area")
    window.drag("@B1", "@C1", "@D1", "@E1")
    window.click("@C1")
    window.key("Enter")
    assert battle["z"].watch.cells == set(cells("B1 D1 E1"))


def test_a_hidden_shooters_area_is_drawn_only_for_those_who_know_of_it(open_on):
    battle = covered(z=ARCHER | HIDDEN)
    window = open_on(battle)
    assert not marks(window, CoveredAreasMark)

    def is_drawn(side):
        surface, camera = pygame.Surface((1280, 720)), window.screen.map_view.camera
        CoveredAreasMark().draw(Previews(surface, camera, view(battle.state, side), 1))
        return pygame.surfarray.array3d(surface).any()

    assert is_drawn("orcs") and not is_drawn(None)


def test_a_path_shows_the_risk_and_the_owner_holds_or_takes_the_shot(open_on):
    battle = covered()
    window = open_on(battle, orcs=REAL_DICE)
    window.hover("@D2")
    assert {"Pass-through shot from z", "50%, 1d6"} <= set(window.texts())
    window.click("@D2")
    window.settle()
    assert [tag.words for tag in marks(window, TagMark)] == ["50% to hit · 0% to drop it"]
    window.click("Hold the shot")
    window.settle()
    window.click("Shoot: 50% to hit")
    type_dice(window, 14, 5)
    assert (battle["A"].hp, battle["z"].watch) == (15, None)


def test_a_friend_at_the_same_screen_learns_who_and_where_a_shooter_is_only_by_its_shot(open_on):
    battle = covered(z=ARCHER | HIDDEN)
    window = open_on(battle, orcs=REAL_DICE)
    window.click("@D2")
    for answer in ("Hold the shot", "Shoot"):
        window.settle()
        assert window.shows("For orcs: someone unseen can attack A") and battle["z"].hidden
        assert not re.search(r"\bz\b|%|holds", " ".join(window.texts()))
        assert not window.screen.moment.marks
        window.click(answer)
    assert battle.question.kind == "attack" and not battle["z"].hidden


def test_a_move_that_has_found_a_covered_area_is_not_taken_back_for_free():
    battle = covered(z=ARCHER | HIDDEN)
    match = Match(SavedBattle("Test", battle, MapArt(), {}, {}, terms=Terms()))
    match.give(Move(cells("B2 C2")))
    assert match.undo_needs_agreement
    match.answer(Chosen(1))
    assert match.undo_needs_agreement and not battle.pending


@pytest.mark.parametrize(("gm", "mover"), [(True, Seat()), (False, Seat("rookie"))])
def test_a_gm_or_a_lone_player_may_hold_a_hidden_shooters_shot(gm, mover):
    battle = covered(z=ARCHER | HIDDEN)
    match = Match(SavedBattle("Test", battle, MapArt(), {}, {"heroes": mover}, gm))
    match.give(Move(cells("B2 C2")))
    assert battle.question.kind == "pass-through" and battle["z"].hidden


def ambush(open_on):
    battle = fight(ROAD, turn=None, z=ARCHER | HIDDEN)
    window = open_on(battle, gm=True)
    window.click(battle["z"], RIGHT)
    window.click("Set an ambush…")
    window.click("@E2")
    return battle, window


def test_a_gm_sets_an_ambush_and_drags_a_figure_into_it(open_on):
    battle, window = ambush(open_on)
    window.drag(battle["A"], "@C2", "@H2")
    window.settle()
    assert (battle["A"].cell.x, battle.state.round) == (3, 0)
    window.key("Space")
    window.settle()
    assert (battle["A"].cell.x, battle.state.round, battle["z"].hidden) == (3, 1, False)


def test_a_walk_by_waypoints_can_go_round_and_an_ambush_can_be_called_off(open_on):
    battle, window = ambush(open_on)
    window.click(battle["A"], RIGHT)
    window.click("Walk…")
    window.hover("@H2")
    assert window.shows("Pass-through shot from z")
    window.shift_click("@A4")
    window.shift_click("@H4")
    window.click("@H2")
    window.settle()
    assert (str(battle["A"].at), battle.question) == ("H2", None)
    window.click(battle["z"], RIGHT)
    window.click("Call off its ambush")
    assert battle["z"].watch is None


def test_ctrl_drag_still_just_places_a_figure(open_on):
    battle, window = ambush(open_on)
    pygame.key.set_mods(pygame.KMOD_LCTRL)
    window.drag(battle["A"], "@C2", "@E2")
    pygame.key.set_mods(0)
    assert (str(battle["A"].at), battle.question) == ("E2", None)


def bleeding(picture):
    battle = fight(picture, B={"status": "dying"})
    battle.states[0] = battle.state.with_figures([replace(battle["B"], hp=-7)])
    return battle


@pytest.mark.parametrize("way", ["click", "menu", "key"])
def test_aid_walks_up_first(open_on, way):
    battle = bleeding("A . . . B . . . z")
    window = open_on(battle)
    window.hover(battle["B"])
    assert {"Aid B", "Moves up first", "15 ft"} <= set(window.texts())
    if way == "key":
        window.key("Y")
    else:
        window.click(battle["B"], pygame.BUTTON_LEFT if way == "click" else RIGHT)
    if way == "menu":
        window.click("Walk up and aid B")
    window.settle()
    assert (str(battle["A"].at), battle["B"].status) == ("D1", "unconscious")


def test_beside_the_dying_there_is_a_button(open_on):
    battle = bleeding("A B . . . . . z")
    open_on(battle).click("Aid")
    assert battle["B"].stable


def test_an_ally_too_far_to_aid_is_just_walked_to(open_on):
    battle = bleeding("A . . . . B . . z")
    window = open_on(battle)
    window.hover(battle["B"])
    assert window.shows("A cannot reach B and still act.")
    window.click(battle["B"])
    assert (str(battle["A"].at), battle["B"].status) == ("F1", "dying")


def test_the_card_says_which_of_several_attacks_its_odds_are_for(open_on):
    battle = fight("A z", A={"attacks": (replace(SWORD, count=2),)}, z={"hp": 40})
    window = open_on(battle)
    window.hover(battle["z"])
    assert window.shows("attack 1 of 2")
    window.click(battle["z"])
    window.settle()
    window.hover(battle["z"])
    assert window.shows("attack 2 of 2")


def test_pointing_at_a_dying_ally_draws_the_path_to_the_cell_beside_it(open_on):
    window = open_on(battle := bleeding("A . . . B . . . z"))
    window.hover(battle["B"])
    assert window.screen.moment.intent.move.path == cells("B1 C1 D1")
    assert [mark.figure.name for mark in marks(window, TargetMark)] == ["B"]


def test_a_prone_figure_that_has_attacked_keeps_its_turn_to_get_up(open_on):
    window = open_on(battle := fight("A z", A={"conditions": frozenset({"prone"})}))
    window.click(battle["z"])
    window.settle()
    window.click("Get up")
    window.settle()
    assert (battle["A"].conditions, battle.state.acting.name) == (frozenset(), "z")


def test_a_figure_with_no_attack_keeps_its_turn_while_it_has_an_action(open_on):
    battle = fight("A . . z", A={"conditions": frozenset({"prone"}), "attacks": ()})
    window = open_on(battle)
    window.click("Get up")
    window.settle()
    window.key("J")
    window.settle()
    assert "A dodges until its next turn" in battle.log and battle.state.acting.name == "z"


def test_a_move_between_two_attacks_is_not_called_a_full_move(open_on):
    battle = fight(". A z", A={"attacks": (replace(SWORD, count=2),)}, z={"hp": 40})
    battle.strike("z", 2)
    window = open_on(battle)
    window.hover("@A1")
    assert window.shows("Moving gives up its other attacks")
