"""Ganging up: +1 in melee for each attacker past the first."""

from game.battle.figure import Figure
from game.battle.state import State
from game.rules.common.engagement import engaged_with

MOST_BONUS = 7


def gang_up_bonus(state: State, attacker: Figure, target: Figure) -> int:
    if not state.house.ganging_up:
        return 0
    return min(MOST_BONUS, len([f for f in engaged_with(state, target) if f.id != attacker.id]))
