from itertools import combinations

import pytest
from msgspec.structs import replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.objectives import Objective
from game.battle.model.state import Side, State
from game.board.terrain import Area, Terrain
from game.files.maps.generated.maps import generated_map
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.grid.grid import Grid
from game.rules.rounds.objectives import deployment_area, ground_to_hold
from game.rules.setup.deployment import deploy_the_rest, placed, unplaced, why_not_at
from game.rules.setup.deployment_areas import (
    NoRoom,
    even_ground,
    walks_from,
    walks_to,
    with_deployment_areas,
)
from tests.battles import ARCHER, cells, fight, figure, on_squares_and_hexes

WEST = Area("deploy", "1", tuple(Cell(x, y) for x in range(3) for y in range(8, 13)))
EAST = Area("deploy", "2", tuple(Cell(x, y) for x in range(18, 21) for y in range(8, 13)))
BAND = (ARCHER, {}, {"size": "large"}, {})


def mustered(sides, areas=(), layout="square", size=21, band=BAND, terrain=None):
    terrain = terrain or replace(Terrain.open_floor(Grid(layout, size, size)), areas=areas)
    troops = [(side, more) for side in sides for more in band]
    figures = {
        key: figure(key, "Guard", Cell(0, 0), side=side, status="removed", **more)
        for key, (side, more) in enumerate(troops)
    }
    state = State("siege", HouseRules(), terrain, tuple(map(Side, sides)), figures)
    return with_deployment_areas(state)


def test_the_maps_own_areas_are_used_as_they_are():
    state = mustered("ab", (EAST, WEST))
    assert [deployment_area(state, side) for side in "ab"] == [{*WEST.cells}, {*EAST.cells}]


@on_squares_and_hexes
@pytest.mark.parametrize(
    ("sides", "areas"), [("ab", ()), ("abc", ()), ("abcd", ()), ("abcd", (WEST, EAST))]
)
def test_made_up_areas_are_far_apart_and_as_far_from_the_ground(layout, sides, areas):
    state = mustered(sides, areas, layout)
    homes, grid = [deployment_area(state, side) for side in sides], state.terrain.grid
    walks = walks_from(state.terrain, ground_to_hold(state.terrain, None).cells)
    fronts = [min(walks[cell] for cell in home) for home in homes]
    assert max(fronts) - min(fronts) <= 5
    assert {len(home) for home in homes} == {20}
    for one, other in combinations(homes, 2):
        assert min(grid.feet_between(a, b) for a in one for b in other) >= 25


def test_an_area_too_small_for_a_band_grows_but_no_nearer_to_the_ground():
    home = deployment_area(mustered("ab", (WEST, EAST), band=[{}] * 14), "a")
    assert len(home) == 60
    assert max(cell.x for cell in home if cell.y == 10) == 2


@on_squares_and_hexes
def test_no_fire_burst_catches_more_than_two_thirds_of_a_band_placed_in_the_open(layout):
    state = deploy_the_rest(mustered("ab", (WEST, EAST), layout, band=[{}] * 11), "a")
    feet, band = state.terrain.grid.feet_between, [each.at for each in state.standing()]
    spots = (Cell(x, y) for x in range(10) for y in range(21))
    assert len(band) == 11
    assert max(sum(feet(spot, at) <= 15 for at in band) for spot in spots) <= 7
    assert min(feet(one, other) for one, other in combinations(band, 2)) == 10


def test_the_rest_keep_their_distance_from_those_placed_by_hand():
    state = mustered("ab", (WEST, EAST), band=[{}] * 2)
    state = deploy_the_rest(placed(state, state.figures[0], Cell(1, 8)), "a")
    assert [each.at for each in state.standing()] == [Cell(1, 8), Cell(1, 12)]


def test_even_ground_is_half_way_between_the_maps_areas():
    near = replace(EAST, cells=tuple(Cell(x - 6, y) for x, y in EAST.cells))
    terrain = replace(Terrain.open_floor(Grid("square", 21, 21)), areas=(WEST, near))
    assert {cell.x for cell in even_ground(terrain)} == {5, 6, 7, 8, 9}


