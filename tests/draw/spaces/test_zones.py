import pygame
from msgspec.structs import replace

from game.draw.compositor.scene import picture_of
from game.draw.figures.motion import along
from game.draw.spaces.zones import route
from game.files.maps.game_map import MapArt
from game.grid.cells import Cell
from tests.players import picture_for_players
from tests.zone_battles import inn, zone_fight


def pixels(state, draw):
    return pygame.surfarray.array3d(draw(state, MapArt(), {}, ppi=20))


def test_an_engagement_is_drawn_between_the_two_for_the_players_too():
    battle = zone_fight({"Hall": "Ab"})
    battle.strike("b", 1)
    x, y = ((a + b + 1) * 10 for a, b in zip(battle["A"].at, battle["b"].at, strict=True))
    apart = replace(battle.state, engagements=frozenset())
    for draw in (picture_of, picture_for_players):
        changed = (pixels(battle.state, draw) != pixels(apart, draw)).any(2)
        assert changed[x - 3 : x + 3, y - 3 : y + 3].any()
        assert not changed[:100].any()


def test_a_walk_goes_by_the_door():
    battle = zone_fight({"Hall": "Ab"}, terrain=inn())
    points = route(battle.state, battle["A"], [Cell(14, 4)])
    assert points[1:] == [(11.5, 2.5), (13.5, 2.5), (14.5, 4.5)]
    assert along([(0, 0), (3, 0), (3, 1)], 0.875) == (3, 0.5)
