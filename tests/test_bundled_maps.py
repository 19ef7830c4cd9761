import xml.etree.ElementTree as ET
from functools import cache

import pytest

from game.board.board import board_for
from game.board.terrain import Ground
from game.files.folders import bundled
from game.files.maps.open_map import open_map
from game.grid.cells import Cell
from scripts.art.__main__ import MAPS, write_layouts
from scripts.art.catalogue import SHEETS
from scripts.art.plan import Plan

LAYOUTS = {
    "tavern": "square",
    "ford": "pointy-odd",
    "dungeon": "square",
    "forest-road": "square",
    "ruins": "square",
    "cave": "flat-odd",
}
every_map = pytest.mark.parametrize("name", LAYOUTS)


@cache
def opened(name):
    return open_map(bundled("maps") / f"{name}.tmx")


def areas(name, kind):
    return {area.name: area.cells for area in opened(name).terrain.areas if area.kind == kind}


def reached(name, size="medium", usable=lambda door: True):
    """The cells that a figure can walk to from the first side's area."""
    terrain = opened(name).terrain
    doors = frozenset(index for index, door in terrain.doors().items() if usable(door))
    routes = board_for(terrain, doors).routes(
        areas(name, "deploy")["1"][0], size, odd=False, diagonals="5-10-5", blocked=(), limit=None
    )
    return set(routes.reached())


@every_map
def test_a_bundled_map_opens_without_warnings(name):
    assert opened(name).warnings == ()
    assert opened(name).terrain.grid.layout == LAYOUTS[name]


@every_map
def test_each_side_has_room_for_eight_and_there_is_one_objective(name):
    deploy = areas(name, "deploy")
    assert sorted(deploy) == ["1", "2"]
    assert min(len(cells) for cells in deploy.values()) >= 8
    assert set(deploy["1"]).isdisjoint(deploy["2"])
    assert len(areas(name, "objective")) == 1


@every_map
def test_every_cell_of_both_sides_and_the_objective_can_be_walked_to(name):
    wanted = [*areas(name, "deploy").values(), *areas(name, "objective").values()]
    assert set().union(*wanted) - reached(name) == set()


@every_map
def test_no_open_ground_is_cut_off(name):
    terrain = opened(name).terrain
    ground = {cell for cell in terrain.grid.cells() if terrain.ground_at(cell).is_passable}
    assert ground - reached(name) == set()


@every_map
def test_a_large_figure_can_reach_the_other_side(name):
    assert reached(name, "large") & set(areas(name, "deploy")["2"])


def test_the_vault_is_reached_only_by_the_locked_door_or_the_secret_one():
    vault = set(areas("dungeon", "objective")["The vault"])
    assert not vault & reached("dungeon", usable=lambda door: not (door.locked or door.secret))
    assert vault <= reached("dungeon", usable=lambda door: not door.locked)
    assert vault <= reached("dungeon", usable=lambda door: not door.secret)


def test_the_taverns_store_is_sealed_while_its_doors_are_shut():
    board = board_for(opened("tavern").terrain)
    store = set(areas("tavern", "zone")["Store"])
    assert {b for a in store for b in board.grid.cells() if board.sees(a, b)} == store


@pytest.mark.parametrize("fit", ["squares", "pointy", "flat"])
def test_painted_tiles_bring_their_terrain_with_them(fit, tmp_path):
    plan = Plan("painted", fit, (8, 2))
    plan.put("Ground", "deep-water", (0, 0), (1, 0), (2, 0), (3, 0), (4, 0))
    plan.put("Above", "bridge-n", (1, 0))
    plan.put("Above", "moss", (4, 0))
    plan.furnish("Above", {"oak": [(5, 0)], "scree": [(6, 0)], "crates": [(7, 0)]})
    plan.drop("Loose", "oak", plan.centre((0, 1)))
    plan.write(tmp_path)
    path = tmp_path / "painted.tmx"
    text = path.read_text("utf-8").replace("../assets", bundled("assets").as_posix())
    path.write_text(text, "utf-8")
    terrain = open_map(path).terrain
    assert [terrain.ground_at(Cell(x, 0)) for x in range(8)] == [
        Ground.IMPASSABLE_WATER,
        *[Ground.FLOOR] * 3,
        Ground.IMPASSABLE_WATER,
        Ground.WALL,
        Ground.DIFFICULT_HARD,
        Ground.COVER_THREE_QUARTERS,
    ]
    assert terrain.ground_at(Cell(0, 1)) == Ground.FLOOR
    assert terrain.barriers == ()


def test_the_shipped_maps_and_tilesets_are_what_the_script_writes(tmp_path):
    write_layouts(tmp_path)
    written = [path.relative_to(tmp_path) for path in tmp_path.rglob("*.*")]
    assert len(written) == len(MAPS) + sum(len(sheet.fits) for sheet in SHEETS) + 1
    root = bundled("maps").parent
    assert [p for p in written if (root / p).read_bytes() != (tmp_path / p).read_bytes()] == []


def test_every_tileset_gives_the_true_size_of_its_picture():
    tilesets = sorted((bundled("assets") / "tiles").glob("*.tsx"))
    assert tilesets
    for path in tilesets:
        image = ET.parse(path).find("image")
        header = (path.parent / image.get("source")).read_bytes()[16:24]
        size = int.from_bytes(header[:4]), int.from_bytes(header[4:])
        assert size == (int(image.get("width")), int(image.get("height"))), path.name