def test_areas_close_to_each_other_are_not_used_for_a_match():
    near = replace(EAST, cells=tuple(Cell(x - 10, y) for x, y in EAST.cells))
    state = mustered("ab", (WEST, near))
    one, other = (deployment_area(state, side) for side in "ab")
    assert min(state.terrain.grid.feet_between(a, b) for a in one for b in other) > 60


def test_a_map_too_small_for_the_bands_says_so():
    with pytest.raises(NoRoom, match="no room for these bands"):
        mustered("ab", size=5, band=[{}] * 14)


def test_the_rest_are_placed_inside_the_area_with_archers_behind():
    state = deploy_the_rest(mustered("ab", (WEST, EAST)), "a")
    assert (len(unplaced(state, "a")), len(unplaced(state, "b"))) == (0, 4)
    assert [why_not_at(state, each, each.at) for each in state.standing()] == [None] * 4
    assert state.figures[0].at.x <= min(state.figures[1].at.x, state.figures[3].at.x)


def test_the_whole_of_a_big_figure_must_be_inside_and_on_no_one():
    state = mustered("ab", (WEST, EAST))
    ogre = state.figures[2]
    assert why_not_at(state, ogre, Cell(1, 8)) is None
    assert why_not_at(state, ogre, Cell(2, 8)) == "Guard must stand inside the marked area."
    state = state.with_figures([replace(state.figures[0], at=Cell(2, 9), status="standing")])
    assert why_not_at(state, ogre, Cell(1, 8)) == "Guard is standing there."


def test_a_leader_who_is_to_be_slain_is_placed_at_the_back():
    state = mustered("ab", (WEST, EAST), band=({"ac": 20}, {}, {}, ARCHER))

    def leaders_column(objective):
        figures = deploy_the_rest(replace(state, objective=objective), "a").standing()
        return sorted(each.at.x for each in figures).index(figures[0].at.x)

    assert leaders_column(None) > 0
    assert leaders_column(Objective("slay-the-leader", 20)) == 0


def test_a_walk_is_from_the_best_cell_of_a_home_to_the_nearest_of_the_ground():
    terrain = fight("A . . . . . . . . . . . . b").state.terrain
    homes = cells("A1 B1"), cells("M1 N1"), cells("J1 K1"), ()
    assert walks_to(terrain, cells("F1 G1 H1 I1 J1"), homes) == [20, 15, 0, None]


def _turned(grid, cell):
    return Cell(grid.width - 1 - cell.x, grid.height - 1 - cell.y)


@on_squares_and_hexes
@pytest.mark.parametrize("band", [[{}] * 4, [{}] * 9, [{}] * 14], ids=len)
def test_on_a_symmetric_map_both_sides_are_laid_out_alike(layout, band):
    grid = Grid(layout, 22, 22)
    # Neither the homes nor the middle have one middle cell.
    home = tuple(Cell(x, y) for x in range(2, 6) for y in range(5, 9))
    areas = Area("deploy", "1", home), Area("deploy", "2", tuple(_turned(grid, c) for c in home))
    state = mustered("ab", areas, layout, 22, band)
    assert {_turned(grid, c) for c in deployment_area(state, "a")} == deployment_area(state, "b")
    ground = even_ground(state.terrain)
    assert {_turned(grid, cell) for cell in ground} == set(ground)
    state = deploy_the_rest(deploy_the_rest(state, "a"), "b")
    one, other = ([each.at for each in state.standing() if each.side == side] for side in "ab")
    assert [_turned(grid, cell) for cell in one] == other


@pytest.mark.parametrize("figures", [10, 13, 26])
def test_an_area_that_grows_in_a_cave_is_two_cells_wide_throughout(figures):
    terrain = generated_map("cave", 1).terrain
    state = mustered("ab", band=[{}] * figures, terrain=terrain)
    for home in (deployment_area(state, side) for side in "ab"):
        squares = (footprint(terrain.grid, cell, "large") for cell in home)
        assert {cell for square in filter(home.issuperset, squares) for cell in square} == home
        assert len(home) >= 44
