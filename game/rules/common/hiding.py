"""Hidden figures are found by walking into them or up to them."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.battle.figure import Figure, Position
from game.battle.state import State
from game.grid.cells import CELL_FEET
from game.rules.common.spaces import space_of


def cut_short(
    state: State, mover: Figure, path: Sequence[Position]
) -> tuple[Sequence[Position], list[Figure]]:
    """The part of the path that is walked before someone is found, and who is found."""
    watched = [enemy for enemy in state.enemies_of(mover) if enemy.hidden or mover.hidden]
    if not watched:
        return path, []
    space = space_of(state)
    walked = 0
    for steps, at in enumerate(path, 1):
        there = replace(mover, at=at)
        met = [enemy for enemy in watched if space.reaches(there, enemy, CELL_FEET)]
        if not space.occupants(mover, at):
            walked = steps
        if met:
            return path[:walked], [figure for figure in (mover, *met) if figure.hidden]
    return path, []
