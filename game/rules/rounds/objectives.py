"""Scoring and judging a battle's objective."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import Any

from game.battle.model.events import Scored, StatusChanged
from game.battle.model.figure import Figure
from game.battle.model.objectives import Objective
from game.battle.model.state import Outcome, State
from game.battle.protocols.rule_set import Resolving
from game.grid.cells import Cell
from game.rules.rounds.arrivals import call_off_arrivals
from game.rules.rounds.ending import sides_in_the_fight
from game.rules.rounds.leaders import leader_of
from game.rules.rounds.objective_areas import goal_of, ground_to_hold
from game.rules.spaces.registry import space_of


def value_of(figure: Figure) -> Fraction:
    """One that was never valued, such as the GM's newcomer, is worth its rating or level."""
    return Fraction(figure.value or figure.stats.cr or figure.stats.level)


def worth(figures: Iterable[Figure]) -> Fraction:
    return sum(map(value_of, figures), Fraction())


def surviving_value(state: State, side: str) -> Fraction:
    return worth(figure for figure in state.standing() if figure.side == side)


def concerned(state: State, objective: Objective) -> list[str]:
    """The sides that must survive, break through or guard their leaders."""
    return [side.name for side in state.sides if objective.side in (None, side.name)]


def _standing_on(state: State, side: str, cells: Collection[Cell]) -> list[Figure]:
    """The helpless don't count, and nor do the hidden, or the score would betray them."""
    space, ground = space_of(state), frozenset(cells)
    own = (f for f in state.standing() if f.side == side and not (f.hidden or f.is_helpless))
    return [figure for figure in own if not ground.isdisjoint(space.cells(figure))]


def value_on_the_ground(state: State, objective: Objective) -> dict[str, Fraction]:
    cells = ground_to_hold(state.terrain, objective.area).cells
    return {side.name: worth(_standing_on(state, side.name, cells)) for side in state.sides}


def holder(state: State, objective: Objective) -> str | None:
    """Who has more Unit Value on the ground than anyone else."""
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
    return _at_the_limit(state, objective, points) if state.round >= objective.rounds else None


def _at_the_limit(state: State, objective: Objective, points: dict[str, int]) -> Outcome:
    """Points decide it, and then surviving Unit Value."""
    named = objective.side if objective.side in points else None
    if named and objective.kind in ("survive", "slay-the-leader"):
        return Outcome(named, "survived")
    if named and objective.kind == "break-through":
        defenders = {side: surviving_value(state, side) for side in points if side != named}
        return Outcome(_best(defenders), "line held")
    if winner := _best(points):
        return Outcome(winner, "points")
    return Outcome(_best({s: (n, surviving_value(state, s)) for s, n in points.items()}), "value")
