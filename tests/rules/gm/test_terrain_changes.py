import pytest

from game.battle.model.events import TerrainChanged
from game.board.terrain import Ground
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.commands import UseDoor
from game.rules.gm.changes import ChangeTerrain
from tests.battles import ARCHER, fight, on_squares_and_hexes
from tests.boards import door_tile


def paint(x, ground):
    return ChangeTerrain(TerrainChanged(((Cell(x, 0), ground),)))


@on_squares_and_hexes
def test_a_new_wall_blocks_sight_until_it_is_undone(layout):
    battle = fight("A...b", layout, A=ARCHER)
    battle.roll(paint(2, Ground.WALL))
    assert battle.aim("b").name == "no sight"
    battle.undo()
    assert battle.aim("b").ac == 14
    battle.redo()
    assert battle.refusal("B1 C1").name == "no footing"


@on_squares_and_hexes
def test_undo_shuts_a_door_again(layout):
    battle = fight("A+..b", layout, A=ARCHER)
    battle.roll(UseDoor(0))
    assert battle.aim("b").ac == 14
    battle.undo()
    assert (battle.aim("b").name, battle.state.turn.feet) == ("no sight", 0)


@on_squares_and_hexes
def test_new_barriers_bring_their_doors_as_they_stand(layout):
    battle, grid = fight("A/..b", layout), Grid(layout, 5, 1)
    doors = door_tile(grid, Cell(1, 0)), door_tile(grid, Cell(2, 0), open=True)
    battle.roll(ChangeTerrain(TerrainChanged(barriers=doors)))
    assert battle.state.open_doors == {1}
    battle.undo()
    assert battle.state.open_doors == {0}


@pytest.mark.parametrize("status", ["standing", "unconscious"])
def test_the_living_are_never_walled_in(status):
    battle = fight("AB.c", B={"status": status})
    assert battle.refusal(paint(1, Ground.WALL)).name == "walled in"


def test_ground_changes_before_initiative_but_only_on_the_map():
    battle = fight("A..b", turn=None)
    assert battle.refusal(paint(4, Ground.WALL)).name == "off the map"
    battle.roll(paint(1, Ground.DIFFICULT))
    assert battle.state.terrain.ground_at(Cell(1, 0)) == Ground.DIFFICULT
