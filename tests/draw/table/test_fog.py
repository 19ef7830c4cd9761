import pygame
import pytest

from game.battle.model.fog import FogRules
from game.board.terrain import Barrier
from game.draw.compositor.scene import picture_of
from game.draw.fog.layer import ON_THE_TABLE, FogLayer, drawing_fog
from game.draw.primitives.camera import Camera
from game.draw.primitives.paint_queue import finish
from game.files.maps.game_map import MapArt
from game.grid.grid import Grid
from game.rules.visibility.fog_of_war import SetFog, fogged
from tests.battles import fight, on_every_layout
from tests.players import picture_for_players


def brightness(state, turns=0):
    """Of white ground, at any point of the mat."""
    surface, fog = pygame.Surface((400, 400)), FogLayer.over(state, ON_THE_TABLE)
    surface.fill("white")
    camera = Camera(40, 36, quarter_turns=turns).placing((3.5, 2.5), (200, 200))
    finish(drawing_fog(surface, camera, state.terrain, state.open_doors, fog))
    return lambda *point: surface.get_at([*map(int, camera.to_screen(point))]).r


@on_every_layout
@pytest.mark.parametrize("turns", [0, 1])
def test_light_reaches_a_wall_that_cuts_through_cells_and_never_passes_it(layout, turns):
    grid = Grid(layout, 7, 5)
    wall = Barrier("wall", (grid.to_lattice((2.2, -1)), grid.to_lattice((4.3, 6))), sketched=True)
    picture = ".......\n.......\nA......\n.......\n......."
    at = brightness(fogged(fight(picture, layout, barriers=[wall]).state), turns)
    for y in (step / 10 for step in range(6, 38)):
        x = 2.5 + 0.3 * y
        assert (at(x - 0.2, y), at(x + 0.25, y)) == (255, 0)
        assert at(x, y) > 200


@on_every_layout
@pytest.mark.parametrize(("start", "slope"), [(3, 0), (3.04, 0), (3.05, 0), (3.07, 0), (2.5, 0.3)])
def test_no_floor_shows_beyond_a_thin_wall_of_the_maps_art(layout, start, slope):
    grid = Grid(layout, 7, 5)
    wall = Barrier("wall", tuple(grid.to_lattice((start + slope * y, y)) for y in (-1, 6)))
    picture = ".......\n.......\nA......\n.......\n......."
    at = brightness(fogged(fight(picture, layout, barriers=[wall]).state))
    for y in (step / 10 for step in range(6, 38)):
        x = start + slope * y
        assert at(x - 0.2, y) == 255 and at(x + 0.1, y) < 8


def test_light_does_not_go_round_a_walls_end_at_a_closed_door():
    lines = [("wall", 0, 2), ("door", 2, 3), ("wall", 3, 5)]
    barriers = [Barrier(kind, ((768, a * 256), (768, b * 256))) for kind, a, b in lines]
    picture = ".......\n.......\nA......\n.......\n......."
    at = brightness(fogged(fight(picture, barriers=barriers).state))
    assert (at(3.08, 1.82), at(3.02, 2.5), at(3.08, 3.18)) == (0, 255, 0)


def test_a_wall_cell_shows_its_near_face_only_and_a_closed_door_shows():
    at = brightness(fogged(fight("..#..\nA.+.a\n..#..").state))
    assert (at(2.3, 0.5), at(2.9, 0.5), at(3.2, 1.5)) == (255, 0, 0)
    assert at(2.45, 1.5) > 240


def test_explored_ground_is_dimmed():
    battle = fight("A........a")
    battle.play(SetFog(FogRules(sight=5)))
    battle.walk("B1 C1 D1 E1")
    at = brightness(battle.state)
    assert (at(0.5, 0.5), at(4.5, 0.5), at(7.5, 0.5)) == (pytest.approx(97, abs=2), 255, 0)


def test_render_for_the_players_switches_the_fog_on():
    state = fight("A.#.a", turn=None).state
    players, gm = picture_for_players(state), picture_of(state, MapArt(), {}, ppi=20)
    assert not any(pygame.image.tobytes(players.subsurface(60, 0, 40, 20), "RGB"))
    assert players.get_at((30, 10)) == gm.get_at((30, 10)) == gm.get_at((70, 10))
