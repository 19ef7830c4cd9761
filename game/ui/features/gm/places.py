"""Where a group stands when the GM puts it down."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.battle.model.stats import StatBlock
from game.board.board import board_for
from game.board.marker_lists import cells_under
from game.grid.cells import CELL_FEET, Cell
from game.rules.combat.traps import shunned
from game.rules.setup.deployment import Placer
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import place_name

_NEARBY = 30
"""How many of the nearest places by path a formation may spread over."""
_OFF_THE_TRAIL = 2
_DETOUR = 2


def _placer_without(state: State, figures: Iterable[Figure]) -> Placer:
    return Placer(state.with_figures(replace(figure, status="removed") for figure in figures))


def _trapped(state: State, figure: Figure) -> set[Cell]:
    """The cells of the traps that it knows to keep off."""
    return {cell for trap in shunned(state, figure) for cell in cells_under(trap)}


def in_formation(state: State, leader: Figure, rest: Sequence[Figure], at: Cell) -> list[Figure]:
    """The leader at a cell, and the rest as they stood round it, or closer if walls are in the way.

    One for whom there is no room stays behind.
    """
    grid, placer = state.terrain.grid, _placer_without(state, [leader, *rest])
    (x, y), (from_x, from_y) = grid.centre(at), grid.centre(leader.cell)
    placer.take(leader.stats, at)
    placed = [replace(leader, at=at)]
    for figure in rest:
        own_x, own_y = grid.centre(figure.cell)
        wanted = grid.cell_at((own_x - from_x + x, own_y - from_y + y))
        trapped = _trapped(state, figure)
        if near := [
            each for each in placer.round(figure.stats, at, _NEARBY) if each not in trapped
        ]:
            place = wanted if wanted in near else near[0]
            placer.take(figure.stats, place)
            placed.append(replace(figure, at=place))
    return placed


def gathered(
    state: State, members: Sequence[StatBlock], at: Cell, leaving: Iterable[Figure]
) -> list[Cell]:
    """A place for each, as near the cell as can be, or for as many of the first as have room."""
    placer, places = _placer_without(state, leaving), []
    for stats in members:
        if not (near := placer.round(stats, at, 1)):
            break
        placer.take(stats, near[0])
        places += near
    return places


def way_dragged(state: State, figure: Figure, trail: Sequence[Cell], to: Cell) -> tuple[Cell, ...]:
    """The places passed on the walk that a drag stands for. None if it was lifted over walls.

    The walk keeps near the pointer's trail, or else is hardly longer than that. It goes round
    a found trap if it can.
    """
    grid, board = state.terrain.grid, board_for(state.terrain, state.open_doors)
    rings = [set(trail)]
    for _ in range(_OFF_THE_TRAIL + 1):
        rings.append(
            {near for cell in rings[-1] for near in grid.neighbours(cell)}.difference(*rings)
        )
    longest = round(_DETOUR * len(trail)) * CELL_FEET
    trapped = _trapped(state, figure) - {figure.cell, to}
    fences = ((rings[-1], None), (set[Cell](), longest))
    detours = [(fence | trapped, limit) for fence, limit in fences if trapped]
    for fence, limit in (*detours, *fences):
        routes = board.routes(
            figure.cell, figure.stats.size, odd=False, diagonals="5", blocked=fence, limit=limit,
            goals=[to],
        )  # fmt: skip
        if routes.nearest_goal():
            path = routes.path_to(to)
            room_for = partial(space_of(state).room_for, figure)
            places = groupby((at for at in path if not room_for(at)), partial(place_name, state))
            return tuple(next(cells) for _, cells in places)[:-1]
    return ()
