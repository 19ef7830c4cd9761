import pytest

from game.battle.model.events import DoorMoved, MovementSpent
from game.board.terrain import Cover
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.commands import Strike, UseDoor
from tests.battles import ARCHER, fight, on_every_layout
from tests.boards import door_tile, line


def hall(row, layout="square", **changes):
    wall = "#" * len(row)
    return fight(f"{wall}\n{row}\n{wall}", layout, **changes)


@on_every_layout
def test_a_closed_door_is_a_wall_and_opening_it_costs_5_ft(layout):
    battle = hall("A+...b", layout)
    assert battle.refusal("B2").name == "no footing"
    assert battle.roll(UseDoor(0)) == (MovementSpent(5), DoorMoved(0, True, 0))
    assert battle.rules.allowance(battle.state).full == 25
    battle.walk("B2 C2")
    battle.roll(UseDoor(0))
    assert (battle.state.open_doors, battle.state.turn.feet) == (frozenset(), 20)


@on_every_layout
def test_a_door_is_worked_from_beside_it_with_movement_to_spare(layout):
    assert hall("A.+.b", layout).refusal(UseDoor(0)).name == "not beside"
    battle = hall("A.+.b", layout, A={"speed": 5})
    battle.walk("B2")
    assert battle.refusal(UseDoor(0)).name == "too far"
    assert battle.refusal(UseDoor(7)).name == "no door"


def test_a_door_is_part_of_the_half_move():
    battle = hall("A+...b", A=ARCHER)
    assert battle.refusal(Strike(1)).name == "no sight"
    battle.roll(UseDoor(0))
    battle.strike("b", 2)
    assert battle.refusal(UseDoor(0)).name == "moved already"


def test_an_archer_may_shoot_and_then_shut_the_door():
    battle = hall("A/...b", A=ARCHER)
    battle.strike("b", 2)
    battle.roll(UseDoor(0))
    assert battle.aim("b").name == "no sight"


@on_every_layout
def test_a_locked_door_stays_shut(layout):
    door = door_tile(Grid(layout, 4, 3), Cell(1, 1), locked=True)
    assert hall("A..b", layout, barriers=[door]).refusal(UseDoor(0)).name == "locked"


@on_every_layout
@pytest.mark.parametrize("status", ["standing", "unconscious", "dying"])
def test_a_door_cannot_close_on_the_living(layout, status):
    battle = hall("A/B.c", layout, B={"at": Cell(1, 1), "status": status})
    assert battle.refusal(UseDoor(0)).reason == "B is in the doorway."


def test_a_door_closes_on_the_dead():
    battle = hall("A/B.c", B={"at": Cell(1, 1), "status": "dead"})
    battle.roll(UseDoor(0))
    assert not battle.state.open_doors


def test_a_thin_door_parts_neighbours_until_it_opens():
    door = line(Grid("square", 2, 3), "door", (1, 1), (1, 2))
    battle = hall("Ab", barriers=[door])
    assert battle.engaged_with("A") == ""
    assert battle.dare(UseDoor(0)) == ""
    assert (battle.engaged_with("A"), battle.aim("b").cover) == ("b", Cover.NONE)
