"""A GM overrules the referee in the window."""

import pygame
import pytest
from msgspec.structs import replace

from game.battle.model.dice import parse_dice
from game.battle.model.state import Ruling
from game.board.terrain import Cover
from game.grid.cells import Cell
from game.ui.features.gm.wounds import hit_points_after
from game.ui.presenters.stat_cards import health_text
from tests.afflicted import lay
from tests.battles import ARCHER, LARGE, fight, figure, on_squares_and_hexes

ROOM = """
    A . . . # . . .
    . . a . + . . b
    B . . . # . . .
"""


def choose(window, target, *items):
    window.click(target, pygame.BUTTON_RIGHT)
    for item in items:
        window.click(item)


@on_squares_and_hexes
def test_a_drag_puts_a_figure_anywhere_for_nothing_and_a_click_still_moves(run, layout):
    window = run(battle := fight(ROOM, layout))
    window.drag(battle["A"], "@C1", "@G1")
    assert (str(battle["A"].at), battle.state.turn.feet, window.screen.tool) == ("G1", 0, None)
    window.click("@F1")
    assert (str(battle["A"].at), battle.state.turn.feet) == ("F1", 5)


def test_a_drag_that_is_refused_or_comes_home_changes_nothing(run):
    window = run(battle := fight("A a . #"))
    window.drag(battle["a"], "@C1", "@D1")
    assert window.shows("No one can stand at D1.")
    window.drag(battle["a"], "@C1", "@B1")
    assert battle.records == []


def test_a_big_figure_keeps_the_grip_it_was_picked_up_by(run):
    window = run(battle := fight("a . . . A\n. . . . .", a=LARGE))
    window.drag("@B2", "@C2", "@D2")
    assert str(battle["a"].at) == "C1"


def test_a_drag_from_empty_ground_or_by_a_player_pans(run):
    window = run(battle := fight(ROOM))
    for start in ("@B1", battle["a"]):
        before = window.find("@A1")
        window.drag(start, "@D3")
        assert window.find("@A1") != before
        window.key("G")
    assert battle.records == []


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("7", 5),
        ("-7", 5),
        ("+7", 19),
        ("+70", 20),
        ("=70", 70),
        ("= -3", -3),
        ("+", None),
        ("²", None),
    ],
)
def test_a_number_hurts_heals_or_sets(typed, left):
    assert hit_points_after(replace(figure(0, "A", Cell(0, 0)), hp=12), typed) == left


def test_damage_is_typed_logged_and_undone(run):
    window = run(battle := fight(ROOM))
    choose(window, battle["a"], "Damage or heal…")
    window.type("7")
    assert window.shows("Leaves 13 of 20 hit points")
    window.key("Enter")
    assert window.shows("GM: a goes from 20 to 13 hit points")
    window.key("Ctrl+Z")
    assert battle["a"].hp == 20


@pytest.mark.parametrize(
    ("items", "changes"),
    [
        (["Prone"], {"conditions": frozenset({"prone"})}),
        (["Hide"], {"hidden": True}),
        (["More…", "Real miniature"], {"miniature": True}),
        (["More…", "Fallen, fled or standing…", "Surrendered"], {"status": "surrendered"}),
        (["More…", "Join heroes"], {"side": "heroes"}),
        (["Remove"], {"status": "removed"}),
    ],
)
def test_a_figures_menu_changes_just_what_it_says(run, items, changes):
    window = run(battle := fight(ROOM))
    before = battle["a"]
    choose(window, before, *items)
    assert battle["a"] == replace(before, **changes)


def test_a_whole_side_becomes_miniatures_in_one_step(run):
    window = run(battle := fight(ROOM))
    choose(window, battle["A"], "More…", "Real miniatures for the whole side")
    assert ([battle[x].miniature for x in "ABa"], battle.cursor) == ([True, True, False], 1)


def test_a_figure_is_duplicated_given_the_turn_and_deleted(run):
    window = run(battle := fight(ROOM))
    choose(window, battle["b"], "More…", "Duplicate")
    assert [f.name for f in battle.state.standing()][-2:] == ["b 1", "b 2"]
    choose(window, battle["a"], "Take its turn now")
    assert battle.acting == "a"
    window.hover(battle["B"])
    window.key("Delete")
    assert battle["B"].status == "removed"


def test_the_stat_block_is_edited_in_mid_fight(run):
    window = run(battle := fight(ROOM))
    choose(window, battle["a"], "More…", "Stat block and picture…")
    window.type("Chief")
    window.click("Done")
    assert battle["a"].name == "Chief"


def test_a_picture_dropped_on_the_stat_block_becomes_the_token(run, tmp_path):
    pygame.image.save(pygame.Surface((8, 8)), path := tmp_path / "chief.png")
    window = run(battle := fight(ROOM))
    choose(window, battle["a"], "More…", "Stat block and picture…")
    window.drop(path)
    window.click("Done")
    assert window.screen.scene.token_for(battle.state, battle["a"]).picture == path.read_bytes()
    assert window.match.saved.pictures == {battle["a"].stats.picture: path.read_bytes()}


def test_any_door_opens_from_its_menu(run):
    window = run(battle := fight(ROOM))
    choose(window, "@E2", "Open the door")
    assert battle.state.open_doors == battle.state.terrain.doors().keys()


def test_ground_painted_in_mid_fight_is_one_override(run):
    window = run(battle := fight(ROOM))
    window.key("E")
    window.click("Ground")
    camera = window.app.top.context.camera
    window.click(tuple(map(round, camera.to_screen((3.5, 2.5)))))
    window.click("Apply")
    assert battle.state.terrain.ground_at(Cell(3, 2)).is_difficult
    assert (window.app.top, battle.log) == (window.screen, ["The GM changes the terrain"])


def test_a_ruling_lets_a_shot_through_a_wall_and_its_chip_clears_it(run):
    window = run(battle := fight(ROOM, A=ARCHER))
    for choice in ("None", "+2"):
        window.key("O")
        window.click(choice)
    assert battle.state.ruling == Ruling(Cover.NONE, 2)
    assert battle.aim("b").bonus == 5
    window.click("No cover and +2 on the next attack")
    assert battle.state.ruling == Ruling()


def test_a_free_attack_is_waived_beforehand(run):
    window = run(battle := fight(". . . A a"))
    choose(window, battle["a"], "Waive its free attack")
    window.click("@A1")
    assert battle.log[1:] == ["a lets a free attack go", "A moves 15 ft to A1"]


def test_the_turn_order_is_rearranged_by_drag_and_by_key(run):
    window = run(battle := fight(ROOM))
    window.key("I")
    window.drag(window.find("b"), window.find("a"), window.find("B"))
    window.click("a")
    window.key("Up")
    assert battle.records == []
    window.key("Enter")
    assert battle.spell(slot.figure for slot in battle.state.order) == "AbaB"
    assert (battle.acting, battle.cursor) == ("A", 2)


def test_healing_stops_at_what_a_drained_figure_can_have():
    battle = fight("A b", rules="d20", A={"level": 4, "abilities": {"con": 14}})
    lay(battle, "A", ability_drain=(("con", parse_dice("3")),))
    drained = replace(battle["A"], hp=5)
    assert (hit_points_after(drained, "+20"), health_text(drained)) == (12, "5 / 12 hp")
