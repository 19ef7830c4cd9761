import json
import math
from itertools import pairwise

import pytest

from game.board.board import board_for
from game.board.markers import Light
from game.board.terrain import Barrier, Cover
from game.files.errors import FileError
from game.files.maps.open_map import open_map
from game.files.maps.write_tiled import write_tiled
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.tiled_maps import plain

CURRENT = {
    "name": "Hall", "width": 1200, "height": 800, "padding": 0.25,
    "background": {"src": "hall.png"},
    "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"},
}  # fmt: skip
OLD = {
    "name": "Hall", "width": 1200, "height": 800, "img": "hall.png",
    "grid": 100, "gridType": 1, "gridDistance": 5, "gridUnits": "ft",
}  # fmt: skip


def walls(*points, **kind):
    """Through these points of the picture, in squares of 100 pixels."""
    padded = [(300 + 100 * x, 200 + 100 * y) for x, y in points]
    return [{"c": [*a, *b]} | kind for a, b in pairwise(padded)]


def line(*points):
    return tuple((round(256 * x), round(256 * y)) for x, y in points)


@pytest.fixture
def scene(tmp_path):
    def opened(base=CURRENT, pictures=("hall.png",), at="fvtt-Scene-hall.json", **more):
        for name in (*pictures, at):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(plain((120, 80)))
        (tmp_path / at).write_text(json.dumps(base | more))
        return open_map(tmp_path / at)

    return opened


@pytest.mark.parametrize(
    ("base", "stops"), [(CURRENT, {"move": 20, "sight": 20}), (OLD, {"move": 1, "sense": 1})]
)
def test_a_scene_lies_over_its_picture_without_its_padding(scene, base, stops):
    lines = walls((6, 0), (6, 3), **stops) + walls((6, 4), (6, 8), **stops)
    hall = scene(base, walls=lines + walls((6, 3), (6, 4), door=1, ds=0, **stops))
    assert (hall.name, hall.terrain.grid, hall.warnings) == ("Hall", Grid("square", 12, 8), ())
    assert (hall.art.to_point((0, 0)), hall.art.to_point((120, 80))) == ((0, 0), (12, 8))
    assert hall.terrain.barriers == (
        Barrier("wall", line((6, 0), (6, 3))),
        Barrier("wall", line((6, 4), (6, 8))),
        Barrier("door", line((6, 3), (6, 4))),
    )


@pytest.mark.parametrize(
    ("base", "shift"),
    [
        (CURRENT, {"background": {"src": "hall.png", "offsetX": 30, "offsetY": -20}}),
        (OLD, {"shiftX": 30, "shiftY": -20}),
    ],
)
def test_a_shift_moves_the_picture_and_leaves_the_walls_on_the_grid(scene, base, shift):
    hall = scene(base, walls=walls((1, 1), (2, 1)), **shift)
    assert hall.art.to_point((0, 0)) == pytest.approx((-0.3, 0.2))
    assert hall.terrain.barriers[0].points == line((1, 1), (2, 1))


def test_padding_is_rounded_as_foundry_rounds_it(scene):
    # 0.25 * 2100 / 75 is 7, but times 1 / 75 it is a hair over.
    hall = scene(width=2100, height=2100, grid={"size": 75}, walls=[{"c": [675, 675, 750, 675]}])
    assert hall.terrain.barriers[0].points == line((1, 1), (2, 1))


@pytest.mark.parametrize(
    ("kind", "padding", "layout", "centre", "pixel"),
    [
        (2, 0, "pointy-even", (50, 144.3), (50, 144.3)),
        (3, 0, "pointy-odd", (50, 57.7), (50, 57.7)),
        (3, 0.25, "pointy-odd", (400, 317.5), (50, 57.7)),
        (4, 0, "flat-even", (144.3, 50), (144.3, 50)),
        (5, 0.25, "flat-odd", (404.1, 250), (57.7, 50)),
    ],
)
def test_hexes_lie_where_foundry_draws_them(scene, kind, padding, layout, centre, pixel):
    """`centre` is that of one of Foundry's hexes, and `pixel` the same on a full-size picture."""
    ends = [*centre, centre[0] + 100, centre[1]]
    hall = scene(grid={"type": kind, "size": 100}, padding=padding, walls=[{"c": ends}])
    grid = hall.terrain.grid
    start = grid.to_point(hall.terrain.barriers[0].points[0])
    assert grid.layout == layout
    assert start == pytest.approx(grid.centre(grid.cell_at(start)), abs=0.01)
    assert hall.art.to_pixel(start) == pytest.approx((pixel[0] / 10, pixel[1] / 10), abs=0.05)


