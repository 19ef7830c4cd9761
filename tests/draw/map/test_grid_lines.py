from itertools import pairwise

import pygame
import pytest

from game.draw.map.grid_lines import draw_grid_lines, visible_cells
from game.draw.primitives.camera import Camera
from game.grid.grid import Grid

LAYOUTS = ["square", "pointy-odd", "pointy-even", "flat-odd", "flat-even"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("shade", [0, 255])
def test_every_edge_shows_on_dark_and_light_art_through_a_turned_camera(layout, shade):
    grid, camera = Grid(layout, 4, 3), Camera(50, 40, (200, 10), 1)
    surface = pygame.Surface((240, 240))
    surface.fill((shade,) * 3)
    draw_grid_lines(surface, camera, grid)
    change = abs(pygame.surfarray.array_red(surface).astype(int) - shade)

    def inked(point):
        x, y = map(round, camera.to_screen(point))
        return change[x - 2 : x + 3, y - 2 : y + 3].max() > 15

    for cell in grid.cells():
        corners = grid.outline(cell)
        assert not inked(grid.centre(cell))
        for a, b in pairwise([*corners, corners[0]]):
            assert inked(pygame.Vector2(a).lerp(b, 0.5))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_cells_near_the_view_are_visited(layout):
    grid, camera = Grid(layout, 500, 500), Camera(50, 50, (-5010, -7020))
    cells = visible_cells(camera, grid, pygame.Rect(0, 0, 200, 200))
    spots = [(x, y) for x in range(0, 201, 10) for y in range(0, 201, 10)]
    assert {grid.cell_at(camera.to_mat(spot)) for spot in spots} <= set(cells)
    assert len(cells) < 70
