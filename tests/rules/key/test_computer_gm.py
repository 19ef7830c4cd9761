"""A dungeon with the computer as GM: marching, meeting groups, resting and the ending."""

import random

import pytest
from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.engine.view import view
from game.battle.model.objectives import Objective
from game.battle.model.state import Outcome
from game.board.markers import Exit, Light, Markers, Note, Trap
from game.board.terrain import Area
from game.grid.cells import parse_cell
from game.rules.commands import EndTurn
from game.rules.gm.overrides import Overrule, SetDoor
from game.rules.gm.players_side import NameFigure
from game.rules.key.computer_gm import Camp, Explore, LeaveDungeon, Proceed, duty, is_dungeon
from game.rules.key.marching import March, marching_order
from game.rules.key.rulings import SetTrap
from game.rules.key.searching import Search
from game.rules.rule_sets import RULE_SETS
from tests.battles import ARCHER, cells, fight, reloaded
from tests.dungeons import HALLS, dungeon, explored, march, marching, play
from tests.rules.random_battles import random_battle
from tests.soak.chance.maps import random_terrain, random_zones
from tests.soak.chance.setups import in_groups

HALL = """
    # # # # # # # # # # # # # # # # # # # # # #
    # A B . . . . . . . . . # # # # # # # # # #
    # C . . . . . . . . . . + . . . . . . . a #
    # # # # # # # # # # # # # # # # # # # # # #
"""
DARK = Markers(light="dark")
both_rule_sets = pytest.mark.parametrize("rules", ["siege", "d20"])


def change(battle, letter, **changes):
    return play(battle, Overrule(replace(battle[letter], **changes)))


def surprised(battle):
    return [side.name for side in battle.state.sides if side.surprised]


def test_a_set_piece_is_no_dungeon():
    assert is_dungeon(dungeon().state) and not is_dungeon(fight("A . a", turn=None).state)


def test_the_tough_lead_in_file_and_the_fallen_are_carried():
    battle = change(explored(HALL, A=ARCHER, C={"ac": 18}), "B", hp=0)
    assert battle.spell(figure.id for figure in marching_order(battle.state)) == "CAB"
    march(battle, "K3")
    assert battle["C"].at == parse_cell("K3")
    assert (battle["A"].at.x, battle["B"].at.x) == (9, 8)
    march(battle, "B3")
    assert [battle[letter].at.x for letter in "CAB"] == [1, 2, 3]


def test_one_may_walk_alone():
    battle = play(explored(HALL), March((1,), parse_cell("H2")))
    assert tuple(battle[letter].at for letter in "ABC") == cells("B2 H2 B3")


def test_the_party_crosses_the_dark_towards_a_light_and_otherwise_feels_its_way():
    lamp = Markers("dark", (Light(parse_cell("K1"), 5),))
    assert str(march(explored("A . . . . . . . . . . # a", markers=lamp), "K1")["A"].at) == "K1"
    battle = explored("A . . . # a", markers=DARK)
    assert battle.refusal(marching(battle, "C1")).name == "no way"
    assert str(march(march(battle, "B1"), "C1")["A"].at) == "C1"


def test_unexplored_places_are_all_refused_alike():
    battle = explored()
    floor, orc, wall = (battle.refusal(marching(battle, at)) for at in ("H3", "M4", "N2"))
    assert floor == orc == wall
    assert battle.refusal(marching(battle, door=1)) == battle.refusal(marching(battle, door=9))


@both_rule_sets
def test_opening_a_door_starts_a_fight_and_victory_pays_and_returns_to_exploring(rules, tmp_path):
    battle = explored(rules=rules, a={"cr": "3"})
    assert battle.spell(view(battle.state, "heroes").figures) == "ABC"
    march(battle, door=0)
    assert battle.state.round and not surprised(battle)
    assert battle.spell(sorted(slot.figure for slot in battle.state.order)) == "ABCa"
    change(battle, "a", status="dead")
    state = battle.state
    assert (state.round, state.outcome, state.experience, state.gold) == (0, None, 300, 300)
    assert reloaded(battle, tmp_path).state == state


@pytest.mark.parametrize(("keen", "caught"), [("a", ["heroes"]), ("A", ["orcs"]), ("Aa", [])])
def test_the_side_that_cannot_see_is_surprised(keen, caught):
    eyes = {letter: {"traits": {"darkvision": "60"}} for letter in keen}
    battle = explored("A + . . . a", markers=DARK, **eyes)
    assert surprised(march(battle, door=0)) == caught and battle.state.round


def test_a_foe_that_was_heard_surprises_no_one():
    battle = explored(a={"hidden": True})
    march(battle, "E3")
    battle.roll(Search((0,), "listen", by_gm=False), 20)
    assert not surprised(march(battle, door=0)) and battle.state.round
    assert surprised(march(explored(a={"hidden": True}), door=0)) == ["heroes"]


def test_a_march_stops_at_a_trap_and_then_goes_round_it():
    pit = Trap(parse_cell("F3"), "pit", harm="1d1, prone", repeats=True)
    battle = explored(HALL, markers=Markers(traps=(pit,)), C={"ac": 18})
    march(battle, "K3")
    assert (battle["C"].at, battle["C"].hp, battle["C"].conditions) == (pit.cell, 19, frozenset())
    march(battle, "K3"), march(battle, "B3")
    assert [battle[letter].hp for letter in "ABC"] == [20, 20, 19]
    assert max(battle[letter].at.x for letter in "ABC") < 5


