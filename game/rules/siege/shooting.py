"""Shooting: the range bands, and a melee, whose fighters are cover and may take the shot."""

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.house_rules import HouseRules
from game.battle.model.plans import Modifier
from game.battle.model.state import State
from game.board.terrain import Cover
from game.grid.cells import Feet
from game.rules.combat.engagement import opponents_of
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import words_of


def band_ends(house: HouseRules, short: Feet) -> tuple[Feet, Feet, Feet]:
    return short, short * house.medium_range_multiple, short * house.long_range_multiple


def range_modifier(
    state: State, shooter: Figure, target: Figure, short: Feet
) -> Modifier | Refusal:
    house, space = state.house, space_of(state)
    ends = band_ends(house, short)
    band = space.range_band(shooter, target, ends)
    if band is None:
        return Refusal("out of range", words_of(state).out_of_range(shooter, target, ends[-1]))
    name = ("short", "medium", "long")[band]
    return Modifier(f"{name} range", (0, house.medium_range, house.long_range)[band])


def in_the_way(state: State, shooter: Figure, target: Figure) -> list[Figure]:
    if not state.house.shooting_into_melee:
        return []
    others = (other for other in opponents_of(state, target) if other.id != shooter.id)
    others = (other for other in others if shooter.side not in other.lost_to)
    return [other for other in others if space_of(state).cover(shooter, other) < Cover.FULL]


def melee_cover(opponents: int) -> Cover:
    """
    >>> [melee_cover(opponents).fraction for opponents in (0, 1, 2, 3, 5, 6, 9)]
    [0.0, 0.25, 0.25, 0.5, 0.5, 0.75, 0.75]
    """
    return Cover(min(opponents // 3 + 1, Cover.THREE_QUARTERS)) if opponents else Cover.NONE
