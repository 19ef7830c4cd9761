"""Light and darkness in the rules, the fog and each side's view."""

import pytest
from msgspec.structs import replace

from game.ai.computer_view import view_for
from game.ai.players import LEVELS, next_command
from game.battle.engine.apply import apply
from game.battle.engine.view import view
from game.battle.model import events as ev
from game.battle.model.fog import FogRules
from game.board.markers import Light, Markers
from game.board.terrain import Area
from game.cli.referee import answer
from game.grid.cells import Cell
from game.rules.combat.flames import HandleFlame, burning_down
from game.rules.commands import EndTurn, Move, Strike
from game.rules.gm.changes import ChangeTerrain
from game.rules.visibility.fog_of_war import SetFog, in_sight
from game.rules.visibility.light import levels_of
from tests.battles import ARCHER, BOW, SWORD, cells, fight, on_every_layout, reloaded
from tests.raised import FLYER, uneven
from tests.zone_battles import zone_fight

DARKVISION = {"traits": {"darkvision": "60 ft"}}
under_both = pytest.mark.parametrize("rules", ["siege", "d20"])


def row(gap, more=0):
    """A and a, so many cells apart."""
    return " ".join(["A", *"." * (gap - 1), "a", *"." * more])


def night(picture, layout="square", *, light="dark", lights=(), areas=None, **changes):
    battle = fight(picture, layout, **changes)
    markers = Markers(light, tuple(lights))
    battle.play(ChangeTerrain(ev.TerrainChanged(markers=markers, areas=areas)))
    return battle


def torch(battle, letter="A", deed="torch"):
    battle.play(HandleFlame(battle[letter].id, deed, by_gm=True))


def levels(battle, multiple=1):
    return "".join(map(str, levels_of(battle.state, multiple)[0]))


@on_every_layout
def test_a_light_is_bright_to_its_radius_and_dim_to_twice_that(layout):
    battle = night(row(9), layout, lights=[Light(Cell(0, 0), 10)])
    assert levels(battle) == "2221100000"
    assert levels(battle, multiple=2) == "2222211110"


def test_a_wall_stops_light_and_an_area_has_its_own():
    dim = Area("dim", "", cells("F1"))
    battle = night("A . # . . a", lights=[Light(Cell(0, 0))], areas=(dim,))
    assert levels(battle) == "220001"


def test_dim_light_is_a_quarter_cover_under_siege_that_adds_to_no_other():
    plan = night(row(6), light="dim", A=ARCHER).aim("a")
    assert [(m.rule, m.value) for m in plan.modifiers] == [("dim light", 2)]
    assert plan.chance("cover") == 0
    ruled = night(row(2), light="dim", A=ARCHER | DARKVISION).aim("a")
    assert not ruled.modifiers


def test_dim_light_and_the_dark_are_miss_chances_under_d20():
    chances = [
        night(row(1), light=each, rules="d20").aim("a").miss_chance for each in ("dim", "dark")
    ]
    assert chances == [20, 50]


def test_a_blow_in_the_dark_is_at_minus_ten_under_siege():
    assert [(m.rule, m.value) for m in night(row(1)).aim("a").modifiers] == [
        ("target in the dark", -10)
    ]


def test_one_who_cannot_see_its_attacker_is_easier_to_hit_under_d20():
    plan = night(row(6), rules="d20", A=ARCHER | DARKVISION).aim("a")
    assert ("attacker unseen", 2) in [(m.rule, m.value) for m in plan.modifiers]


@under_both
def test_no_free_attack_is_made_on_one_who_is_unseen(rules):
    hall = "A . . . . .\n. . a . . ."
    assert night(hall, rules=rules).walk("B1") == ""
    for senses, strikes in (({}, ""), (DARKVISION, "a")):
        battle = night(hall, rules=rules, A=DARKVISION, a=senses)
        assert bool(battle.rules.threats(battle.known)) == bool(strikes)
        assert battle.walk("B1 C1 D1 E1") == strikes


@under_both
@pytest.mark.parametrize(("gap", "is_seen"), [(12, True), (13, False)])
def test_the_rules_the_view_the_fog_and_ask_agree_on_darkvision(rules, gap, is_seen):
    battle = night(row(gap), rules=rules, A=ARCHER | DARKVISION | {"name": "Seer"})
    battle.play(SetFog(FogRules(sight=15)))
    assert (battle.rules.check(battle.state, Strike(1)) is None) == is_seen
    assert (1 in battle.known.figures) == is_seen
    assert in_sight(battle.state)[0, gap] == is_seen
    assert answer(battle.state, ["sight", "Seer", "a"])["visible"] == is_seen
    assert 0 not in view(battle.state, "orcs").figures


def test_the_fog_shows_a_lit_hall_across_the_dark():
    battle = night(row(12), lights=[Light(Cell(12, 0), 5)])
    battle.play(SetFog(FogRules()))
    assert "".join(str(int(each)) for each in in_sight(battle.state)[0]) == "1000000000111"


