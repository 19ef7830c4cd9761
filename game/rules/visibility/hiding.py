"""Hidden figures are found by walking into them or up to them, or opening a door on them."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace

from game.battle.model.events import Revealed, Tallied, TraitUsed
from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.battle.protocols.space import Space, Stride
from game.grid.cells import CELL_FEET, Feet
from game.rules.spaces.registry import space_of


def found_beside(state: State, figure: Figure) -> list[Figure]:
    """Who comes to light with the figure standing where it says: it, its enemies or both."""

    def is_unmet(other: Figure) -> bool:
        return other.hidden or figure.side in other.lost_to

    enemies = state.enemies_of(figure, waiting=True)
    watched = [enemy for enemy in enemies if figure.hidden or is_unmet(enemy)]
    space = space_of(state)
    if not watched:
        return []
    in_its_place = [*space.occupants(figure, figure.at), *space.in_the_way(figure, figure.at)]
    met = [e for e in watched if e in in_its_place or space.reaches(figure, e, CELL_FEET)]
    return list(filter(is_unmet, (figure, *met))) if met else []


def cut_short(
    state: State, mover: Figure, path: Sequence[Position], heights: Sequence[Feet | None] = ()
) -> tuple[Sequence[Position], list[Figure]]:
    """The part of the path that is walked before someone is found, and who is found.

    `heights` are the mover's after each step that changes it.
    """
    if not any(figure.hidden or figure.lost_to for figure in state.standing()):
        return path, []
    space = space_of(state)
    walked = 0
    for steps, (at, height) in enumerate(zip_longest(path, heights), 1):
        mover = mover if height is None else replace(mover, height=height)
        if not (space.occupants(mover, at) or space.in_the_way(mover, at)):
            walked = steps
        if found := found_beside(state, replace(mover, at=at)):
            if walked < steps and (spot := _free_spot(space, replace(mover, at=at))):
                before = path[: steps - 1]
                return (before if spot == (mover.at, *before)[-1] else (*before, spot)), found
            return path[:walked], found
    return path, []


def meeting(state: State, mover: Figure, found: Sequence[Figure]) -> Resolving[State]:
    """Brings to light those who were found. The mover may have had to stop out of their reach."""
    for figure in found:
        if state.figures[figure.id].hidden:
            state = yield Revealed(figure.id)
        if mover.side in state.figures[figure.id].lost_to:
            state = yield TraitUsed(mover.id, "runs into someone in the dark")
            if state.turn:
                state = yield Tallied(figure.id, _run_into_by(mover), state.round)
    return state


def was_run_into(state: State, figure: Figure) -> bool:
    """By the acting figure, in this turn."""
    mover = state.acting
    return mover is not None and figure.tallies.get(_run_into_by(mover)) == state.round


def _run_into_by(mover: Figure) -> str:
    return f"round that {mover.id} ran into it"


def _free_spot(space: Space, figure: Figure) -> Position | None:
    """One that is no distance from where it says, as another spot of the same zone is."""
    spot = space.room_near(figure)
    stride = space.stride(figure, spot, False) if spot else None
    return spot if isinstance(stride, Stride) and not stride.feet else None
