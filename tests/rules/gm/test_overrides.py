"""The GM overrules the referee."""

import operator
from functools import reduce

import pytest
from msgspec import defstruct, json
from msgspec.structs import replace

from game.battle.engine.resolution import Record
from game.battle.model import events as ev
from game.battle.model.fog import FogRules, Veil
from game.battle.model.questions import Waived
from game.battle.model.state import Ruling
from game.battle.model.stats import StatBlock
from game.board.terrain import Cover
from game.files.save_checks import checked_battle
from game.grid.cells import parse_cell
from game.rules.commands import EndTurn, Move, RollInitiative, Strike
from game.rules.gm import overrides as gm
from game.rules.gm.between_fights import StopFighting
from game.rules.rounds.reordering import GiveTurn, MoveInOrder
from game.rules.visibility.fog_of_war import SetFog
from tests.battles import ARCHER, HIDDEN, cells, fight, on_squares_and_hexes

ROOM = """
    A . B . + . a . b
    . . . . # . . . .
"""
WOLF = StatBlock("Wolf", 9, 13)


def change(battle, letter, at=None, **changes):
    figure = battle[letter]
    return gm.Overrule(replace(figure, at=parse_cell(at) if at else figure.at, **changes))


def wolves(side, *places, hidden=False, instead=False):
    newcomers = tuple(gm.Newcomer(WOLF, parse_cell(at), hidden) for at in places)
    return gm.AddFigures(side, newcomers, instead)


def turns(battle, count):
    names = []
    for _ in range(count):
        battle.play(EndTurn())
        names.append(battle.state.acting.name)
    return names


def on_show(battle):
    figures = battle.state.figures.values()
    return [f.name for f in figures if f.stats == WOLF and f.is_on_mat and not f.is_unknown]


def reloaded(battle):
    commands = reduce(operator.or_, battle.rules.commands)
    stored = defstruct("Stored", [("command", commands), ("events", tuple[ev.Event, ...])])
    records = json.decode(json.encode(battle.records), type=list[stored])
    again = [Record(record.command, (), record.events) for record in records]
    return checked_battle(battle.rules, battle.states[0], again)


OVERRIDES = {
    "GM: a is put at A2": lambda b: change(b, "a", "A2"),
    "GM: a goes from 20 to 13 hit points": lambda b: change(b, "a", hp=13),
    "GM: a is prone": lambda b: change(b, "a", conditions=frozenset({"prone"})),
    "GM: a joins heroes": lambda b: change(b, "a", side="heroes"),
    "GM: a is hidden": lambda b: change(b, "a", hidden=True),
    "GM: a is a miniature": lambda b: change(b, "a", miniature=True),
    "a is taken off the mat": lambda b: change(b, "a", status="removed"),
    "GM: B is put at B2": lambda b: gm.OverruleGroup((change(b, "B", "B2").figure,)),
    "GM adds to orcs: Wolf 1, Wolf 2": lambda b: wolves("orcs", "G2", "H2"),
    "GM: b now acts on count 19": lambda b: MoveInOrder(b["b"].id, b["B"].id),
    "GM: it is b's turn": lambda b: GiveTurn(b["b"].id),
    "GM: -2 on the next attack": lambda b: gm.SetRuling(Ruling(modifier=-2)),
    "GM: no free attack from a": lambda b: gm.SetRuling(Ruling(waived=frozenset({b["a"].id}))),
    "The GM opens a door": lambda b: gm.SetDoor(*b.state.terrain.doors(), True),
    "The fight is over: free mode": lambda b: StopFighting(),
}


@on_squares_and_hexes
@pytest.mark.parametrize("line", OVERRIDES)
def test_an_override_is_logged_saved_and_undone_in_one_step(layout, line):
    battle = fight(ROOM, layout)
    before = battle.state
    battle.play(OVERRIDES[line](battle))
    assert battle.log[0] == line
    assert reloaded(battle).state == battle.state != before
    battle.undo()
    assert battle.state == before


@on_squares_and_hexes
def test_no_one_is_put_in_a_wall_off_the_map_or_on_another(layout):
    battle = fight(ROOM, layout)
    refusals = [battle.refusal(change(battle, "a", at)).name for at in ("E2", "Z9", "A1")]
    assert refusals == ["no footing", "off the map", "occupied"]


