"""Between fights: exploring, adding figures and parties, and starting and ending a fight."""

import pygame
from msgspec.structs import replace

from game.battle.model.fog import FogRules
from game.battle.model.stats import CALLED_ATTACKS
from game.files.band_files import Party, read_party
from game.grid.cells import Cell
from game.rules.gm.overrides import AddFigures, Newcomer
from game.rules.visibility.fog_of_war import SetFog
from game.ui.battle.overruling import result_answer
from game.ui.features.gm.adding import PlacingTool
from game.ui.forms.figures.picker import parties_folder
from tests.battles import fight, on_squares_and_hexes

ROOM = """
    A . . . # . . . .
    . . . . + . . . a
    B . . . # . . . .
"""


def names(battle, side):
    return [figure.name for figure in battle.state.standing() if figure.side == side]


@on_squares_and_hexes
def test_the_party_is_dragged_together_in_formation(run, layout):
    window = run(battle := fight(ROOM, layout, turn=None))
    window.click("Party together")
    window.drag(battle["A"], "@C1", "@G1")
    assert ([str(battle[x].at) for x in "ABa"], battle.cursor) == (["G1", "G3", "I2"], 1)


def test_party_together_is_remembered(run):
    run(fight(ROOM, turn=None)).click("Party together")
    window = run(battle := fight(ROOM, turn=None))
    window.drag(battle["A"], "@B1", "@C1")
    assert [str(battle[x].at) for x in "AB"] == ["C1", "C3"]


def test_a_formation_closes_up_rather_than_leave_one_behind_a_wall(run):
    window = run(battle := fight("A . B . . # . a", turn=None))
    window.click("Party together")
    window.drag(battle["A"], "@D1", "@E1")
    assert [str(battle[x].at) for x in "AB"] == ["E1", "D1"]


def test_a_click_works_a_door_and_surprise_costs_a_side_its_first_round(run):
    window = run(battle := fight(ROOM, turn=None), "heroes")
    window.click("@E2")
    assert battle.state.open_doors
    window.click("Heroes")
    window.click("Roll initiative")
    window.type("20")
    window.key("Enter")
    assert (battle.state.round, battle.acting) == (1, "a")


def test_a_won_fight_ends_in_free_mode_with_wounds_kept(run):
    window = run(battle := fight(ROOM, A={"hp": 3}))
    window.hover(battle["a"])
    window.key("Delete")
    won = battle.state.figures
    window.click("End the fight")
    assert window.shows("Free mode")
    assert (battle.state.round, battle.state.figures) == (0, won)
    window.key("Ctrl+Z")
    result_answer(window.screen).action()
    assert battle.state.round == 0
    window.key("G")
    assert result_answer(window.screen) is None


def test_the_menu_ends_a_fight_even_while_a_roll_waits(run):
    window = run(battle := fight("A a"), "heroes")
    window.click(battle["a"])
    window.click("Menu")
    window.click("End the fight")
    assert (battle.state.round, battle.pending) == (0, None)


def test_a_hidden_mob_joins_a_fight_on_a_new_side(run):
    window = run(battle := fight(ROOM))
    window.key("A")
    window.type("goblin")
    window.key("Enter")
    window.key("3")
    window.click("Hidden")
    window.click("Orcs")
    window.click("New side…")
    window.type("raiders")
    window.key("Enter")
    window.click("@G2")
    assert names(battle, "raiders") == ["Goblin 1", "Goblin 2", "Goblin 3"]
    added = battle.state.standing()[3:]
    assert all(figure.hidden and figure.at.x > 4 for figure in added)
    assert {s.from_round for s in battle.state.order if s.figure >= added[0].id} == {2}


def test_a_mob_with_no_room_is_refused(run):
    window = run(battle := fight("A . # a"))
    window.click("@B1", pygame.BUTTON_RIGHT)
    window.click("Add figures here…")
    window.type("goblin")
    for key in ("Enter", "2", "Enter"):
        window.key(key)
    assert window.shows("There is no room for everyone there.")
    assert battle.records == []


def test_a_quick_character_is_a_name_hit_points_and_an_ac(run):
    window = run(battle := fight(ROOM, turn=None))
    window.click("Quick character")
    for text, key in (("Bard", "Tab"), ("22", "Tab"), ("15", "Enter")):
        window.type(text)
        window.key(key)
    window.click("@C2")
    bard = battle.state.standing()[-1]
    assert (bard.name, bard.side, str(bard.at), bard.hp) == ("Bard", "heroes", "C2", 22)
    assert (bard.stats.ac, bard.stats.attacks) == (15, CALLED_ATTACKS)


def test_a_saved_party_takes_the_place_of_another_scenarios_heroes(run):
    window = run(home := fight(ROOM, turn=None))
    window.click(home["A"], pygame.BUTTON_RIGHT)
    window.click("More…")
    window.click("Save this side as a party…")
    window.key("Enter")
    assert read_party(parties_folder() / "Heroes.toml").members == [home[x].stats for x in "AB"]

    window = run(away := fight("a . . . Z . .", turn=None))
    window.key("A")
    window.click("Heroes")
    window.click("In place of heroes")
    window.key("Enter")
    assert (names(away, "heroes"), away.cursor) == (["A", "B"], 1)
    assert str(away.state.standing()[1].at) == "E1"


def test_one_who_was_knocked_down_gets_up_to_explore(run):
    down = {"conditions": frozenset({"prone"})}
    window = run(battle := fight(ROOM, turn=None, A=down, B=down))
    window.screen.give(SetFog(FogRules()))
    window.drag(battle["A"], "@B1", "@C1")
    assert [battle[each].conditions for each in "AB"] == [set(), {"prone"}]


def test_a_pasted_humanoid_who_is_added_to_the_party_is_a_character(run):
    window = run(battle := fight(ROOM, turn=None))
    hilde = replace(battle["A"].stats, name="Hilde", cr="3", type="humanoid")
    battle.play(AddFigures("heroes", (Newcomer(hilde, Cell(1, 1)),)))
    window.screen.use(PlacingTool(window.screen, Party("Hilde", [hilde], {}), None))
    window.click("@C3")
    assert [f.stats.cr for f in battle.state.standing() if f.side == "heroes"] == [
        None,
        None,
        "3",
        None,
    ]