def test_no_one_follows_onto_a_known_trap():
    pit = Trap(parse_cell("D1"), "pit", harm="1d1", repeats=True)
    battle = play(
        explored("B A . . . . . # a", markers=Markers(traps=(pit,))), SetTrap(pit.cell, "reveal")
    )
    march(battle, "G1"), march(battle, "G1")
    assert battle["B"].hp == 20 and battle.log[-1] == "B finds no safe way to follow"


def test_a_locked_door_is_forced_at_a_cost():
    battle = march(
        explored(doors=[{"locked": True}], a={"conditions": frozenset({"blinded"})}), door=0
    )
    assert battle.log[-1] == "A finds the door locked" and not battle.state.open_doors
    march(battle, door=0, force=True)
    assert battle.state.minutes == 10 and battle.state.round and not surprised(battle)


def test_a_fight_ends_when_the_sides_lose_each_other():
    battle = play(march(explored(), door=0), SetDoor(0, False))
    while battle.state.round:
        assert battle.state.round < 5
        play(battle, EndTurn())
    assert battle["a"].is_standing and not battle.state.experience


@both_rule_sets
def test_the_dying_are_tended_and_runaways_come_back(rules):
    battle = march(explored(rules=rules), door=0)
    change(battle, "A", hp=-7), change(battle, "B", status="fled")
    assert battle["A"].status == "dying"
    change(battle, "a", status="dead")
    assert (battle["A"].status, battle["B"].status) == ("unconscious", "standing")


def test_rests_use_up_rations():
    battle = change(explored(HALL), "A", hp=2)
    assert play(battle, Camp("short"))["A"].hp == 12
    play(battle, Camp("night")), play(battle, Camp("hour")), play(battle, Camp("short"))
    assert battle.refusal(Camp("night")).name == "no rations"
    assert battle.refusal(Camp("full")).name == "too long"


def test_a_foe_nearby_is_found_out_by_trying_to_rest():
    battle = change(explored("A . . # . a"), "A", hp=2)
    play(battle, Camp("short"))
    assert (battle["A"].hp, battle.state.computer_gm.rations, battle.state.minutes) == (2, 3, 10)
    assert battle.refusal(Camp("short")).name == "foes near"


def test_a_cleared_dungeon_can_be_searched_before_it_is_left():
    battle = change(change(explored(), "a", status="dead"), "b", status="dead")
    assert battle.state.computer_gm.won == "cleared" and battle.state.outcome is None
    assert play(battle, LeaveDungeon()).state.outcome == Outcome("heroes", "cleared")


def test_it_is_not_cleared_while_stairs_lead_on():
    battle = explored("A . . # a", markers=Markers(exits=(Exit(parse_cell("B1"), "below"),)))
    assert change(battle, "a", status="dead").state.computer_gm.won is None
    assert play(battle, LeaveDungeon()).state.outcome == Outcome(None, "concession")


def test_an_objective_area_with_a_pin_is_the_goal():
    area, pin = Area("objective", "Shrine", cells("J3")), Note(parse_cell("J3"), "1")
    assert march(explored(HALL, areas=(area,)), "J3").state.computer_gm.won is None
    battle = change(
        explored(HALL, areas=(area,), markers=Markers(notes=(pin,))), "a", status="dead"
    )
    assert battle.state.computer_gm.won is None
    assert march(battle, "J3").state.computer_gm.won == "reached"


def test_an_objective_outlasts_the_fights_before_it_and_has_no_clock():
    hunt = Objective("slay-the-leader", 1, side="orcs")
    battle = march(explored(HALLS, objective=hunt, b={"leader": True}), door=0)
    while battle.state.round < 3:
        play(battle, EndTurn())
    change(battle, "a", status="dead"), march(battle, "G3"), march(battle, door=1)
    assert battle.state.computer_gm.won is None
    assert change(battle, "b", status="dead").state.computer_gm.won == "leader slain"


def test_a_party_that_falls_between_fights_has_lost():
    battle = change(explored("A . . # a"), "A", hp=-3)
    assert battle.state.outcome == Outcome(None, "victory")


@pytest.mark.random_play
@both_rule_sets
@pytest.mark.parametrize("seed", range(3))
def test_in_random_play_the_computer_gm_always_comes_to_rest(rules, seed):
    def taken_over(state):
        battle = Battle(RULE_SETS[rules], in_groups(rng, state))
        return play(battle, Explore()).state

    rng = random.Random(f"explore {seed}")
    space, terrain = ("zones", random_zones) if seed % 3 == 2 else ("grid", random_terrain)
    terrain = terrain(rng, "square")
    battle, _ = random_battle(rng, rules, terrain, space, [*terrain.grid.cells()], taken_over)
    for state in battle.states:
        settling = Battle(battle.rules, state)
        while duty(settling.state):
            settling.play(Proceed())
            assert settling.cursor < 12


def test_disguises_are_numbered_together_survive_a_save_and_yield_to_a_gm(tmp_path):
    battle = explored(a={"seen_as": "Monk"}, b={"seen_as": "Monk"})
    assert [battle[each].name for each in "ab"] == ["Monk", "Monk 2"]
    assert reloaded(battle, tmp_path).state == battle.state
    play(battle, NameFigure(battle["b"].id, None, alone=True))
    assert (battle["b"].name, battle.state.identified) == ("b", {"b"})