@on_squares_and_hexes
def test_a_group_may_take_each_others_places_but_not_share_one(layout):
    battle = fight(ROOM, layout)
    a_to_c1 = change(battle, "A", "C1").figure
    assert battle.refusal(gm.OverruleGroup((a_to_c1, battle["B"]))).name == "occupied"
    both = (change(battle, "A", "B1").figure, change(battle, "B", "B1").figure)
    assert battle.refusal(gm.OverruleGroup(both)).name == "occupied"
    battle.play(gm.OverruleGroup((a_to_c1, change(battle, "B", "A1").figure)))
    assert (str(battle["A"].at), str(battle["B"].at)) == ("C1", "A1")


@pytest.mark.parametrize(("hp", "status"), [(0, "unconscious"), (-7, "dying"), (-10, "dead")])
def test_hit_points_bring_their_status_and_healing_takes_it_away(hp, status):
    battle = fight(ROOM)
    battle.play(change(battle, "B", hp=hp))
    assert battle["B"].status == status
    battle.play(change(battle, "B", hp=1))
    assert battle["B"].is_standing


@on_squares_and_hexes
def test_one_healed_under_anothers_feet_crawls_clear_or_stays_down(layout):
    for picture, status, at in (
        ("A B . # a", "standing", "A1"),
        ("A B b # a", "unconscious", "B1"),
    ):
        battle = fight(picture, layout, B={"hp": 0, "status": "unconscious"})
        battle.play(change(battle, "A", "B1"))
        if status == "unconscious":
            battle.play(change(battle, "a", "A1"))
        battle.play(change(battle, "B", hp=5))
        assert (battle["B"].status, str(battle["B"].at)) == (status, at)


@on_squares_and_hexes
def test_removing_the_acting_figure_passes_the_turn_and_the_last_ends_the_fight(layout):
    battle = fight(ROOM, layout)
    battle.play(change(battle, "A", status="removed"))
    assert battle.acting == "B"
    battle.play(change(battle, "B", status="removed"))
    assert battle.state.outcome.winner == "orcs"


@on_squares_and_hexes
def test_a_figure_put_elsewhere_in_mid_turn_leaves_its_melee_and_keeps_the_ruling(layout):
    battle = fight(". A a . . . . . . . .", layout)
    battle.walk("A1")
    battle.play(gm.SetRuling(Ruling(modifier=2)))
    battle.play(change(battle, "A", "G1"))
    assert battle.walk("H1 I1 J1") == ""
    assert (battle.state.turn.feet, battle.state.ruling.modifier) == (20, 2)


@on_squares_and_hexes
def test_a_new_side_rolls_its_own_initiative_and_acts_from_the_next_round(layout):
    battle = fight(ROOM, layout)
    battle.roll(wolves("wolves", "G2"), 18)
    assert turns(battle, 8) == ["B", "a", "b", "A", "B", "a", "Wolf", "b"]


def test_newcomers_use_their_sides_roll():
    battle = fight(ROOM, turn=None)
    battle.roll(RollInitiative(), 15, 5)
    battle.roll(wolves("heroes", "A2"))
    assert turns(battle, 7) == ["B", "a", "b", "A", "B", "Wolf", "a"]


def test_a_party_can_take_the_place_of_a_side_and_its_names():
    battle = fight(ROOM, turn=None, A={"name": "Wolf"})
    battle.play(wolves("heroes", "A1", instead=True))
    assert [f.name for f in battle.state.standing()] == ["a", "b", "Wolf"]


def test_an_acting_figure_moved_later_waits_and_no_one_is_passed_over():
    battle = fight(ROOM)
    battle.play(MoveInOrder(battle["A"].id, None))
    assert [battle.acting, *turns(battle, 4)] == list("BabAB")


def test_an_acting_figure_that_has_moved_gets_no_second_turn_by_going_later():
    battle = fight(ROOM)
    battle.walk("B1")
    battle.play(MoveInOrder(battle["A"].id, None))
    assert [battle.acting, *turns(battle, 6)] == list("BabBabA")


