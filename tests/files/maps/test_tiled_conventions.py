from dataclasses import replace

import pytest

from game.board.board import board_for
from game.board.terrain import Barrier, Ground
from game.files.errors import FileError
from game.files.maps.game_map import MOST, UNMARKED_WALLS
from game.files.maps.open_map import open_map
from game.files.maps.tiled.tile_data import FLIPPED_DOWN
from game.files.maps.write_tiled import write_tiled
from game.files.opening import open_scenario
from game.grid.cells import Cell
from tests.tiled_maps import hexes, layer, objects, plain, properties, tag, thing, tmx

GROUND = layer("1,1,1,1,1 1,1,1,1,1 1,1,1,1,1", name="Ground")
COLUMN = "0,0,2,0,0 0,0,2,0,0 0,0,2,0,0"
LETTERS = {Ground.FLOOR: ".", Ground.WALL: "#", Ground.IMPASSABLE: "~", Ground.COVER_HALF: "c"}


def shapes(*things):
    return tag("objectgroup", "".join(things))


WHOLE = shapes(thing(x=0, y=0, width=16, height=16))


@pytest.fixture
def read(tmp_path):
    """Opens a map of 16-pixel cells. `tile` is what gid 2 holds, and gid 1 does not collide."""

    def opened(*parts, tile="", size=(5, 3), art=16, **attributes):
        (tmp_path / "big.png").write_bytes(plain((2 * art, art)))
        tiles = tag("tile", properties(collides="false"), id=0) + tag("tile", tile, id=1)
        tileset = tag(
            "tileset",
            '<image source="big.png"/>' + tiles,
            firstgid=1,
            tilewidth=art,
            tileheight=art,
        )
        return open_map(
            tmx(tmp_path, *parts, size=size, tile=(16, 16), tileset=tileset, **attributes)
        )

    return opened


def middle_row(game_map):
    return "".join(LETTERS[game_map.terrain.ground_at(Cell(x, 1))] for x in range(5))


@pytest.mark.parametrize(
    ("tile", "name", "row"),
    [
        (properties(collides="true"), "Things", "..#.."),
        (properties(isSolid="1"), "Things", "..#.."),
        (properties(block="true"), "Things", "..#.."),
        (properties(type="wall"), "Things", "..#.."),
        (properties(type="wall torch"), "Things", "....."),
        (properties(walkable="false"), "Things", "..~.."),
        (properties(collides="true"), "Water", "..~.."),
        (properties(collides="true"), "Cover", "..c.."),
        (properties(collides="true"), "Above Player", "....."),
        (properties(collides="false"), "Walls", "....."),
        (properties(solid="false") + WHOLE, "Obstacles", "....."),
        (WHOLE, "Things", "..#.."),
        (shapes(thing(x=0, y=8, width=16, height=8)), "Things", "..#.."),
        (shapes(thing(x=0, y=0, width=3, height=3)), "Things", "....."),
        (shapes(thing(x=0, y=0, width=16, height=16, type="trigger")), "Things", "....."),
        ("", "Obstacles", "..#.."),
        ("", "walls_blocking", "..#.."),
        ("", "CollisionLayer2", "..#.."),
        ("", "Wall decorations", "....."),
        ("", "No collision", "....."),
    ],
)
def test_tiles_are_walls_as_their_authors_mark_them(read, tile, name, row):
    game_map = read(GROUND, layer(COLUMN, name=name), tile=tile)
    assert (middle_row(game_map), game_map.warnings) == (row, ())
    assert board_for(game_map.terrain).sees(Cell(0, 1), Cell(4, 1)) == ("#" not in row)


def test_an_object_is_what_its_name_says_unless_it_is_a_label(read):
    things = (
        thing(name="wall", x=32, y=0, width=16, height=48),
        thing(name="Front door", x=0, y=15, width=16, height=2),
        thing(name="Trap door", x=0, y=32, width=16, height=16),
        thing("<point/>", name="North wall", x=72, y=24),
    )
    game_map = read(GROUND, objects(*things))
    assert middle_row(game_map) == "..#.."
    assert game_map.terrain.barriers == (Barrier("door", ((0, 256), (256, 256))),)


def test_a_thin_shape_is_a_wall_along_that_edge_as_the_tile_is_flipped(read):
    low = 2 | FLIPPED_DOWN
    rows = f"2,2,2,0,0 0,0,0,{low},{low} 0,0,0,0,0"
    terrain = read(layer(rows), tile=shapes(thing(x=0, y=0, width=16, height=3))).terrain
    assert not any(terrain.ground)
    ends = [(each.points[0], each.points[-1]) for each in terrain.barriers]
    assert ends == [((0, 0), (768, 0)), ((768, 512), (1280, 512))]


