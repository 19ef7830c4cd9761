import pygame
import pytest
from msgspec.structs import replace

from game.battle.model.conditions import CONDITIONS
from game.draw.compositor.scene import badges_of, picture_of
from game.files.maps.game_map import MapArt
from tests.battles import fight
from tests.players import picture_for_players


@pytest.mark.parametrize("condition", CONDITIONS)
@pytest.mark.parametrize("draw", [picture_of, picture_for_players])
def test_every_condition_shows_on_an_enemys_token(condition, draw):
    battle = fight("A . b")
    figure = replace(battle["b"], conditions=frozenset([condition]))
    struck = replace(battle.state, figures={**battle.state.figures, figure.id: figure})
    before, after = (draw(state, MapArt(), {}, ppi=40) for state in (battle.state, struck))
    assert badges_of(figure) == (CONDITIONS[condition].icon,)
    assert pygame.image.tobytes(before, "RGB") != pygame.image.tobytes(after, "RGB")
