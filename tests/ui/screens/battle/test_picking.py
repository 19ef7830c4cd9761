import pygame
import pytest
from msgspec.structs import replace

from game.draw.map.doors import draw_barriers
from game.draw.primitives.camera import Camera
from game.grid.grid import Grid
from game.ui.battle.picking import door_at
from tests.battles import fight
from tests.boards import line

ROOM = "A......\n" + ".......\n" * 5 + "......a"


@pytest.mark.parametrize("ends", [((3, 3), (4, 3)), ((3, 4), (3, 3)), ((2, 3), (4, 3))])
def test_an_open_door_is_picked_wherever_it_is_drawn(ends):
    shut = fight(ROOM, barriers=[line(Grid("square", 7, 7), "door", *ends)]).state
    state = replace(shut, open_doors=frozenset({0}))
    surface, camera = pygame.Surface((140, 140), pygame.SRCALPHA), Camera(20, 20)
    draw_barriers(surface, camera, state.terrain, state.open_doors)
    solid = [(x, y) for x in range(140) for y in range(140) if surface.get_at((x, y)).a == 255]
    points = [camera.to_mat((x + 0.5, y + 0.5)) for x, y in solid]
    assert {door_at(state, point) for point in points} == {0}
    assert {door_at(shut, point) for point in points} == {0, None}
    assert not any(door_at(state, (x + 0.5, y + 0.5)) == 0 for x in range(7) for y in range(7))
