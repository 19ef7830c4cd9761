import pygame
from msgspec.structs import replace

from game.board.terrain import Barrier, Ground, Terrain
from game.draw.compositor.scene import Scene
from game.draw.map.ground import draw_ground_marks
from game.draw.map.map_art import PARCHMENT
from game.draw.primitives.camera import Camera
from game.files.maps.game_map import GameMap, MapArt
from game.files.maps.pictures import Placement, picture_map
from game.files.opening import state_of
from game.grid.cells import Cell
from game.grid.grid import Grid
from tests.tiled_maps import plain

GRID = Grid("square", 3, 1)
FLOOR = Terrain.open_floor(GRID)
MIDDLE = Cell(1, 0)


def marks(terrain, *only, **options):
    surface = pygame.Surface((150, 50), pygame.SRCALPHA)
    draw_ground_marks(surface, Camera(50, 50), terrain, *only, **options)
    return pygame.image.tobytes(surface, "RGBA")


def test_each_kind_of_ground_has_its_own_mark_and_a_window_is_half_cover():
    looks = {kind: marks(FLOOR.with_ground({MIDDLE: kind})) for kind in Ground}
    assert looks.pop(Ground.WINDOW) == looks[Ground.COVER_HALF]
    assert len(set(looks.values())) == len(looks)
    assert not any(looks[Ground.FLOOR])


def test_marks_can_be_limited_to_some_cells():
    rough = FLOOR.with_ground(dict.fromkeys(GRID.cells(), Ground.DIFFICULT))
    assert marks(rough, [MIDDLE, Cell(9, 9)]) == marks(
        FLOOR.with_ground({MIDDLE: Ground.DIFFICULT})
    )


def test_a_secret_door_leaves_no_gap_in_the_hatching_until_it_is_open():
    outline = GRID.lattice_outline(MIDDLE)
    door = Barrier("door", outline + outline[:1], solid=True, secret=True)
    terrain = Terrain(GRID, FLOOR.ground, (door,))
    assert marks(terrain) == marks(FLOOR.with_ground({MIDDLE: Ground.WALL}))
    assert marks(terrain, open_doors=frozenset({0})) == marks(FLOOR)


def in_play(art, terrain):
    surface = pygame.Surface((150, 50))
    state = state_of(GameMap("", terrain, art))
    Scene(art, GRID, {}, terrain).draw_map(surface, Camera(50, 50), state, grid_lines=False)
    return surface


def lightness(surface, area):
    return sum(pygame.transform.average_color(surface, area)[:3]) / 3


def test_on_a_blank_mat_a_wall_is_solid_and_every_patch_has_a_dark_outline():
    for kind in set(Ground) - {Ground.FLOOR}:
        mat = in_play(MapArt(), FLOOR.with_ground({MIDDLE: kind}))
        assert mat.get_at((25, 25))[:3] == PARCHMENT
        assert lightness(mat, (50, 10, 1, 30)) < 100
        assert (lightness(mat, (55, 5, 40, 40)) < 110) == (kind == Ground.WALL)


def test_no_outline_runs_through_a_patch():
    rough = {Cell(0, 0): Ground.DIFFICULT_EASY, MIDDLE: Ground.DIFFICULT_HARD}
    mat = in_play(MapArt(), FLOOR.with_ground(rough))
    assert lightness(mat, (50, 10, 1, 30)) > 150 > lightness(mat, (100, 10, 1, 30))


def test_over_art_only_sketched_ground_is_marked_in_play():
    art = picture_map(plain((150, 50)), GRID, Placement((50, 50))).art
    rough = FLOOR.with_ground({Cell(0, 0): Ground.DIFFICULT, Cell(2, 0): Ground.DIFFICULT})
    bare, mat = in_play(art, FLOOR), in_play(art, replace(rough, sketched=frozenset({Cell(2, 0)})))
    same = [mat.get_at((x, 15)) == bare.get_at((x, 15)) for x in (25, 75, 125)]
    assert same == [True, True, False]
