"""Where a figure wants to be: near the enemy, in line with its band, and on the objective."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.style import Style
from game.ai.veteran.survey import NO_WAY, Bools, Survey
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.grid.cells import CELL_FEET, Cell
from game.rules.odds.table import Floats
from game.rules.rounds.objectives import (
    concerned,
    goal_of,
    ground_to_hold,
    holder,
    is_in_the_air,
    points_needed,
)
from game.rules.spaces.registry import space_of

_ARCHERS_DISTANCE = 30
_LOSING_GROUND = 5
"""The attacks that it gives for the ground when the enemy has all but won it."""
_OUTSCORED = 0.3
_COMING = 150
"""A band does not lie in wait for an enemy who is further off."""
_NEAR_ENOUGH = 35
_BEHIND = 10
"""How far a shooter keeps behind the foremost fighter."""


class ObjectiveWeights(NamedTuple):
    """What the objective asks of a side. Weights are in attacks."""

    cells: Collection[Cell] = ()
    words: str = ""
    """As in "makes for the bridge"."""
    draw: float = 0
    """For each turn's walk nearer to the cells."""
    standing: float = 0
    """For being on them."""
    keenness: float = 1
    """How much it wants to close with the enemy, as a share of the usual."""
    care: float = 1
    """Its caution, as a share of the usual."""


def objective_weights(view: State, me: Figure) -> ObjectiveWeights:
    objective = view.objective
    if objective is None:
        return ObjectiveWeights()
    ours = me.side in concerned(view, objective)
    late = view.round / objective.rounds
    if objective.kind == "hold-ground":
        ground = ground_to_hold(view.terrain, objective.area)
        name = ground.name.lower() if ground.name.startswith("The ") else "the objective"
        theirs = max((side.score for side in view.sides if side.name != me.side), default=0)
        urgency = late / 2 + _LOSING_GROUND * theirs / points_needed(objective)
        # To stand safe while the enemy scores is to lose.
        care = 1 if holder(view, objective) in (None, me.side) else _OUTSCORED
        standing = (0.8 + urgency) * (not is_in_the_air(view, me))
        return ObjectiveWeights(ground.cells, name, 1.3 + urgency, standing, 0.7, care)
    if objective.kind == "break-through" and ours:
        standing = (2 + 2 * late) * (not is_in_the_air(view, me))
        return ObjectiveWeights(goal_of(view, me.side), "its goal", 1.3 + 2 * late, standing, 0.1)
    if objective.kind == "survive" and objective.side is not None:
        return ObjectiveWeights(keenness=0 if ours else 2 + 2 * late)
    if objective.kind == "slay-the-leader" and me.leader and ours:
        alone = not any(f.side == me.side and f.id != me.id for f in view.fighting())
        return ObjectiveWeights(keenness=1 if alone else 0.5)
    # The battle is scored when time runs out, so there is none to lose.
    return ObjectiveWeights(keenness=1 + late)


def advance_scores(
    values: FigureValues,
    survey: Survey,
    allies: Sequence[Figure],
    style: Style,
    urge: Floats | float,
    shoots: bool,
) -> Floats:
    """By place, in attacks: for nearing the enemy, and against running ahead of the band."""
    count, me = len(survey.places), values.me
    nearest, speed = survey.approach.min(0), max(CELL_FEET, me.speed)
    own = nearest[:count]
    wanted = _ARCHERS_DISTANCE if shoots else me.stats.reach
    value: Floats = np.maximum(own - wanted, 0) * (-urge / speed)
    line = sorted(
        walk
        for ally, walk in zip(allies, nearest[count:].tolist(), strict=True)
        if walk < NO_WAY and ally.can_act and ally.speed and not values.shoots(ally)
    )
    # Once the band is fighting there is no line to keep, and no one waits for a far straggler.
    if line and style.cohesion and (shoots or line[0] > 2 * CELL_FEET):
        near = [walk for walk in line if walk <= own.item(0) + 2 * speed] or [0]
        front = line[0] + _BEHIND if shoots else near[len(near) // 2] - style.lead
        value -= np.maximum(min(front, own.item(0) + speed) - own, 0) * (style.cohesion / speed)
    return value


def distance_from_band(
    values: FigureValues, survey: Survey, allies: Sequence[Figure]
) -> Floats | float:
    """By place: the turns' walk by which it is too far from the heart of its band.

    Without it, a band splits wherever two ways to the enemy are about as long.
    """
    me, space = values.me, space_of(values.view)
    band = [me, *(ally for ally in allies if ally.can_act)]
    fighters = [f for f in band if f.speed and not values.shoots(f)] or band
    heart = min(fighters, key=lambda f: (sum(space.feet_between(f, g) for g in band), f.id))
    if heart.id == me.id:
        return 0
    return np.maximum(survey.way_to_ally(heart) - _NEAR_ENOUGH, 0) / max(CELL_FEET, me.speed)


def past_the_gate(
    values: FigureValues, survey: Survey, enemies: Sequence[Figure], allies: Sequence[Figure]
) -> Bools | None:
    """By place: in or beyond a narrow way that the enemy's fighters must come through in file.

    A band that waits on its own side fights them several against one.
    """
    count, approach = len(survey.places), survey.approach
    band = zip((values.me, *allies), (0, *range(count, count + len(allies))), strict=True)
    columns = [column for figure, column in band if figure.can_act]
    rows = [row for row, enemy in enumerate(enemies) if enemy.can_act and not values.shoots(enemy)]
    if len(rows) < 2 or len(columns) < 2:
        return None
    walks = approach[rows][:, columns]
    nearest = int(walks.min(1).argmin())
    if walks[nearest].min() > _COMING:
        return None
    middle = columns[int(walks[nearest].argsort(kind="stable")[len(columns) // 2])]
    gate = survey.gate(rows[nearest], middle)
    # It does not leave those who are through already to fight alone.
    if gate is None or walks[nearest].min() < gate - values.me.speed:
        return None
    past: Bools = approach[rows[nearest], :count] <= gate
    return past


def objective_scores(weights: ObjectiveWeights, survey: Survey, me: Figure) -> Floats:
    """By place, in attacks."""
    walk = survey.way_to(weights.cells)
    value: Floats = weights.standing * (walk == 0)
    return value - walk * (weights.draw / max(CELL_FEET, me.speed))