def test_an_old_hex_is_measured_between_corners_and_is_the_same_once_migrated(scene):
    old = scene(OLD, gridType=4)
    # Foundry converts the size as it draws, and goes on storing the old one.
    new = scene(grid={"type": 4, "size": 100}, flags={"core": {"legacyHex": True}})
    assert old.art.scale == pytest.approx((8.66, 8.66), abs=0.01)
    assert (old.terrain.grid, old.art.origin) == (new.terrain.grid, pytest.approx(new.art.origin))


@pytest.mark.parametrize(
    ("grid", "columns", "warning"),
    [
        ({"distance": 10, "units": "ft"}, 24, ""),
        ({"distance": 2.5, "units": "Feet"}, 6, ""),
        ({"distance": 1.5, "units": "m"}, 12, ""),
        ({"distance": 3, "units": "m"}, 24, ""),
        ({"distance": 1, "units": ""}, 12, ""),
        ({"distance": 1, "units": "sq"}, 12, ""),
        ({"distance": 6, "units": "mi"}, 12, "6 mi across"),
        ({"distance": 10, "type": 3}, 12, "10 ft across"),
        ({"distance": 7.5, "type": 0}, 18, "no grid"),
    ],
)
def test_cells_are_five_feet_whatever_the_scenes_are(scene, grid, columns, warning):
    hall = scene(grid={"size": 100} | grid)
    assert hall.terrain.grid.width == columns
    assert [warning in each for each in hall.warnings] == [True] * bool(warning)


RING = (1, 1), (3, 1), (3, 3), (1, 3), (1, 1)
SHORT = (1, 1), (2, 1)


@pytest.mark.parametrize(
    ("points", "given", "kind", "settings"),
    [
        (SHORT, {"door": 1, "ds": 1}, "door", {"open": True}),
        (SHORT, {"door": 1, "ds": 2}, "door", {"locked": True}),
        (SHORT, {"door": 2}, "door", {"secret": True}),
        (SHORT, {"sight": 30}, "window", {}),
        (SHORT, {"sight": 30, "door": 1}, "window", {}),
        (SHORT, {"sight": 0}, "impassable", {}),
        (SHORT, {"sense": 2}, "impassable", {}),
        (SHORT, {"move": 0}, "door", {}),
        (RING, {}, "wall", {}),
        (RING, {"sight": 10}, "wall", {"solid": True}),
        (RING, {"sight": 10, "move": 0}, "cover", {}),
        (RING, {"move": 0}, "cover", {"cover": Cover.THREE_QUARTERS}),
    ],
)
def test_a_wall_is_known_by_what_it_stops(scene, points, given, kind, settings):
    (barrier,) = scene(walls=walls(*points, **given)).terrain.barriers
    assert set(barrier.points) == set(line(*points))
    assert barrier == Barrier(kind, barrier.points, **settings)


def test_an_invisible_wall_in_a_gap_is_a_window_and_one_for_sound_is_nothing(scene):
    lines = walls((6, 0), (6, 3)) + walls((6, 4), (6, 8)) + walls((6, 3), (6, 4), sight=0)
    terrain = scene(walls=lines + walls(*SHORT, move=0, sight=0)).terrain
    assert [barrier.kind for barrier in terrain.barriers] == ["wall", "wall", "window"]
    assert board_for(terrain).sees(Cell(4, 3), Cell(8, 3))