def test_a_large_tile_blocks_the_cells_under_its_shape(read):
    trunk = shapes(thing(x=18, y=18, width=12, height=12))
    tree = layer("0,0,0,0,0 0,0,0,0,0 0,2,0,0,0")
    terrain = read(tree, tile=trunk, art=48).terrain
    assert [cell for cell in terrain.grid.cells() if terrain.ground_at(cell)] == [Cell(2, 1)]
    placed = read(objects(thing(gid=2, x=16, y=48)), tile=trunk, art=48).terrain
    (barrier,) = placed.barriers
    assert (barrier.solid, min(barrier.points), max(barrier.points)) == (
        True,
        (544, 288),
        (736, 480),
    )


@pytest.mark.parametrize("layout", ["pointy-even", "flat-odd"])
def test_a_shape_on_a_hex_blocks_just_that_hex(read, layout):
    blob = shapes(thing("<ellipse/>", x=2, y=2, width=12, height=12))
    terrain = read(layer(COLUMN), tile=blob, **hexes(layout, 8)).terrain
    assert [cell.x for cell in terrain.grid.cells() if terrain.ground_at(cell)] == [2, 2, 2]


def test_guessed_walls_never_fill_a_map_or_get_it_refused(read, monkeypatch):
    assert not any(read(layer("2,2"), tile=WHOLE, size=(2, 1)).terrain.ground)
    monkeypatch.setitem(MOST, "walls, doors and windows", 2)
    game_map = read(objects(*[thing(gid=2, x=x, y=16) for x in (1, 20, 40)]), tile=WHOLE)
    assert game_map.terrain.barriers == ()
    assert "too many collision shapes" in game_map.warnings[0]


def test_an_objects_own_opacity_is_drawn_in_its_turn(read):
    things = [thing(gid=2, x=0, y=16, opacity=each) for each in (1, 0.5, 0.5, 0, 1)]
    art = read(objects(*things, opacity=0.5)).art
    assert [(len(each.stamps), each.opacity) for each in art.layers] == [
        (1, 0.5),
        (2, 0.25),
        (1, 0.5),
    ]


def test_edits_to_guessed_walls_are_saved_and_an_older_saves_marks_stay_all_there_is(read):
    game_map = read(GROUND, layer(COLUMN, name="Obstacles"))
    edited = game_map.terrain.with_ground({Cell(2, 0): Ground.FLOOR, Cell(0, 1): Ground.WALL})
    write_tiled(path := game_map.source, replace(game_map, terrain=edited))
    assert open_map(path).terrain == edited
    marks = 'name="battlemat marks" type="int" value="{}"'.format
    path.write_text(path.read_text().replace(marks(2), marks(1)))
    assert middle_row(open_map(path)) == "#...."


def test_a_scenario_with_a_figure_in_a_guessed_wall_opens_as_it_was_made(read, tmp_path):
    read(GROUND, layer(COLUMN, name="Obstacles"))

    def with_orc(at):
        text = f'map = "map.tmx"\n[[figure]]\nunit = "orc"\nside = "a"\nat = "{at}"'
        (tmp_path / "s.toml").write_text(text)
        return open_scenario(tmp_path / "s.toml")

    assert Ground.WALL in with_orc("A2").scenario.setup.terrain.ground
    stored = with_orc("C2")
    assert not any(stored.scenario.setup.terrain.ground)
    assert [figure.at for figure in stored.scenario.setup.figures.values()] == [Cell(2, 1)]
    assert "not taken for walls, since Orc stands in a wall at C2" in stored.map_warnings[0]
    with pytest.raises(FileError, match="off the map"):
        with_orc("Z9")


ROOM = "2222222 2000002 2000002 2000000 2222222"
SKETCHES = [
    ("Tile Layer 2", ROOM, True),
    ("Roads", ROOM, False),
    ("Tile Layer 2", "0002000 0002000 2222222 0002000 0002000", False),
    ("Tile Layer 2", "2020202 0200020 2000002 0200020 2020202", False),
]


@pytest.mark.parametrize(("name", "rows", "is_asked"), SKETCHES)
def test_only_a_map_that_looks_walled_is_asked_about(read, name, rows, is_asked):
    ground = layer(" ".join(["1,1,1,1,1,1,1"] * 5))
    upper = layer(" ".join(map(",".join, rows.split())), name=name)
    assert read(ground, upper, size=(7, 5)).warnings == (UNMARKED_WALLS,) * is_asked


def test_doors_with_no_walls_are_asked_about(read):
    assert read(GROUND, layer(COLUMN, name="Doors")).warnings == (UNMARKED_WALLS,)
