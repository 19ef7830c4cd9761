import pygame

from game.board.terrain import Barrier, Ground, Terrain
from game.draw.camera import Camera
from game.draw.ground import draw_ground_marks
from game.grid.cells import Cell
from game.grid.grid import Grid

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
