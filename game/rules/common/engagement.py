"""Who is engaged with whom."""

from game.battle.figure import Figure
from game.battle.state import State
from game.rules.common.spaces import space_of


def able_enemies(state: State, figure: Figure) -> list[Figure]:
    """Those who would strike at it if it were within their reach and sight."""
    return _able(state.enemies_of(figure), figure)


def engaged_with(state: State, figure: Figure) -> list[Figure]:
    space = space_of(state)
    near = space.enemies_near(figure)
    return near and [enemy for enemy in _able(near, figure) if space.engages(enemy, figure)]


def _able(enemies: list[Figure], figure: Figure) -> list[Figure]:
    if figure.hidden:
        return []
    return [e for e in enemies if e.can_act and not e.hidden and e.stats.reach]
