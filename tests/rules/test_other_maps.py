"""Several maps in one game."""

import pytest
from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model.fog import FogRules
from game.battle.model.state import MapName
from game.board.markers import Exit, Markers
from game.grid.cells import Cell
from game.rules.commands import RollInitiative
from game.rules.gm.overrides import AddFigures, Newcomer, Overrule
from game.rules.setup.other_maps import GoToMap, made_ready
from game.rules.visibility.fog_of_war import SetFog
from tests.battles import fight, reloaded

DOWN = Exit(Cell(2, 0), "crypt")


def game(**changes):
    return fight("AB..#a", turn=None, **changes)


def going(battle, picture="C.....#b\n.......c", by=DOWN, exits=(), name="crypt", **changes):
    setup = fight(picture, turn=None, **changes).state
    terrain = replace(setup.terrain, markers=Markers(exits=exits))
    setup = replace(setup, terrain=terrain, map=MapName(name, name.title()))
    return GoToMap(name, made_ready(battle.state, setup), by)


def placeless(state, side):
    return [replace(f, at="") for f in state.figures.values() if f.side == side]


def test_the_party_travels_as_it_is_with_its_fallen_and_the_game_keeps_its_rules(tmp_path):
    battle = game(rules="d20")
    hurt = replace(battle["A"], hp=1, used=("sleep",), miniature=True, conditions={"blinded"})
    battle.play(Overrule(replace(hurt, conditions=frozenset(hurt.conditions))))
    battle.play(Overrule(replace(battle["B"], status="dead")))
    before = battle.state
    battle.play(going(battle))
    state = battle.state
    assert placeless(state, "heroes") == placeless(before, "heroes")
    assert (state.rules, state.seed, state.map.title) == ("d20", before.seed, "Crypt")
    assert [(f.id, f.name) for f in state.figures.values() if f.side == "orcs"] == [
        (3, "b"), (4, "c"),
    ]  # fmt: skip
    assert battle.log[-1] == "The party comes to Crypt"
    assert view(state, "orcs").elsewhere == ()
    assert reloaded(battle, tmp_path).states == battle.states
    assert not list(battle.mismatches())


def test_a_map_is_found_as_it_was_left_and_new_figures_get_unused_ids():
    battle = game()
    battle.play(SetFog(FogRules(sight=10)))
    battle.play(Overrule(replace(battle["a"], status="dead")))
    before = battle.state
    battle.play(going(battle))
    assert battle.state.fog.rules == before.fog.rules
    assert all(f.unseen for f in battle.state.figures.values() if f.side == "orcs")
    [up] = battle.state.terrain.markers.exits
    assert up == Exit(Cell(0, 0), "", arrive=DOWN.cell)
    battle.play(GoToMap("", by=up))
    state = battle.state
    assert (state.fog, state.figures[2]) == (before.fog, before.figures[2])
    assert {f.at for f in state.standing()} == {Cell(1, 0), Cell(3, 0)}
    battle.play(AddFigures("orcs", (Newcomer(state.figures[2].stats, Cell(0, 0)),)))
    assert list(battle.state.figures) == [0, 1, 2, 5]


def test_the_table_stays_dark_on_a_map_that_has_nothing_to_hide_it_behind():
    def fog_on(picture, rules):
        battle = game()
        battle.play(SetFog(rules))
        battle.play(going(battle, picture))
        return battle.state.fog

    assert fog_on("C......b", FogRules()).is_untouched
    assert fog_on("C.....#b", FogRules()).rules == FogRules()
    assert fog_on("C......b", FogRules(sight=10)).rules == FogRules(sight=10)


def test_of_two_stairs_back_the_party_comes_in_by_the_one_that_is_paired():
    battle = game()
    exits = Exit(Cell(0, 1), ""), Exit(Cell(5, 1), "", arrive=DOWN.cell)
    battle.play(going(battle, exits=exits))
    assert battle.state.terrain.markers.exits == exits
    assert all(f.at.x >= 4 for f in battle.state.standing() if f.side == "heroes")


def test_a_side_that_has_a_map_to_itself_is_not_taken_for_its_heroes():
    battle = game()
    setup = fight("ab..", turn=None).state
    first = made_ready(battle.state, replace(setup, sides=setup.sides[1:]))
    assert [f.side for f in first.figures.values()] == ["orcs", "orcs"]


@pytest.mark.parametrize("why", ["fighting", "no room", "no map", "not new"])
def test_refusals(why):
    battle = game()
    command = {"no room": going(battle, "C#b"), "no map": GoToMap("crypt")}.get(why, going(battle))
    if why == "fighting":
        battle.play(RollInitiative())
    if why == "not new":
        battle.play(command)
        battle.play(GoToMap(""))
    assert battle.refusal(command).name == why


def test_a_flyer_that_cannot_fly_is_set_down_on_firm_ground():
    battle = fight("A.#a", turn=None, A={"fly": 60, "conditions": frozenset({"prone"})})
    battle.play(going(battle, "C___.#b"))
    assert str(battle["A"].at) == "E1"
