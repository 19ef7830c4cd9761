"""Shooting into a melee: the target's opponents are its cover, and may take the shot."""

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.board.terrain import Cover
from game.rules.combat.engagement import opponents_of
from game.rules.spaces.registry import space_of


def in_the_way(state: State, shooter: Figure, target: Figure) -> list[Figure]:
    if not state.house.shooting_into_melee:
        return []
    others = (other for other in opponents_of(state, target) if other.id != shooter.id)
    return [other for other in others if space_of(state).cover(shooter, other) < Cover.FULL]


def melee_cover(opponents: int) -> Cover:
    """
    >>> [melee_cover(opponents).fraction for opponents in (0, 1, 2, 3, 5, 6, 9)]
    [0.0, 0.25, 0.25, 0.5, 0.5, 0.75, 0.75]
    """
    return Cover(min(opponents // 3 + 1, Cover.THREE_QUARTERS)) if opponents else Cover.NONE
