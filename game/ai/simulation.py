"""Battles that the computer plays against itself."""

from collections.abc import Mapping

from game.ai.openings import Openings
from game.ai.outlook import outlook
from game.ai.players import LEVELS, carried_on, next_command
from game.battle.history import Battle
from game.battle.scenario import Scenario
from game.rules.common.commands import CallOff, RollInitiative
from game.rules.rule_sets import RULE_SETS

ROUND_LIMIT = 100


def play_out(
    scenario: Scenario,
    seed: int,
    levels: Mapping[str, str] | None = None,
    openings: Openings | None = None,
) -> Battle:
    """One whole battle. Sides that `levels` doesn't name are played by the rookie."""
    rules, first = RULE_SETS[scenario.setup.rules], scenario.first_state(seed)
    battle, openings = Battle(rules, first), openings or Openings()
    battle.play(RollInitiative())
    start = battle.state
    battle = Battle(rules, first, [*battle.records, *openings.after(start)])
    _fight(battle, levels or {})
    openings.note(start, battle.records[1:])
    return battle


def _fight(battle: Battle, levels: Mapping[str, str]) -> None:
    advice = None
    while figure := battle.state.acting:
        if battle.state.round > ROUND_LIMIT:
            battle.play(CallOff())
        else:
            level = LEVELS[levels.get(figure.side, "rookie")]
            advice = (advice and carried_on(battle, advice)) or level(outlook(battle))
            battle.play(next_command(battle, advice))
