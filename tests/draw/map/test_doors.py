import pygame
import pytest

from game.board.terrain import Barrier, Ground, Terrain
from game.draw.map.doors import door_lines, draw_barriers, draw_secret_signs
from game.draw.primitives.camera import Camera
from game.draw.spaces.grid import erase_barriers
from game.grid.cells import Cell
from game.grid.grid import Grid

GRID = Grid("square", 5, 5)


def line(kind, *points, **options):
    return Barrier(kind, tuple(map(GRID.to_lattice, points)), **options)


def drawn(*barriers, opened=(), gm=False, turns=0):
    surface = pygame.Surface((200, 200), pygame.SRCALPHA)
    camera = Camera(40, 40, quarter_turns=turns).placing((2.5, 2.5), (100, 100))
    for draw in (draw_barriers, draw_secret_signs) if gm else (draw_barriers,):
        draw(surface, camera, Terrain(GRID, bytes(25), barriers), frozenset(opened))
    return surface


def pixels(*barriers, **options):
    return pygame.image.tobytes(drawn(*barriers, **options), "RGBA")


def test_only_the_gm_sees_a_shut_secret_door():
    door = line("door", (1, 2), (2, 2), secret=True, locked=True)
    assert pixels(door) == pixels() != pixels(door, gm=True)
    assert pixels(door, opened=[0]) != pixels()


@pytest.mark.parametrize("rise", [0, 0.5, 1])
def test_a_sketched_secret_door_is_pixel_for_pixel_an_unbroken_wall(rise):
    a, b, c, d = ((x, 0.5 + rise * x) for x in (1, 2, 3, 4))
    door = line("door", c, b, secret=True, sketched=True)
    parts = line("wall", a, b, sketched=True), door, line("wall", c, d, sketched=True)
    assert pixels(*parts) == pixels(line("wall", a, d, sketched=True)) != pixels()


def test_barriers_that_the_art_shows_are_not_drawn_and_sketched_kinds_differ():
    kinds = ("wall", "window", "cover", "impassable", "door")
    assert pixels(*(line(kind, (1, 1), (3, 1)) for kind in kinds[:-1])) == pixels()
    assert len({pixels(line(kind, (1, 1), (3, 1), sketched=True)) for kind in kinds}) == 5


@pytest.mark.parametrize("turns", range(4))
def test_an_open_door_swings_clear_of_its_doorway(turns):
    door = line("door", (2, 2.5), (3, 2.5))
    assert drawn(door, turns=turns).get_at((100, 100)).a == 255
    assert drawn(door, turns=turns, opened=[0]).get_at((100, 100)).a < 80


def test_a_lock_shows_only_while_the_door_is_shut():
    plain, locked = (line("door", (1, 2), (2, 2), locked=each) for each in (False, True))
    assert pixels(plain) != pixels(locked)
    assert pixels(plain, opened=[0]) == pixels(locked, opened=[0])


@pytest.mark.parametrize("layout", ["square", "pointy-odd", "flat-even"])
@pytest.mark.parametrize("walls", [(Cell(1, 2), Cell(3, 2)), (Cell(2, 1), Cell(2, 3))])
def test_a_door_that_fills_a_cell_runs_between_the_walls_beside_it(layout, walls):
    grid, cell = Grid(layout, 5, 5), Cell(2, 2)
    outline = grid.lattice_outline(cell)
    terrain = Terrain(grid, bytes(25), (Barrier("door", outline + outline[:1], solid=True),))
    (ends,) = door_lines(terrain.with_ground(dict.fromkeys(walls, Ground.WALL)), 0)
    beyond = {grid.cell_at(2 * pygame.Vector2(end) - grid.centre(cell)) for end in ends}
    assert beyond == set(walls)


@pytest.mark.parametrize(
    ("kind", "options", "shows"),
    [
        ("door", {}, True),
        ("wall", {"sketched": True}, True),
        ("door", {"sketched": True, "secret": True}, True),
        ("wall", {}, False),
        ("door", {"secret": True}, False),
    ],
)
def test_an_overlay_passes_under_drawn_barriers_and_betrays_no_secret_door(kind, options, shows):
    terrain = Terrain(GRID, bytes(25), (line(kind, (1, 2), (2, 2), **options),))
    surface = pygame.Surface((200, 200))
    surface.fill("red")
    overlay = pygame.Surface((200, 200), pygame.SRCALPHA)
    overlay.fill("blue", (0, 78, 200, 4))
    erase_barriers(overlay, Camera(40, 40), terrain, frozenset())
    surface.blit(overlay)
    assert surface.get_at((55, 80)) == pygame.Color("red" if shows else "blue")
    assert surface.get_at((120, 80)) == pygame.Color("blue")
