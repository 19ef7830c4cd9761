import pygame
import pytest

from game.draw.primitives import regions, shapes
from game.draw.primitives.camera import Camera
from game.grid.cells import Cell
from game.grid.grid import Grid

WHITE, HALF_WHITE = (255, 255, 255), (255, 255, 255, 128)


@pytest.fixture
def surface():
    return pygame.Surface((200, 200))


def test_a_panel_has_its_fill_its_border_and_round_corners(surface):
    shapes.panel(surface, pygame.Rect(10, 10, 150, 90), (10, 20, 30), 12, border=(200, 100, 50))
    assert surface.get_at((80, 50))[:3] == (10, 20, 30)
    assert surface.get_at((159, 50))[:3] == surface.get_at((80, 10))[:3] == (200, 100, 50)
    assert surface.get_at((10, 10))[:3] == surface.get_at((160, 50))[:3] == (0, 0, 0)


def test_a_translucent_line_is_no_darker_where_it_crosses_itself(surface):
    shapes.polyline(surface, [(20, 20), (180, 180), (180, 20), (20, 180)], HALF_WHITE, 9)
    assert pygame.surfarray.array_red(surface).max() == surface.get_at((60, 60)).r == 128


@pytest.mark.parametrize("end", [(180, 20), (180, 75), (180, 180)])
@pytest.mark.parametrize("width", [2, 5, 12])
def test_a_line_is_as_thick_as_asked_at_any_angle(surface, end, width):
    shapes.polyline(surface, [(20, 20), end], WHITE, width)
    slant = 160 / pygame.Vector2(20, 20).distance_to(end)
    ink = pygame.surfarray.array_red(surface)[60:140].sum() / 255 / 80
    assert ink * slant == pytest.approx(width, abs=0.6)


def test_an_arc_runs_clockwise_from_the_top(surface):
    shapes.arc(surface, (100, 100), 50, WHITE, 10, 0, 0.25)
    assert (surface.get_at((132, 68)).r, surface.get_at((68, 68)).r) == (255, 0)


@pytest.mark.parametrize(
    ("layout", "edges"), [("square", 6), ("pointy-odd", 10), ("flat-even", 10)]
)
def test_a_region_is_outlined_only_round_its_outside(surface, layout, edges):
    grid, camera, cells = Grid(layout, 4, 4), Camera(40, 40), [Cell(1, 1), Cell(2, 1)]
    regions.region(surface, camera, grid, cells, (0, 0, 255, 128), WHITE, 3)
    a, b = (pygame.Vector2(camera.to_screen(grid.centre(cell))) for cell in cells)
    assert len(regions.boundary(grid, frozenset(cells))) == edges
    assert surface.get_at(a.lerp(b, 0.5))[:3] == surface.get_at(a)[:3] == (0, 0, 128)
    assert surface.get_at(round(a - (b - a) / 2))[:3] == WHITE


def test_a_pill_at_the_edge_slides_into_view_unless_its_place_is_out_of_it():
    surface = pygame.Surface((200, 100))
    assert shapes.pill(surface, "Cover the area", (3, 50), 12).left == 0
    assert shapes.pill(surface, "Cover the area", (-80, 50), 12).right < 0


@pytest.mark.parametrize("size", [(300, 700), (55, 601), (901, 110), (300, 195)])
@pytest.mark.parametrize("shadow", [0, 10])
def test_a_large_panel_is_the_same_as_one_blended_whole(size, shadow, monkeypatch):
    def drawn():
        surface = pygame.Surface((1000, 800), 0, 32)
        surface.fill((200, 180, 90))
        rect = pygame.Rect((31, 40), size)
        shapes.panel(surface, rect, (30, 32, 40), 12, border=(90, 90, 99), shadow=shadow)
        return pygame.surfarray.array3d(surface).astype(int)

    monkeypatch.setattr(shapes, "_LARGE_PANEL", 0)
    in_parts = drawn()
    monkeypatch.setattr(shapes, "_LARGE_PANEL", 10**9)
    assert abs(in_parts - drawn()).max() <= 1
