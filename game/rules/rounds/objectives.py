"""A battle's objective: the ground that it is about, and its scoring and judging."""

import math
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from game.battle.model.events import Scored, StatusChanged
from game.battle.model.figure import Figure
from game.battle.model.objectives import Objective
from game.battle.model.state import Outcome, State
from game.battle.protocols.rule_set import Resolving
from game.board.board import board_for
from game.board.terrain import Area, Terrain
from game.grid.cells import Cell, Point
from game.grid.grid import Grid
from game.rules.rounds.arrivals import call_off_arrivals
from game.rules.rounds.ending import sides_in_the_fight
from game.rules.rounds.leaders import leader_of
from game.rules.spaces.registry import space_of

MIDDLE = "The middle"
_MIDDLE_RADIUS = 1.6


def cells_named(terrain: Terrain, name: str, kind: str | None = None) -> frozenset[Cell]:
    areas = (a for a in terrain.areas if a.name.casefold() == name.casefold())
    return frozenset(cell for area in areas if kind in (None, area.kind) for cell in area.cells)


def deployment_area(state: State, side: str) -> frozenset[Cell]:
    """The one with its name, or else with its number."""
    number = str(state.side_index(side) + 1)
    return cells_named(state.terrain, side, "deploy") or cells_named(
        state.terrain, number, "deploy"
    )


@lru_cache(maxsize=8)
def ground_to_hold(terrain: Terrain, name: str | None) -> Area:
    """The area named, or else the map's own objective, or else its middle."""
    if name is None:
        name = next((area.name for area in terrain.areas if area.kind == "objective"), None)
        if name is None:
            return Area("objective", MIDDLE, middle_of(terrain))
        return Area("objective", name, tuple(sorted(cells_named(terrain, name, "objective"))))
    return Area("objective", name, tuple(sorted(cells_named(terrain, name))))


def middle_of(terrain: Terrain) -> tuple[Cell, ...]:
    """The floor round the spot nearest to the centre where someone can stand."""
    grid, board = terrain.grid, board_for(terrain, terrain.doors_open_at_start())
    centre = grid.extent[0] / 2, grid.extent[1] / 2
    floor = {c: math.dist(grid.centre(c), centre) for c in grid.cells() if board.can_stand(c)}
    nearest = min(floor.values(), default=0)
    return tuple(cell for cell, gap in floor.items() if gap <= nearest + _MIDDLE_RADIUS)


def hearts_of(grid: Grid, cells: Collection[Cell]) -> list[Cell]:
    """All that tie for the nearest to their middle, since any one of them favours a side."""
    middle = middle_point(grid, cells)
    gaps = {cell: round(math.dist(grid.centre(cell), middle), 6) for cell in cells}
    least = min(gaps.values())
    return sorted(cell for cell, gap in gaps.items() if gap == least)


def heart_of(grid: Grid, cells: Collection[Cell]) -> Cell:
    """One of their `hearts_of`, for where fairness is not at stake."""
    return hearts_of(grid, cells)[0]


def middle_point(grid: Grid, cells: Collection[Cell]) -> Point:
    xs, ys = zip(*map(grid.centre, cells), strict=True)
    return math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)


def goal_of(state: State, side: str) -> frozenset[Cell]:
    """Where it must break through to: the area named, or else the furthest enemy's home."""
    if state.objective and state.objective.area is not None:
        return cells_named(state.terrain, state.objective.area)
    grid, own = state.terrain.grid, deployment_area(state, side)
    homes = (deployment_area(state, other.name) for other in state.sides if other.name != side)
    start = grid.centre(heart_of(grid, own)) if own else (0, 0)
    return max(
        filter(None, homes),
        key=lambda home: math.dist(start, grid.centre(heart_of(grid, home))),
        default=frozenset(),
    )


def value_of(figure: Figure) -> Fraction:
    """One that was never valued, such as the GM's newcomer, is worth its rating or level."""
    return Fraction(figure.value or figure.stats.cr or figure.stats.level)


def worth(figures: Iterable[Figure]) -> Fraction:
    return sum(map(value_of, figures), Fraction())


def surviving_value(state: State, side: str) -> Fraction:
    return worth(figure for figure in state.fighting() if figure.side == side)


def concerned(state: State, objective: Objective) -> list[str]:
    """The sides that must survive, break through or guard their leaders."""
    return [side.name for side in state.sides if objective.side in (None, side.name)]


def is_in_the_air(state: State, figure: Figure) -> bool:
    """It counts for no objective there, or one flyer out of reach would win them all."""
    return figure.height > 0 and space_of(state).is_aloft(figure)


def value_kept(state: State, side: str) -> Fraction:
    return worth(f for f in state.fighting() if f.side == side and not is_in_the_air(state, f))


