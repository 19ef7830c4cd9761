"""The kinds of space, by the name that a state gives."""

from game.battle.model.state import State
from game.battle.protocols.space import Space
from game.rules.spaces.grid_space import GridSpace
from game.rules.spaces.zone_space import ZoneSpace

SPACES: dict[str, type[GridSpace | ZoneSpace]] = {"grid": GridSpace, "zones": ZoneSpace}

_latest: tuple[State, Space] | None = None


def space_of(state: State) -> Space:
    # Rules ask this more than anything else, and mostly of one state many times running.
    global _latest
    latest = _latest
    if latest is None or latest[0] is not state:
        space = latest[1] if latest else None
        if not (isinstance(space, GridSpace) and space.serves(state)):
            space = SPACES[state.space](state)
        latest = _latest = state, space
    return latest[1]
