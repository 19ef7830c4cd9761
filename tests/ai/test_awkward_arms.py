"""Every level of computer player can fight with a weapon that is not just swung."""

import pytest
from msgspec.structs import replace

from game.ai.computer_view import view_for
from game.ai.players import LEVELS, play_out
from game.battle.model.effects import Effect
from game.battle.model.events import Attacked
from game.battle.model.scenario import Scenario
from game.rules.combat.effects import LayEffect
from game.rules.commands import Strike
from tests.battles import BOW, PIKE, fight

POST = {"attacks": (), "speed": 0, "hp": 20, "ac": 5}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("rules", "picture", "arms", "rounds_a_blow"),
    [
        ("d20", "A . . . . b", {"attacks": (replace(BOW, name="light crossbow"),)}, 1),
        ("d20", "A . . . . b", {"attacks": (replace(BOW, name="heavy crossbow"),)}, 2),
        ("d20", ". . . A b .", {"attacks": (PIKE,)}, 1),
        ("d20", "A . . b . .", {"size": "tiny"}, 1),
        ("siege", "A . . b . .", {"size": "tiny"}, 1),
    ],
)
def test_it_attacks_as_often_as_the_rules_allow(level, rules, picture, arms, rounds_a_blow):
    state = fight(picture, rules=rules, turn=None, A=arms, b=POST).state
    battle = play_out(Scenario("Drill", state), 1, {"heroes": level})
    blows = sum(isinstance(e, Attacked) for record in battle.records for e in record.events)
    assert battle.state.outcome.winner == "heroes"
    assert battle.state.round <= blows * rounds_a_blow


def test_no_walk_is_planned_past_a_sleeper_whom_the_blow_will_wake():
    picture = ". . . . . .\n. . . . . .\n. . . a A .\nb . . . . ."
    battle = fight(picture, A={"hp": 5}, a={"hp": 6}, b={"ac": 22})
    sleep = Effect("sleep", "defenceless", ends_on_damage=True, rounds=1)
    battle.roll(LayEffect(battle["a"].id, sleep))
    assert LEVELS["veteran"](view_for(battle)).commands == (Strike(battle["a"].id),)
