import random

import pytest

from game.battle.engine.history import Battle
from game.files.maps.game_map import MapArt
from game.files.saves import SavedBattle, packed, unpacked
from game.rules.commands import EndTurn
from game.rules.siege.dodge import Dodge
from tests.battles import fight


@pytest.mark.parametrize("seed", range(5))
def test_every_line_ever_played_can_be_returned_to_and_is_listed_once(seed, tmp_path):
    rng, battle, played = random.Random(seed), fight("A.....b"), []
    for _ in range(60):
        if (roll := rng.random()) < 0.25:
            battle.cursor = rng.randint(0, battle.cursor)
        elif roll < 0.35 and (lines := battle.abandoned()):
            battle.return_to(rng.choice(lines))
        elif roll < 0.45:
            battle = unpacked(tmp_path, packed(SavedBattle("", battle, MapArt(), {}, {}))).battle
        else:
            legal = [c for c in (EndTurn(), Dodge()) if not battle.rules.check(battle.state, c)]
            battle.play(rng.choice(legal))
        played.append(list(battle.records))
        assert battle.states == Battle(battle.rules, battle.states[0], battle.records).states
    ends = {repr(a) for a in played if not any(a == b[: len(a)] != b for b in played)}
    listed = [repr(line.records) for line in battle.abandoned()]
    assert len(listed) > 1 and sorted(listed) == sorted(ends - {repr(battle.records)})
