"""The players know the height only of ground that they have seen."""

import pygame

from game.battle.model.events import TerrainChanged
from game.battle.model.fog import FogRules
from game.rules.gm.changes import ChangeTerrain
from game.rules.visibility.fog_of_war import SetFog
from tests.battles import cells
from tests.players import picture_for_players, shown
from tests.raised import uneven


def foggy(up):
    battle = uneven("A.....a", up=up)
    battle.play(SetFog(FogRules(sight=10)))
    return battle


def heights(battle):
    return shown(battle).state.terrain.height_array()[0].tolist()


def pixels(battle):
    return pygame.image.tobytes(picture_for_players(battle.state), "RGB")


def test_the_picture_shows_seen_heights_and_no_others():
    short, long, flat = foggy({10: "C1"}), foggy({10: "C1 D1", 30: "E1"}), foggy({})
    assert heights(long) == [0, 0, 10, 0, 0, 0, 0]
    assert pixels(short) == pixels(long) != pixels(flat)


def test_a_change_of_height_is_known_once_it_is_seen():
    battle = foggy({})
    battle.walk("B1 C1 B1 A1")
    battle.play(ChangeTerrain(TerrainChanged(heights=tuple((c, 5) for c in cells("B1 E1")))))
    assert heights(battle) == [0, 5, 0, 0, 0, 0, 0]
