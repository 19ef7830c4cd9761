import pytest
from msgspec.structs import replace

from game.battle.model.events import Attacked
from game.battle.model.questions import Chosen
from game.battle.model.state import Ruling
from game.grid.grid import Grid
from game.rules.commands import EndTurn, Move
from tests.battles import ARCHER, BOW, PIKE, SWORD, cells, fight, on_squares_and_hexes
from tests.boards import line

# On squares b is beside C1, D1 and E1, and on hexes beside D1 and E1.
ROAD = """
A . . . . . .
 . . . b . . .
. . . . . . Z
"""
PAST = "B1 C1 D1 E1 F1"


@pytest.mark.parametrize(("layout", "path"), [("square", "B1 C1"), ("pointy-odd", "B1 C1 D1")])
def test_coming_up_to_an_enemy_and_stopping_is_safe(layout, path):
    battle = fight(ROAD, layout)
    assert battle.walk(path) == ""
    assert battle.engaged_with("A") == "b"


@pytest.mark.parametrize(
    ("layout", "path", "struck_at"),
    [("square", "B1 C1 D1", "C1"), ("pointy-odd", "B1 C1 D1 E1", "D1")],
)
def test_any_further_step_gives_a_fly_by_even_to_a_cell_still_beside(layout, path, struck_at):
    battle = fight(ROAD, layout)
    assert [str(free.at) for free in battle.preview(path).free_attacks] == [struck_at]
    assert battle.walk(path) == "b"


@on_squares_and_hexes
def test_an_enemy_gets_one_fly_by_a_turn_however_the_move_is_split(layout):
    battle = fight(ROAD, layout)
    assert "".join(battle.walk(cell) for cell in ["B1", "C1", "D1", "E1", "D1", "E1"]) == "b"


@on_squares_and_hexes
def test_surviving_the_blow_lets_the_move_finish(layout):
    battle = fight(ROAD, layout)
    battle.roll(Move(cells(PAST)), 15, 8)
    assert (str(battle["A"].at), battle["A"].hp) == ("F1", 12)


@pytest.mark.parametrize(("layout", "struck_at"), [("square", "C1"), ("pointy-odd", "D1")])
def test_a_mover_that_falls_lies_where_it_was_struck_and_its_turn_ends(layout, struck_at):
    battle = fight(ROAD, layout, A={"hp": 8})
    battle.roll(Move(cells(PAST)), 15, 8)
    assert (str(battle["A"].at), battle["A"].status) == (struck_at, "unconscious")
    assert battle.acting == "Z"


def test_a_mover_felled_by_the_first_fly_by_takes_no_second():
    battle = fight("..b.Z\nA....\n..c..", A={"hp": 1})
    events = battle.roll(Move(cells("B2 C2")), 15, 1)
    assert sum(isinstance(event, Attacked) for event in events) == 1


@on_squares_and_hexes
def test_fly_bys_have_no_limit_a_round_and_leave_the_enemys_own_attack(layout):
    battle = fight("BA......\n....c...", layout)
    assert battle.walk("C1 D1 E1 F1 G1 H1") == "c"
    battle.roll(EndTurn())
    assert battle.walk("B1 C1 D1 E1 F1") == "c"
    battle.roll(EndTurn())
    assert battle.strike("B", 15, 3).damage == 3


@on_squares_and_hexes
@pytest.mark.parametrize(
    "enemy",
    [
        ARCHER,
        {"attacks": ()},
        {"status": "unconscious"},
        {"conditions": frozenset({"stunned"})},
        {"conditions": frozenset({"defenceless"})},
        {"side": "heroes"},
    ],
)
def test_only_an_able_enemy_gets_a_fly_by(layout, enemy):
    assert fight(ROAD, layout, b=enemy).walk(PAST) == ""


def test_an_enemy_behind_a_thin_wall_gets_none():
    wall = line(Grid("square", 7, 3), "wall", (0, 1), (7, 1))
    assert fight(ROAD, barriers=[wall]).walk(PAST) == ""


@on_squares_and_hexes
def test_turning_back_from_a_pike_gives_it_a_fly_by_at_10_ft(layout):
    battle = fight("A...b", layout, b={"attacks": (SWORD, PIKE)})
    (free,) = battle.preview("B1 C1 B1").free_attacks
    assert (str(free.at), free.plan.attack) == ("C1", PIKE)
    assert battle.walk("B1 C1") == ""
    assert battle.walk("B1") == "b"


@on_squares_and_hexes
def test_the_enemy_picks_a_melee_attack_or_lets_it_go_for_the_turn(layout):
    battle = fight(ROAD, layout, b={"attacks": (BOW, SWORD, PIKE)})
    battle.walk("B1")
    battle.start(Move(cells("C1 D1 E1")))
    assert (battle.question.side, battle.question.options[-2:]) == ("orcs", ("pike", "waive it"))
    assert "bow" not in battle.question.options
    battle.answer(Chosen(len(battle.question.options) - 1))
    assert (str(battle["A"].at), battle["A"].hp) == ("E1", 20)
    assert battle.walk("F1") == ""


def test_the_second_choice_of_attack_is_the_one_rolled():
    axe = replace(SWORD, name="axe", bonus=9)
    battle = fight(ROAD, b={"attacks": (SWORD, axe)})
    battle.roll(Move(cells(PAST)), Chosen(1), 5, 2)
    assert battle["A"].hp == 18


@on_squares_and_hexes
def test_the_gm_may_waive_a_fly_by_beforehand(layout):
    battle = fight(ROAD, layout)
    battle.states[0] = replace(battle.state, ruling=Ruling(waived=frozenset({battle["b"].id})))
    assert battle.walk(PAST) == ""
