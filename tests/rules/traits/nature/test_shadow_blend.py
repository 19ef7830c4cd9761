import pytest

from game.battle.model.events import TerrainChanged
from game.board.markers import Light, Markers
from game.rules.combat.sight import why_unseen
from game.rules.gm.changes import ChangeTerrain
from tests.battles import fight
from tests.brawls import under_both


@under_both
@pytest.mark.parametrize(
    ("light", "why"), [("bright", None), ("dim", "target in shadow"), ("dark", "target in shadow")]
)
def test_only_daylight_shows_it_and_a_lamp_does_not(rules, light, why):
    battle = fight("A a", rules=rules, a={"traits": {"shadow_blend": "yes"}})
    lamp = Light(battle["a"].cell, 20)
    battle.play(ChangeTerrain(TerrainChanged(markers=Markers(light, (lamp,)))))
    assert why_unseen(battle.state, battle["A"], battle["a"]) == why
    assert (battle.aim("a").chance("hit") < 0.5) == bool(why)
