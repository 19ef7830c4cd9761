"""Generated maps, judged by the board that battles are fought on."""

import os
from functools import cache
from xml.etree.ElementTree import fromstring

import pytest

from game.board.board import board_for
from game.board.terrain import Ground
from game.files.maps.generated.maps import generated_map, laid_out, write_map
from game.files.maps.generated.recipe import KINDS, Recipe, recipe_named
from game.files.maps.open_map import open_map
from game.grid.cells import Cell
from game.grid.footprints import footprint
from game.rules.setup.deployment_areas import maps_own_areas, walks_to

SEEDS = range(1, 1 + int(os.environ.get("BATTLEMAT_MAP_SEEDS", "1")))
RECIPES = [Recipe(kind, seed, hexes) for kind in KINDS for hexes in (False, True) for seed in SEEDS]
every_map = pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)


@cache
def made(recipe):
    return generated_map(*recipe)


def areas(recipe):
    """The two sides', and the objective."""
    found = sorted(made(recipe).terrain.areas, key=lambda area: (area.kind, area.name))
    assert [area.kind for area in found] == ["deploy", "deploy", "objective"]
    assert [area.name for area in found[:2]] == ["1", "2"]
    return [set(area.cells) for area in found]


def board_of(recipe):
    terrain = made(recipe).terrain
    return board_for(terrain, terrain.doors_open_at_start())


def routes(recipe, start, size="medium", blocked=()):
    return board_of(recipe).routes(
        start, size, odd=False, diagonals="5-10-5", blocked=blocked, limit=None
    )


def has_way(recipe, size, blocked=()):
    grid, (one, other, _) = made(recipe).terrain.grid, areas(recipe)
    near, far = (
        [at for at in sorted(home) if home.issuperset(footprint(grid, at, size))]
        for home in (one, other)
    )
    return any(routes(recipe, at, size, blocked).nearest(far) for at in near)


@every_map
def test_it_fits_a_table_screen_and_opens_without_warnings(recipe):
    game_map = made(recipe)
    grid = game_map.terrain.grid
    assert (game_map.warnings, game_map.source, grid.is_hex) == ((), None, recipe.hexes)
    assert 20 <= grid.width <= 26
    assert 14 <= grid.height <= 18
    assert recipe_named(game_map.name) == recipe


@every_map
def test_all_floor_and_the_edge_can_be_walked_to(recipe):
    terrain = made(recipe).terrain
    floor = {cell for cell in terrain.grid.cells() if terrain.ground_at(cell).is_passable}
    assert set(routes(recipe, min(areas(recipe)[0])).reached()) == floor
    assert any(map(terrain.grid.on_edge, floor))


@every_map
def test_the_sides_start_a_short_walk_apart_and_as_far_from_the_objective(recipe):
    terrain, (one, other, objective) = made(recipe).terrain, areas(recipe)
    assert list(map(set, maps_own_areas(terrain))) == [one, other]
    assert len(one) == len(other) >= 16
    assert 50 <= walks_to(terrain, other, [one])[0] <= 70
    mine, theirs = walks_to(terrain, objective, [one, other])
    assert mine == theirs > 0


@every_map
def test_each_side_has_the_same_ground_walks_and_cover(recipe):
    terrain, (one, other, _) = made(recipe).terrain, areas(recipe)
    grid, board = terrain.grid, board_of(recipe)
    twins = [
        {
            c: Cell(grid.width - 1 - c.x, c.y if is_mirror else grid.height - 1 - c.y)
            for c in grid.cells()
        }
        for is_mirror in (False, True)
    ]
    twin = max(twins, key=lambda t: sum(terrain.ground_at(c) == terrain.ground_at(t[c]) for c in t))
    assert [cell for cell in twin if terrain.ground_at(cell) != terrain.ground_at(twin[cell])] == []
    assert {twin[cell] for cell in one} == other
    start = sorted(one)[len(one) // 2]
    walks = routes(recipe, start).reached()
    assert routes(recipe, twin[start]).reached() == {twin[c]: feet for c, feet in walks.items()}
    covers = [board.cover(start, cell) for cell in walks]
    assert covers == [board.cover(twin[start], twin[cell]) for cell in walks]
    assert len(set(covers)) >= 3
    assert any(terrain.ground_at(cell).cover for cell in walks)


@every_map
def test_a_huge_figure_gets_across_and_a_large_one_has_a_way_round_the_middle(recipe):
    assert has_way(recipe, "huge")
    terrain = made(recipe).terrain
    middle = areas(recipe)[2]
    above, below = (
        {
            cell
            for cell in terrain.grid.cells()
            if cell.x == terrain.grid.width // 2 and is_in(cell.y)
        }
        for is_in in (lambda y: y < terrain.grid.height / 2, lambda y: y >= terrain.grid.height / 2)
    )
    assert has_way(recipe, "large", middle)
    assert has_way(recipe, "large", above)
    assert has_way(recipe, "large", below)


def test_a_seed_always_makes_the_same_map_and_another_seed_another():
    recipe = Recipe("dungeon", 1)
    assert generated_map.__wrapped__(*recipe) == made(recipe)
    assert laid_out(Recipe("dungeon", 2)).ground != laid_out(recipe).ground


def test_a_written_map_needs_only_the_files_beside_it(tmp_path):
    recipe, folder = Recipe("dungeon", 1, hexes=True), tmp_path / "first"
    folder.mkdir()
    write_map(recipe, folder / "crypt.tmx")
    folder = folder.rename(tmp_path / "moved")
    root = fromstring((folder / "crypt.tmx").read_bytes())
    sources = {node.get("source") for node in root.iter()} - {None}
    assert sources == {path.name for path in folder.glob("*.png")}
    opened = open_map(folder / "crypt.tmx")
    assert (opened.terrain, opened.art) == (made(recipe).terrain, made(recipe).art)
    assert opened.warnings == ()
    assert Ground.WALL in opened.terrain.ground
