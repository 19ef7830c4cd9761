import base64
import json
import math
from itertools import pairwise

import pytest

from game.board.board import board_for
from game.board.terrain import Barrier
from game.files.maps.open_map import open_map
from game.files.maps.welding import find_gaps
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.tiled_maps import (
    plain,
)


def places(line):
    return [{"x": x, "y": y} for x, y in line]


def portal(*ends, closed=True):
    return {"bounds": places(ends), "closed": closed}


@pytest.fixture
def export(tmp_path):
    def opened(*walls, origin=(0, 0), suffix=".dd2vtt", **more):
        origin, size = places([origin, (6, 4)])
        content = {
            "resolution": {"map_origin": origin, "map_size": size, "pixels_per_grid": 256},
            "line_of_sight": [places(wall) for wall in walls],
            "image": base64.b64encode(plain((60, 40))).decode(),
        }
        path = tmp_path / f"inn{suffix}"
        path.write_text(json.dumps(content | more))
        return open_map(path)

    return opened


def test_the_picture_is_fitted_to_the_map_whatever_size_it_claims(export):
    game_map = export()
    assert (game_map.name, game_map.terrain.grid) == ("inn", Grid("square", 6, 4))
    assert game_map.art.to_point((60, 40)) == (6, 4)


def test_walls_are_moved_by_the_origin_cropped_and_rid_of_steps_of_no_length(export):
    walls = [(11, 21), (11, 21), (12, 21), (12, 90)], [(50, 50), (60, 50)], [(13, 22), (13, 22)]
    game_map = export(*walls, origin=(10, 20), portals=[portal((54, 17), (54, 16))])
    assert game_map.terrain.barriers == (Barrier("wall", ((256, 256), (512, 256), (512, 1024))),)


@pytest.mark.parametrize(
    ("more", "kind"),
    [({}, "window"), ({"software": "Other"}, "door"), ({"suffix": ".uvtt"}, "door")],
)
def test_a_portal_that_is_not_closed_is_a_window_only_from_dungeondraft(export, more, kind):
    (barrier,) = export(portals=[portal((1, 1), (2, 1), closed=False)], **more).terrain.barriers
    assert (barrier.kind, barrier.open) == (kind, kind == "door")


def test_no_one_stands_in_a_pillar(export):
    pillar = places([(1.2, 1.2), (1.8, 1.2), (1.8, 1.8), (1.2, 1.8), (1.2, 1.2)])
    assert not board_for(export(objects_line_of_sight=[pillar]).terrain).can_stand(Cell(1, 1))


@pytest.mark.parametrize(
    "walls",
    [
        ([(3, 0), (3, 1.48)], [(3, 1.52), (3, 4)]),
        ([(3, 0), (3, 1.45)], [(2.3, 1.56), (4, 1.5), (4, 4)]),
        ([(3, 1.48), (3, 1), (5, 1), (5, 2), (3, 2), (3, 1.52)],),
    ],
    ids=["two ends", "an end and a middle", "a ring"],
)
def test_a_tiny_gap_is_welded(export, walls):
    game_map = export(*walls)
    assert not board_for(game_map.terrain).sees(Cell(1, 1), Cell(3, 1))
    assert find_gaps(game_map.terrain) == ()


def test_a_wider_gap_is_left_and_listed_once(export):
    game_map = export([(3, 0), (3, 1.375)], [(3, 1.625), (3, 4)])
    assert board_for(game_map.terrain).sees(Cell(1, 1), Cell(3, 1))
    assert find_gaps(game_map.terrain) == (((3, 1.375), (3, 1.625)),)


def test_an_overshoot_or_the_end_of_a_fine_curve_is_no_gap(export):
    curve = [(5 + math.cos(step / 20) / 2, 2 + math.sin(step / 20) / 2) for step in range(40)]
    assert find_gaps(export([(1, 1), (3.2, 1)], [(3, 0), (3, 4)], curve).terrain) == ()


def test_a_door_is_fitted_to_its_opening_and_can_be_walked_through(export):
    walls = [(3, 0), (3, 1)], [(3, 2), (3, 4)]
    terrain = export(*walls, portals=[portal((3, 1.2), (3, 1.8))] * 2).terrain
    assert terrain.doors() == {2: Barrier("door", ((768, 256), (768, 512)))}
    assert board_for(terrain, frozenset([2])).step(Cell(2, 1), Cell(3, 1), "medium", False, "5")


def test_an_export_without_a_picture_has_its_walls_sketched(export):
    game_map = export([(1, 1), (2, 1)], image="")
    assert game_map.terrain.barriers[0].sketched
    assert "no picture" in game_map.warnings[0]


OUTLINE = (4.1, 2.95), (4.1, 2.05), (3.9, 2.05), (3.82, 2.6), (3.9, 2.95)
FRAME, LEAF = ((4, 2), (4, 3)), ((4, 2.1), (4, 2.9))
ONE_DOOR = {
    "outline": [portal(*side) for side in pairwise(OUTLINE)],
    "outline as one line": [portal(*OUTLINE, OUTLINE[0])],
    "frame": [portal(*FRAME), portal(*LEAF)],
    "frame that lets light by": [portal(*FRAME, closed=False), portal(*LEAF)],
    "two leaves": [portal((4, 2), (4, 2.5)), portal((4, 2.5), (4, 3))],
    "closed as a list": [portal(*FRAME, closed=[False, True])],
}


@pytest.mark.parametrize("portals", ONE_DOOR.values(), ids=ONE_DOOR)
def test_a_door_in_several_lines_is_one_that_seals_its_opening_and_lets_figures_by(export, portals):
    terrain = export([(4, 0), (4, 2.05)], [(4, 2.95), (4, 4)], portals=portals).terrain
    assert [barrier.kind for barrier in terrain.barriers] == ["wall", "wall", "door"]
    west, east, shut = Cell(3, 2), Cell(4, 2), board_for(terrain)
    assert not any(shut.sees(Cell(0, y), Cell(5, other)) for y in range(4) for other in range(4))
    assert (shut.doors_beside([west]), shut.doors_beside([east])) == ((2,), (2,))
    assert shut.steps_allowed(west, [east], "medium") == 0
    assert shut.opening(frozenset({2})).steps_allowed(west, [east], "medium") == 1


def test_doors_that_only_meet_stay_apart(export):
    lines = ((1, 1), (2, 1)), ((2, 1), (3, 1)), ((3, 1), (3, 2)), ((1, 2), (2, 2))
    portals = [*(portal(*line) for line in lines), portal((0.5, 1), (1, 1), closed=False)]
    assert len(export(portals=portals).terrain.barriers) == 5


@pytest.mark.parametrize("image", ["yard.png", r"C:\Maps\Yard.PNG", "https://host/a/yard.png"])
def test_the_picture_may_be_a_file_beside_it(export, tmp_path, image):
    lost = export([(3, 0), (3, 4)], image=image)
    assert lost.lacks_picture
    assert "is missing" in lost.warnings[0]
    (tmp_path / "yard.png").write_bytes(plain((120, 80)))
    yard = export([(3, 0), (3, 4)], image=image)
    assert (yard.art.to_point((120, 80)), yard.warnings) == ((6, 4), ())
    assert yard.terrain.barriers == (Barrier("wall", ((768, 0), (768, 1024))),)
