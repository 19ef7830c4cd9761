"""The painters of the spaces, by the name that a state gives."""

from game.battle.model.state import State
from game.draw.spaces import grid, zones
from game.draw.spaces.painter import SpacePainter

PAINTERS: dict[str, SpacePainter] = {"grid": grid, "zones": zones}


def painter_of(state: State) -> SpacePainter:
    return PAINTERS[state.space]