def test_lights_shine_as_far_as_in_foundry(scene):
    def light(x, **more):
        return {"x": 350 + 100 * x, "y": 250} | more

    hall = scene(
        grid={"size": 100, "distance": 1.5, "units": "m"},
        lights=[
            light(0, config={"bright": 6, "dim": 12, "color": "#ff8000"}),
            light(1, bright=0, dim=6, tintColor=""),
            light(2, dim=6, hidden=True),
            light(-2, dim=6),
            light(3, dim="\ud800"),
            light(9, config={"dim": 1.5, "negative": True}),
        ],
    )
    assert hall.terrain.markers.lights == (Light(Cell(0, 0), 20, "#ff8000"), Light(Cell(1, 0), 10))
    (dark,) = hall.terrain.areas
    assert (dark.kind, len(dark.cells), Cell(9, 0) in dark.cells) == ("dark", 6, True)
    assert hall.warnings == ("1 of its lights cannot be read",)


LAMP = [{"x": 350, "y": 250, "dim": 20}]


@pytest.mark.parametrize(
    ("more", "light"),
    [
        ({"globalLight": False}, "bright"),
        ({"globalLight": False, "lights": LAMP}, "dark"),
        ({"globalLight": True, "lights": LAMP}, "bright"),
        ({"darkness": 1}, "dark"),
        ({"darkness": 1, "tokenVision": False}, "dim"),
        ({"darkness": 0.8, "globalLight": True, "globalLightThreshold": 0.5}, "dark"),
        ({"environment": {"darknessLevel": 0.6, "globalLight": {"enabled": True}}}, "dim"),
    ],
)
def test_the_map_is_as_dark_as_the_players_would_find_it(scene, more, light):
    assert scene(**more).terrain.markers.light == light


@pytest.mark.parametrize(
    ("named", "kept"),
    [
        ("worlds/mine/maps/Old%20Hall.png", "a/packs/Old Hall.png"),
        ("worlds/mine/100%25.png", "a/packs/100%25.png"),
        ("https://assets.example/u/Old%20Hall.png?v=2", "a/packs/old hall.PNG"),
        ("modules/a/art/hall.png", "a/art/hall.png"),
        ("modules/a/hall.webm", "a/packs/hall.jpg"),
        (None, "a/packs/scene.png"),
    ],
)
def test_the_picture_is_found_near_the_file(scene, named, kept):
    hall = scene(pictures=[kept], at="a/packs/scene.json", background={"src": named})
    assert (len(hall.art.pictures), hall.lacks_picture, hall.warnings) == (1, False, ())


@pytest.mark.parametrize("named", ["../far.png", "%2e%2e%2ffar.png", r"\\host\share\far.png"])
def test_a_picture_elsewhere_is_missing_until_it_is_chosen(scene, tmp_path, named):
    hall = scene(
        pictures=["far.png"], at="a/s.json", background={"src": named}, walls=walls(*SHORT)
    )
    assert hall.warnings == ("its picture 'far.png' is missing: put it beside this file",)
    assert (hall.lacks_picture, hall.terrain.barriers[0].sketched) == (True, True)
    chosen = open_map(hall.source, tmp_path / "far.png")
    assert (len(chosen.art.pictures), chosen.terrain.barriers[0].sketched) == (1, False)


def test_a_scene_with_no_size_takes_its_pictures(scene):
    assert scene(OLD, width=None, height=None, grid=10).terrain.grid == Grid("square", 12, 8)
    with pytest.raises(FileError, match=r"it gives no size, and its picture 'gone\.png' is miss"):
        scene(OLD, width=None, img="gone.png", at="other.json")


