"""Short, medium and long range."""

from game.battle.commands import Refusal
from game.battle.figure import Figure
from game.battle.house_rules import HouseRules
from game.battle.plans import Modifier
from game.battle.state import State
from game.grid.cells import Feet
from game.rules.common.spaces import space_of


def band_ends(house: HouseRules, short: Feet) -> tuple[Feet, Feet, Feet]:
    return short, short * house.medium_range_multiple, short * house.long_range_multiple


def range_modifier(
    state: State, shooter: Figure, target: Figure, short: Feet
) -> Modifier | Refusal:
    house, space = state.house, space_of(state)
    ends = band_ends(house, short)
    band = space.range_band(shooter, target, ends)
    if band is None:
        return Refusal("out of range", space.out_of_range_text(shooter, target, ends[-1]))
    name = ("short", "medium", "long")[band]
    return Modifier(f"{name} range", (0, house.medium_range, house.long_range)[band])
