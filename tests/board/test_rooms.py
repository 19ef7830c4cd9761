import pytest
from msgspec.structs import replace

from game.board.markers import Markers, Note
from game.board.rooms import is_outdoors, note_at, room_at
from game.board.terrain import Barrier, Ground, Terrain
from game.grid.cells import Cell
from game.grid.grid import Grid


def drawn(*rows: str) -> Terrain:
    kinds = {"#": Ground.WALL, "~": Ground.IMPASSABLE}
    ground = bytes(kinds.get(sign, Ground.FLOOR) for row in rows for sign in row)
    return Terrain(Grid("square", len(rows[0]), len(rows)), ground)


def test_narrow_ways_part_chambers_and_pillars_and_pits_do_not():
    rows = (
        "###################",
        "#aaaaaaa#####bbbb##",
        "#aaaaaaa#####bbbbbb",
        "#aa#a~aacccccbbbb##",
        "#aaaaaaa#####bbbb##",
        "#aaaaaaa###########",
        "###################",
    )
    terrain = drawn(*rows)
    for signs in ("a~", "b", "c"):
        cells = {c for c in terrain.grid.cells() if rows[c.y][c.x] in signs}
        assert {room_at(terrain, cell) for cell in cells} == {frozenset(cells)}
    assert room_at(terrain, Cell(0, 0)) == {Cell(0, 0)}
    assert not room_at(terrain, Cell(-1, 0))


@pytest.mark.parametrize("kind", ["wall", "door", "window"])
def test_a_line_bounds_a_room_even_if_it_is_open(kind):
    line = Barrier(kind, ((1024, 0), (1024, 1024)), open=True)
    terrain = replace(Terrain.open_floor(Grid("square", 8, 4)), barriers=(line,))
    assert room_at(terrain, Cell(0, 0)) == {c for c in terrain.grid.cells() if c.x < 4}
    pinned = replace(terrain, markers=Markers(notes=(pin := Note(Cell(1, 1), "1"),)))
    assert (note_at(pinned, Cell(3, 3)), note_at(pinned, Cell(4, 1))) == (pin, None)


@pytest.mark.parametrize("layout", ["square", "pointy-odd"])
def test_outdoors_a_room_is_what_lies_within_thirty_feet(layout):
    field, middle = Terrain.open_floor(Grid(layout, 24, 18)), Cell(12, 9)
    near = {c for c in field.grid.cells() if field.grid.steps_between(c, middle) <= 6}
    assert room_at(field, middle) == near
    assert is_outdoors(field, middle)


def test_a_great_hall_is_one_room():
    hall = drawn("#" * 24, *["#" + "." * 22 + "#"] * 18, "#" * 24)
    assert len(room_at(hall, Cell(1, 1))) == 22 * 18
    assert not is_outdoors(hall, Cell(5, 5))