def test_tiles_are_drawn_but_not_roofs_or_hidden_ones_and_all_survives_a_save(scene, tmp_path):
    rug = {"texture": {"src": "x/rug.png"}, "x": 400, "y": 300, "width": 240, "height": 160}
    tiles = [rug | more for more in ({"rotation": 180}, {"hidden": True}, {"elevation": 20})]
    tiles += [rug | {"overhead": True}, rug | {"texture": {"src": "x/gone.png"}}]
    hall = scene(pictures=["hall.png", "rug.png"], tiles=tiles, walls=walls(*RING), lights=LAMP)
    (stamp,) = hall.art.layers[1].stamps
    assert stamp.matrix == pytest.approx((-0.2, 0, 0, -0.2, 34, 26))
    assert hall.warnings == ("it is drawn without 1 tile, such as 'gone.png'",)
    write_tiled(tmp_path / "hall.tmx", hall)
    assert open_map(tmp_path / "hall.tmx").terrain == hall.terrain


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"walls": [{"c": [0, 0, math.nan, 1]}]}, r"walls\[0\]\.c\[2\]: it is not a sound Foundry"),
        ({"walls": [{"c": [0, 0, 1]}]}, r"walls\[0\]\.c: "),
        ({"walls": [0] * 20_001}, "more than 20,000 walls"),
        ({"width": math.inf}, "width: it is not a sound"),
        ({"width": "\ud800"}, "half a character"),
        ({"grid": {"size": 0}}, "it is not a sound"),
        ({"grid": {"size": 1}}, "1200 by 800 cells"),
    ],
)
def test_a_scene_past_the_limits_is_refused(scene, more, message):
    with pytest.raises(FileError, match=message):
        scene(**more)


def lamp(x, **more):
    return {"x": 350 + 100 * x, "y": 250, "config": {"bright": 10}} | more


@pytest.mark.parametrize(("initial", "rows", "lit"), [("up", [2, 3], 2), (None, [1, 3], 1)])
def test_a_scene_of_several_levels_opens_on_the_one_that_foundry_shows(scene, initial, rows, lit):
    levels = [
        {"_id": key, "name": key, "background": {"src": f"{key}.png"}} for key in ("down", "up")
    ]
    lines = [
        *walls((1, 1), (5, 1), levels=["down"]),
        *walls((1, 2), (5, 2), levels=["up"]),
        *walls((1, 3), (5, 3), levels=[]),
    ]
    lights = [lamp(1, levels=["down"]), lamp(2, levels=["up"])]
    shown = initial or "down"
    hall = scene(
        pictures=[f"{shown}.png"], background=None, levels=levels, initialLevel=initial,
        walls=lines, lights=lights,
    )  # fmt: skip
    assert [each.points for each in hall.terrain.barriers] == [line((1, y), (5, y)) for y in rows]
    assert [each.cell.x for each in hall.terrain.markers.lights] == [lit]
    assert hall.warnings == (f"of its 2 levels, only '{shown}' is opened",)


def storeys(*spans):
    return [
        wall
        for y, (bottom, top) in enumerate(spans, 1)
        for wall in walls((1, y), (5, y), flags={"wall-height": {"bottom": bottom, "top": top}})
    ]


def test_what_a_module_puts_upstairs_or_in_the_cellar_is_left_out(scene):
    hall = scene(
        walls=storeys((0, 9), (None, "Infinity"), (0, 3), ("10", 19), (-10, 0), (-10, -1)),
        lights=[lamp(1), lamp(2, elevation=10), lamp(3, flags={"levels": {"rangeBottom": -10}})],
        tiles=[{"img": "attic.png", "x": 0, "y": 0, "width": 9, "height": 9, "elevation": 10}],
    )
    assert [each.points[0][1] // 256 for each in hall.terrain.barriers] == [1, 2, 3]
    assert [each.cell.x for each in hall.terrain.markers.lights] == [1]
    assert hall.warnings == ("only its ground floor is opened, without 3 walls above or below it",)


def test_a_scene_that_is_all_upstairs_keeps_its_walls(scene):
    hall = scene(walls=storeys((10, 19), (10, 19)))
    assert (len(hall.terrain.barriers), hall.warnings) == (2, ())


@pytest.mark.parametrize(
    ("version", "anchor", "corner"),
    [({}, 0.5, (40, 30)), ({"levels": []}, 0, (40, 30)), ({"levels": []}, 0.5, (30, 25))],
)
def test_from_version_14_a_tile_is_placed_by_its_anchor(scene, version, anchor, corner):
    texture = {"src": "hall.png", "anchorX": anchor, "anchorY": anchor}
    tile = {"texture": texture, "x": 700, "y": 500, "width": 200, "height": 100}
    (stamp,) = scene(tiles=[tile], **version).art.layers[1].stamps
    assert stamp.matrix[4:] == pytest.approx(corner)