def test_an_acting_figure_moved_earlier_gives_no_one_a_second_turn():
    battle = fight(ROOM, turn="a")
    battle.play(MoveInOrder(battle["a"].id, battle["A"].id))
    assert [battle.acting, *turns(battle, 4)] == list("abaAB")


def test_one_moved_just_ahead_of_a_turn_not_yet_begun_takes_it():
    battle = fight(ROOM)
    battle.play(MoveInOrder(battle["b"].id, battle["A"].id))
    assert [battle.acting, *turns(battle, 3)] == list("bABa")


@on_squares_and_hexes
def test_a_ruling_sets_cover_even_through_a_wall_and_lasts_one_attack(layout):
    battle = fight("A . # . a", layout, A=ARCHER)
    battle.play(gm.SetRuling(Ruling(Cover.HALF, 2)))
    assert (battle.aim("a").bonus, battle.aim("a").ac) == (5, 18)
    battle.strike("a", 1)
    assert battle.aim("a").name == "no sight"


@on_squares_and_hexes
def test_a_waived_free_attack_is_neither_previewed_nor_made(layout):
    battle = fight(". . . A a", layout)
    battle.play(gm.SetRuling(Ruling(waived=frozenset({battle["a"].id}))))
    assert battle.walk("C1 B1 A1") == ""
    assert "a lets a free attack go" in battle.log


def test_only_a_free_attack_can_be_waived_when_its_die_is_asked_for():
    battle = fight(". . . A a")
    battle.start(Strike(battle["a"].id))
    assert battle.question.objection(Waived()) == "This needs a roll of 1d20+3."
    battle.undo()
    battle.roll(Move(cells("C1 B1 A1")), Waived())
    assert battle.log == ["a lets a free attack go", "A moves 15 ft to A1"]
    assert not list(battle.mismatches())


@on_squares_and_hexes
def test_a_second_fight_keeps_wounds_places_and_fog_and_may_be_a_surprise(layout):
    battle = fight(ROOM, layout)
    battle.play(SetFog(FogRules()))
    battle.walk("B1")
    battle.play(change(battle, "A", hp=7))
    battle.play(gm.OverruleGroup(tuple(replace(battle[x], status="dead") for x in "ab")))
    won = battle.state
    assert Veil.EXPLORED in won.fog.veils
    battle.play(StopFighting())
    assert (battle.state.round, battle.state.figures, battle.state.fog) == (0, won.figures, won.fog)
    battle.play(wolves("wolves", "A2"))
    battle.play(gm.SetSurprise(("heroes",)))
    battle.roll(RollInitiative(), 20, 1)  # The dead roll no initiative.
    assert (battle.state.round, battle.state.acting.name) == (1, "Wolf")
    assert (battle["A"].hp, str(battle["A"].at)) == (7, "B1")


def test_numbers_on_show_have_no_gap_however_figures_arrive():
    battle = fight(ROOM, turn=None, b=HIDDEN)
    battle.play(wolves("orcs", "F2", "G2", hidden=True))
    battle.play(wolves("orcs", "H2"))
    assert on_show(battle) == ["Wolf"]
    battle.play(change(battle, "a", stats=WOLF))
    assert on_show(battle) == ["Wolf 2", "Wolf 1"]
    lowest = next(f for f in battle.state.figures.values() if f.name == "Wolf 3")
    battle.play(gm.Overrule(replace(lowest, stats=replace(WOLF, name="Warg"))))
    last = next(f for f in battle.state.figures.values() if f.name == "Wolf 4")
    battle.play(gm.Overrule(replace(last, hidden=False)))
    assert sorted(on_show(battle)) == ["Wolf 1", "Wolf 2", "Wolf 3"]


def test_lifting_the_fog_leaves_no_gap_for_one_still_hidden():
    battle = fight(ROOM, turn=None)
    battle.play(SetFog(FogRules()))
    battle.play(wolves("orcs", "G2", hidden=True))
    battle.play(wolves("orcs", "H2"))
    assert on_show(battle) == []
    battle.play(SetFog(None))
    assert on_show(battle) == ["Wolf"]
