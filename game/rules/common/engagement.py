"""Who is engaged with whom."""

from game.battle.figure import Figure
from game.battle.state import State
from game.rules.common.spaces import space_of


def able_enemies(state: State, figure: Figure) -> list[Figure]:
    """Those who would strike at it if it were within their reach and sight."""
    if figure.hidden:
        return []
    return [e for e in state.enemies_of(figure) if e.can_act and not e.hidden and e.stats.reach]


def engaged_with(state: State, figure: Figure) -> list[Figure]:
    space = space_of(state)
    return [e for e in able_enemies(state, figure) if space.engages(e, figure)]
