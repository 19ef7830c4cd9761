"""The kinds of space, by the name that a state gives."""

from collections.abc import Callable

from game.battle.space import Space
from game.battle.state import State
from game.rules.common.grid_space import GridSpace
from game.rules.common.zone_space import ZoneSpace

SPACES: dict[str, Callable[[State], Space]] = {"grid": GridSpace, "zones": ZoneSpace}


def space_of(state: State) -> Space:
    return SPACES[state.space](state)
