"""Choosing among the paths to a place, by their cost and the attacks of opportunity they give."""

from collections.abc import Sequence

from game.battle.figure import Position
from game.battle.state import State
from game.grid.cells import Cell
from game.rules.common.commands import Move
from game.rules.common.grid_runs import straight_lines
from game.rules.common.spaces import space_of
from game.rules.d20 import opportunity
from game.rules.d20.movement import check_movement, leaves_safely
from game.rules.d20.turn import allowance


def _threats(state: State) -> dict[Position, int]:
    threats = opportunity.threats(state)
    if leaves_safely(state):
        threats.pop(state.current()[0].at, None)
    return threats


def safest_paths(state: State, via: Sequence[Position]) -> dict[Position, tuple[Position, ...]]:
    (mover, turn), space = state.current(), space_of(state)
    limit = allowance(state).full
    fronts = space.paths(mover, turn.odd_diagonal, _threats(state), limit=limit, via=via)
    free = [at for at in fronts if not space.occupants(mover, at)]
    if turn.gait == "run":
        return {at: run for at in free if (run := _run_to(state, at))}
    best = {at: min(fronts[at], key=lambda path: (path.provoked, path.feet)).steps for at in free}
    return {at: steps for at, steps in best.items() if steps}


def _run_to(state: State, end: Position) -> tuple[Position, ...] | None:
    assert isinstance(end, Cell)
    lines = straight_lines(state.terrain.grid, state.current()[0].cell, end)
    return next((line for line in lines if not check_movement(state, Move(line))), None)


def cheapest_path(state: State, stops: Sequence[Position]) -> tuple[Position, ...] | None:
    (mover, turn), (*via, goal) = state.current(), stops
    fronts = space_of(state).paths(
        mover, turn.odd_diagonal, _threats(state), limit=None, via=via, goal=goal
    )
    if not fronts.get(goal):
        return None
    return min(fronts[goal], key=lambda path: (path.feet, path.provoked)).steps