@under_both
def test_a_move_stops_at_one_who_was_not_known(rules):
    battle = night(row(3, 2), rules=rules)
    assert battle.refusal(Strike(1)).name == "no figure"
    battle.play(Move(cells("B1 C1 D1 E1")))
    assert (battle["A"].at, battle["a"].lost_to) == (Cell(2, 0), frozenset())


@under_both
def test_a_torch_takes_an_action_to_light_and_burns_where_it_is_dropped(rules, tmp_path):
    battle = night(row(10), rules=rules)
    battle.play(HandleFlame(0, "torch"))
    assert levels(battle) == "22222111100"
    battle.play(HandleFlame(0, "drop"))
    assert battle.refusal(HandleFlame(0, "lantern"))
    assert battle.refusal(HandleFlame(1, "torch")).name == "not its turn"
    battle.play(Move(cells("B1")))
    assert levels(battle) == "22222111100"
    assert reloaded(battle, tmp_path).state == battle.state
    battle.play(HandleFlame(0, "pick up"))
    assert (levels(battle), battle.state.dropped) == ("22222211110", ())
    battle.play(HandleFlame(0, "put out"))
    assert [line for line in battle.log if "B1" not in line] == [
        "The GM makes the map dark",
        *(f"A {deed} a torch" for deed in ("lights", "drops", "picks up", "puts out")),
    ]


@pytest.mark.parametrize(("minutes", "left"), [(59, 3), (60, 1), (359, 1), (360, 0)])
def test_a_torch_lasts_an_hour_and_a_lantern_six(minutes, left):
    battle = night("A B a")
    for letter, deed in (("A", "torch"), ("A", "drop"), ("A", "torch"), ("B", "lantern")):
        torch(battle, letter, deed)
    state = replace(battle.state, minutes=minutes)
    burning = burning_down(state)
    try:
        event = next(burning)
        while True:
            event = burning.send(state := apply(state, event))
    except StopIteration:
        assert len(state.dropped) + sum(bool(f.flame) for f in state.figures.values()) == left


def test_everyone_is_found_when_the_map_is_made_bright():
    battle = night(row(5))
    assert battle["a"].lost_to == {"heroes"}
    battle.play(ChangeTerrain(ev.TerrainChanged(markers=Markers())))
    assert len(battle.known.figures) == 2


CAVES = """
    A . . . . . . . # . . . . . . . . .
    . . . . . . . . # . . . . . . . . .
    . . . . . . . . # . . . . . . . . .
    . . . . . . . . . . . . . # # # # .
    . . . . . . . . # . . . . # a . . .
"""
BEAST = {"cr": "1", "abilities": {"int": 2}}


def play(battle, level, sides, until):
    while not until() and battle.state.round < 40:
        is_computer = battle.state.acting.side in sides
        battle.play(
            next_command(battle, LEVELS[level](view_for(battle))) if is_computer else EndTurn()
        )


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("senses", [{}, DARKVISION, BEAST], ids=["torch", "darkvision", "beast"])
def test_the_computer_finds_one_who_keeps_still_in_the_dark(level, senses):
    battle = night(CAVES, a=senses)

    def has_struck():
        return any(isinstance(each, ev.Attacked) for each in battle.records[-1].events)

    play(battle, level, ["orcs"], has_struck)
    assert has_struck()
    assert bool(battle["a"].flame) == (not senses)


@pytest.mark.parametrize("level", LEVELS)
def test_the_computer_does_the_same_wherever_the_unseen_stand(level):
    def advice(picture):
        battle = night(picture, turn="a", a=DARKVISION | {"attacks": (SWORD, BOW)})
        return LEVELS[level](view_for(battle)._replace(past=battle.states[1:]))

    elsewhere = CAVES.replace("A", ".").replace(
        ". . . . . . . . # . . . . # a", ". . A . . . . . # . . . . # a"
    )
    assert advice(CAVES) == advice(elsewhere)
    assert advice(CAVES).commands


def test_by_zones_a_move_onto_an_unseen_enemy_ends_beside_it_and_finds_it():
    battle = zone_fight({"Road": "A", "Yard": "a"})
    battle.play(ChangeTerrain(ev.TerrainChanged(markers=Markers("dark"))))
    assert battle["a"].lost_to
    battle.roll(Move((battle["a"].at,)))
    assert battle.zone("A") == "Yard" and battle["A"].at != battle["a"].at
    assert not battle["a"].lost_to


@under_both
def test_one_who_is_run_into_from_out_of_reach_is_known_for_the_rest_of_the_turn(rules):
    battle = uneven("A a .", rules=rules, up={15: "B1"}, A=FLYER)
    battle.play(ChangeTerrain(ev.TerrainChanged(markers=Markers("dark"))))
    assert battle["a"].id not in battle.known.figures
    battle.roll(Move(cells("B1")))
    assert str(battle["A"].at) == "A1" and battle["a"].id in battle.known.figures
    assert battle.log[-1] == "A runs into someone in the dark"
    battle.roll(EndTurn())
    assert battle["a"].lost_to == {"heroes"}