def value_to_keep(state: State, objective: Objective, side: str) -> Fraction:
    band = (f for f in state.figures.values() if f.side == side and f.status != "removed")
    return worth(band) * objective.must_keep / 100


def _standing_on(state: State, side: str, cells: Collection[Cell]) -> list[Figure]:
    """The helpless don't count, and nor do the hidden, or the score would betray them."""
    space, ground = space_of(state), frozenset(cells)
    own = (f for f in state.fighting() if f.side == side and not (f.hidden or f.is_helpless))
    return [f for f in own if not (ground.isdisjoint(space.cells(f)) or is_in_the_air(state, f))]


def value_on_the_ground(state: State, objective: Objective) -> dict[str, Fraction]:
    cells = ground_to_hold(state.terrain, objective.area).cells
    return {side.name: worth(_standing_on(state, side.name, cells)) for side in state.sides}


def holder(state: State, objective: Objective) -> str | None:
    """Who has more value on the ground than anyone else."""
    values = value_on_the_ground(state, objective)
    return _best({side: value for side, value in values.items() if value})


def points_needed(objective: Objective) -> int:
    return objective.needs or -(-objective.rounds // 2)


def through(state: State, side: str) -> int:
    return len(_standing_on(state, side, goal_of(state, side)))


def figures_needed(state: State, objective: Objective, side: str) -> int:
    band = sum(f.side == side and f.status != "removed" for f in state.figures.values())
    return objective.needs or max(1, -(-band // 2))


def _best(scores: Mapping[str, Any]) -> str | None:
    """None if the best is shared."""
    top = max(scores.values(), default=None)
    best = [side for side, score in scores.items() if score == top]
    return best[0] if len(best) == 1 else None


def leaderless(state: State) -> list[str]:
    """The sides that have lost the leader who was to be slain."""
    if state.objective is None or state.objective.kind != "slay-the-leader":
        return []
    leaders = filter(None, (leader_of(state, side) for side in concerned(state, state.objective)))
    return [leader.side for leader in leaders if not (leader.is_standing or leader.is_due)]


def won_by_slaying(state: State) -> Outcome | None:
    if not (beaten := leaderless(state)):
        return None
    fighting = sides_in_the_fight(state)
    left = fighting.difference(beaten)
    if fighting.isdisjoint(beaten) or len(left) > 1:
        return None
    return Outcome(next(iter(left), None), "leader slain")


def rout(state: State) -> Resolving[State]:
    """While others fight on, those who have lost their leader run."""
    for side in leaderless(state):
        for figure in state.standing():
            if figure.side == side:
                state = yield StatusChanged(figure.id, "fled")
        state = yield from call_off_arrivals(state, side)
    return state


def score_the_round(state: State) -> Resolving[State]:
    objective = state.objective
    if objective and objective.kind == "hold-ground" and (side := holder(state, objective)):
        state = yield Scored(side)
    return state


def outcome_of_the_round(state: State) -> Outcome | None:
    """Once a round has been scored."""
    if (objective := state.objective) is None:
        return None
    fighting = sides_in_the_fight(state)
    points = dict.fromkeys(fighting, 0)
    if objective.kind == "hold-ground":
        points = {side.name: side.score for side in state.sides if side.name in fighting}
        if max(points.values()) >= points_needed(objective) and (winner := _best(points)):
            return Outcome(winner, "ground held")
    elif objective.kind == "break-through":
        runners = fighting.intersection(concerned(state, objective))
        points |= {side: through(state, side) for side in runners}
        done = {s: points[s] for s in runners if points[s] >= figures_needed(state, objective, s)}
        if winner := _best(done):
            return Outcome(winner, "broke through")
    # A dungeon has many fights, and none of them is against the clock.
    is_timed = state.computer_gm is None or objective.kind == "survive"
    is_up = is_timed and state.round >= objective.rounds
    return _at_the_limit(state, objective, points) if is_up else None


def _at_the_limit(state: State, objective: Objective, points: dict[str, int]) -> Outcome:
    """Points decide it, and then surviving value."""
    named = objective.side if objective.side in points else None
    others = {side: surviving_value(state, side) for side in points if side != named}
    if named and objective.kind in ("survive", "slay-the-leader"):
        is_overrun = value_kept(state, named) < value_to_keep(state, objective, named)
        return Outcome(_best(others), "overrun") if is_overrun else Outcome(named, "survived")
    if named and objective.kind == "break-through":
        return Outcome(_best(others), "line held")
    if winner := _best(points):
        return Outcome(winner, "points")
    return Outcome(_best({s: (n, surviving_value(state, s)) for s, n in points.items()}), "value")
