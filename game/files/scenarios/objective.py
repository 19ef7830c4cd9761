"""The `[objective]` table."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from game.battle.model.objectives import (
    GOALS,
    MOST_ROUNDS,
    Goal,
    Objective,
)
from game.battle.model.state import State
from game.files.errors import FileError, mend_for
from game.files.toml import values
from game.files.toml.tables import Table
from game.rules.rounds.objectives import cells_named, concerned, goal_of
from game.warbands.measures import Valuer

OWN_KEYS: dict[Goal, tuple[str, ...]] = {
    "hold-ground": ("needs", "area"),
    "last-band-standing": (),
    "slay-the-leader": ("side",),
    "break-through": ("needs", "side", "area"),
    "survive": ("side",),
}


def read_objective(file: Table, sides: Sequence[str]) -> Objective | None:
    if "objective" not in file:
        return None
    table = file.table("objective", Objective.__struct_fields__)
    kind = table.need("kind", _goal)
    for key in table.raw.keys() - {"kind", "rounds", "scored_in", *OWN_KEYS[kind]}:
        raise table.error(f"'{key}' means nothing to the objective '{kind}'")
    count = partial(values.whole_number, least=1, most=MOST_ROUNDS)
    first = sides[0] if kind == "survive" and sides else None
    return Objective(
        kind,
        table.get("rounds", count, GOALS[kind].usual_rounds),
        table.get("needs", count, None),
        table.get("side", partial(values.one_of, words=sides), first),
        table.get("area", values.name, None),
        table.get("scored_in", values.measure, None),
    )


def _goal(value: object) -> Goal:
    typed = values.one_of(str(value).strip().replace(" ", "-"), GOALS)
    return next(goal for goal in GOALS if goal == typed)


def check_objective(path: Path, state: State, own_areas: bool) -> None:
    """`own_areas` is whether the file deploys a side somewhere other than the map would."""
    if problem := missing_area(state, own_areas):
        raise FileError(path, problem, "objective")


def missing_area(state: State, own_areas: bool = False) -> str | None:
    """What the objective needs of the map, and does not find there."""
    if (objective := state.objective) is None:
        return None
    if objective.area is not None:
        if not cells_named(state.terrain, objective.area):
            names = sorted({area.name for area in state.terrain.areas})
            mend = mend_for(objective.area, names)
            return f"the map has no area '{objective.area}'{mend}"
    elif objective.kind == "break-through":
        goals = (goal_of(state, side) for side in concerned(state, objective))
        if own_areas or not all(goals):
            return "'area' is missing: name the area of the map to break through to"
    return None


def objective_keys(objective: Objective) -> dict[str, Any]:
    return {key: value for key, value in asdict(objective).items() if value}


def valued(state: State) -> State:
    """With each figure's value, which an objective is scored by."""
    if state.objective is None:
        return state
    valuer = Valuer(state.objective.measure, state.rules, state.house)
    return state.with_figures(
        replace(figure, value=str(valuer.of(figure.stats))) for figure in state.figures.values()
    )
