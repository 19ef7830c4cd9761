"""Battles that the computer plays against itself."""

from collections.abc import Mapping

from game.ai.computer_view import view_for
from game.ai.players import LEVELS, carried_on, next_command
from game.battle.engine.history import Battle
from game.battle.model.scenario import Scenario
from game.rules.commands import CallOff, RollInitiative
from game.rules.rule_sets import RULE_SETS

ROUND_LIMIT = 100


def play_out(
    scenario: Scenario,
    seed: int,
    levels: Mapping[str, str] | None = None,
) -> Battle:
    """One whole battle. Sides that `levels` doesn't name are played by the rookie."""
    battle, advice = Battle(RULE_SETS[scenario.setup.rules], scenario.first_state(seed)), None
    battle.play(RollInitiative())
    while figure := battle.state.acting:
        if battle.state.round > ROUND_LIMIT:
            battle.play(CallOff())
        else:
            level = LEVELS[(levels or {}).get(figure.side, "rookie")]
            advice = (advice and carried_on(battle, advice)) or level(view_for(battle))
            battle.play(next_command(battle, advice))
    return battle
