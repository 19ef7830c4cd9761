"""Powers that stay on the ground."""

import pytest
from msgspec.structs import replace

from game.battle.model.questions import Verdict
from game.board.templates import Template
from game.grid.cells import parse_cell
from game.rules.combat.hazards import ClearHazard
from game.rules.combat.power_odds import prospects
from game.rules.combat.powers import Improvise
from game.rules.commands import EndTurn, Move
from game.rules.gm.between_fights import StopFighting
from game.rules.spaces.registry import space_of
from tests.battles import BOW, cells, fight, on_every_layout, reloaded
from tests.rules.combat.test_powers import POWERS, at, having, turns

PASS, FAIL = Verdict(True), Verdict(False)
FIELD = """
    . . . . . . . . .
    . . . . . . . . .
    A . . . . . . . a
    . . . . . . . . .
    . . . . . . . . .
"""
under_both = pytest.mark.parametrize("rules", ["siege", "d20"])


def lay(battle, name, cell, *dice, feet=0):
    return battle.roll(Improvise(POWERS[name], Template("burst", feet, parse_cell(cell))), *dice)


def test_a_wall_lies_across_the_way_to_its_middle():
    battle = fight(FIELD, A=having("wall-of-fire"))
    battle.roll(at("E3"))
    assert battle.state.hazards[0].cells == set(cells("E1 E2 E3 E4 E5"))
    assert battle.log[-1] == "The ground is covered with flames for 7 rounds"


@under_both
def test_flames_burn_one_who_enters_once_a_round_as_the_preview_says(rules):
    battle = fight(FIELD, rules=rules)
    lay(battle, "wall-of-fire", "C3", feet=5)
    [peril] = battle.preview("B3 C3 D3").perils
    assert peril.at == parse_cell("B3")
    assert prospects(battle.rules, battle.state, peril.plan)[0].damage == pytest.approx(14)
    battle.roll(Move(cells("B3 C3 D3")), 2)
    assert battle["A"].hp == 11
    battle.roll(EndTurn())
    battle.roll(EndTurn(), 3)
    assert battle["A"].hp == 1
    assert not battle.preview("E3").perils


@under_both
@on_every_layout
def test_the_usual_path_goes_round_a_hazard(rules, layout):
    battle = fight(FIELD, layout, rules=rules)
    lay(battle, "wall-of-fire", "B3")
    assert parse_cell("B3") not in battle.rules.safest_paths(battle.known)[parse_cell("C3")]


@under_both
def test_a_web_is_difficult_and_stops_one_who_fails_to_save(rules):
    battle = fight(FIELD, rules=rules)
    lay(battle, "web", "C3")
    assert battle.preview("B3 C3 D3").feet == 20
    battle.roll(Move(cells("B3 C3 D3")), FAIL)
    assert (battle["A"].at, battle["A"].conditions) == (parse_cell("C3"), {"stuck"})
    battle.roll(ClearHazard(1))
    assert not battle.state.hazards and not battle["A"].conditions
    assert battle.refusal(ClearHazard(1)).name == "no hazard"


def test_fire_burns_the_web_that_it_touches_and_whoever_is_in_it():
    battle = fight(FIELD)
    lay(battle, "web", "H3", FAIL, feet=5)
    flask = Improvise(POWERS["wall-of-fire"], Template("burst", 0, parse_cell("I3")))
    [odds] = prospects(battle.rules, battle.state, battle.rules.plan_power(battle.state, flask))
    assert odds.damage == pytest.approx(14 + 5)
    battle.roll(flask, 2, 4)
    assert (battle["a"].hp, battle["a"].conditions) == (7, set())
    assert len(battle.state.hazards[0].cells) == 8


@under_both
@pytest.mark.parametrize(("save", "end"), [(PASS, "C3"), (FAIL, "B3")])
def test_grease_fells_one_who_fails_to_save(rules, save, end):
    battle = fight(FIELD, rules=rules)
    lay(battle, "grease", "B3")
    battle.roll(Move(cells("B3 C3")), save)
    assert battle["A"].at == parse_cell(end)
    assert ("prone" in battle["A"].conditions) != save.success


@under_both
def test_fog_hides_what_lies_beyond_it(rules):
    battle = fight(FIELD, rules=rules, A={"attacks": (BOW,)})
    lay(battle, "fog-cloud", "E1")
    assert battle.aim("a").target == battle["a"].id
    lay(battle, "fog-cloud", "E3")
    assert battle.aim("a").name == "no sight"
    assert list(space_of(battle.state).field_of_view(battle["A"], None)[2]) == [1] * 5 + [0] * 4


def test_it_lasts_its_rounds_through_saving_and_undoing_and_ends_with_the_fight(tmp_path):
    battle = fight(FIELD)
    brief = replace(POWERS["fog-cloud"], lasts=replace(POWERS["fog-cloud"].lasts, bonus=2))
    battle.roll(Improvise(brief, Template("burst", 5, parse_cell("E3"))))
    turns(battle, 3)
    assert reloaded(battle, tmp_path).state.hazards == battle.state.hazards != ()
    turns(battle, 1)
    assert not battle.state.hazards and "The ground is clear of fog" in battle.log
    battle.undo()
    assert battle.state.hazards
    battle.roll(StopFighting())
    assert not battle.state.hazards


def test_it_keeps_its_users_dc():
    battle = fight(FIELD, rules="d20", turn="a", a=having("web", level=8))
    battle.roll(at("D3"))
    battle.roll(EndTurn())
    assert battle.preview("B3").perils[0].plan.saves[0].difficulty == "DC 14"


@pytest.mark.parametrize(("height", "saves"), [(20, 1), (25, 0)])
def test_a_flyer_may_be_above_it(height, saves):
    battle = fight(FIELD, A={"fly": 40, "height": height})
    lay(battle, "web", "B3")
    assert len(battle.preview("B3").perils) == saves
