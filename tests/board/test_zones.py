import pytest
from msgspec.structs import replace

from game.board.terrain import Area, Terrain
from game.board.zones import zone_faults, zones_of
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.battles import LAYOUTS
from tests.boards import line, terrain_from
from tests.zone_battles import box, inn

GRID = Grid("square", 4, 3)
HALVES = (Area("zone", "West", box(0, 0, 1, 2)), Area("zone", "East", box(2, 0, 3, 2)))


def links(terrain):
    zones = zones_of(terrain)
    return {
        (link.kind, *(zones.all[end].name for end in link.zones), *sorted(link.doors))
        for link in zones.links
    }


def halves(*barriers):
    return replace(Terrain.open_floor(GRID), barriers=barriers, areas=HALVES)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_links_come_from_borders_doors_windows_and_stairs(layout):
    assert links(inn(layout)) == {
        ("open", "Road", "Yard"),
        ("door", "Yard", "Hall", 0),
        ("door", "Hall", "Dining room", 1),
        ("door", "Hall", "Store", 2),
        ("window", "Dining room", "Garden"),
        ("stairs", "Hall", "Loft"),
    }


def test_a_long_border_is_one_link_at_its_middle():
    assert [link.ends for link in zones_of(halves()).links] == [(Cell(1, 1), Cell(2, 1))]


@pytest.mark.parametrize(
    ("kind", "link"), [("cover", "open"), ("window", "window"), ("impassable", "drop")]
)
def test_a_thin_line_along_the_border_decides_the_link(kind, link):
    assert links(halves(line(GRID, kind, (2, 0), (2, 3)))) == {(link, "West", "East")}


def test_a_door_keeps_its_number_behind_a_fence():
    fence, wall = line(GRID, "cover", (1, 0), (1, 3)), line(GRID, "wall", (2, 0), (2, 2))
    assert links(halves(fence, wall, line(GRID, "door", (2, 2), (2, 3)))) == {
        ("door", "West", "East", 2)
    }


def test_a_wall_or_a_shared_corner_joins_nothing():
    assert links(halves(line(GRID, "wall", (2, 0), (2, 3)))) == set()
    corners = Area("zone", "A", box(0, 0, 1, 0)), Area("zone", "B", box(2, 1, 3, 2))
    assert links(replace(halves(), areas=corners)) == set()


def test_a_zone_drawn_over_a_larger_one_has_the_ground():
    areas = Area("zone", "Stage", box(0, 0, 1, 0)), Area("zone", "Hall", box(0, 0, 3, 2))
    stage, hall = zones_of(replace(halves(), areas=areas)).all
    assert (len(stage.cells), len(hall.cells)) == (2, 10)


def test_a_map_needs_zones_with_floor_in_them():
    terrain, _ = terrain_from(". . # #")
    areas = Area("zone", "Hall", box(0, 0, 1, 0)), Area("zone", "Rock", box(2, 0, 3, 0))
    assert zone_faults(terrain) == "the map has no zones"
    assert zone_faults(replace(terrain, areas=areas[:1])) is None
    assert zone_faults(replace(terrain, areas=areas)) == "the zone 'Rock' has no floor to stand on"
