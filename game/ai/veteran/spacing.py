"""How far to stand from its friends: apart under an enemy's area, and at hand in a melee."""

from collections.abc import Sequence

import numpy as np

from game.ai.veteran.areas import Crowd, Points
from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.power_values import rough_loss
from game.battle.model.figure import Figure, Position
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.board.board import board_for
from game.grid.cells import CELL_FEET
from game.rules.combat.power_uses import why_unready
from game.rules.odds.table import Floats

_YET_TO_MOVE = 0.35
"""What a friend counts for if it moves before the caster does."""
_UNSEEN = 0.5
_LINED_UP = 0.5
"""A line's user has to find a place in line with them."""
_RIVALRY = 3
"""The higher, the surer it is that a better crowd elsewhere will draw the area off."""
_ELSEWHERE = 0.7
"""What that crowd counts for, since it may scatter and a second area may follow."""
_MOST_POWERS = 3


def crowding(
    values: FigureValues, enemies: Sequence[Figure], places: Sequence[Position]
) -> Floats | float:
    """By place. It leaves out what the figure would suffer alone, lest it cower out of range."""
    view, me = values.view, values.me
    threats = [
        (own, enemy, index)
        for enemy in enemies
        for index, power in enumerate(enemy.stats.powers)
        if power.area and power.is_harmful and enemy.can_act and not why_unready(view, enemy, power)
        if (own := rough_loss(values, enemy, index, me)) > 0
    ]
    if not threats:
        return 0
    others = [figure for figure in view.fighting() if figure.id != me.id]
    crowd = Crowd(view, others)
    spots, costs = crowd.points_for(me, places), dict[int, Floats]()
    for own, enemy, index in sorted(threats, key=lambda each: -each[0])[:_MOST_POWERS]:
        power, later = enemy.stats.powers[index], _acting_before(view, enemy)
        losses = np.array([
            -values.gain(f.id, rough_loss(values, enemy, index, f))
            * (_YET_TO_MOVE if f.id in later else 1) * (f.id != enemy.id)
            for f in others
        ], float)  # fmt: skip
        if power.area in ("line", "wall"):
            beside, elsewhere = _in_line(crowd, enemy, power, spots, losses)
        else:
            beside, elsewhere = _in_burst(view, crowd, enemy, power, spots, losses)
        cost = _drawn(own + beside, elsewhere) - _drawn(np.array(own), elsewhere)
        # A caster uses one power a turn.
        costs[enemy.id] = np.maximum(costs.get(enemy.id, 0), cost)
    return sum(costs.values())


def unsupported(
    values: FigureValues, allies: Sequence[Figure], places: Sequence[Position], attackers: Floats
) -> Floats | float:
    """By place: the attackers past the first for whom no friend is near enough to answer."""
    fighters = [ally for ally in allies if ally.can_act and not values.shoots(ally)]
    if not fighters or attackers.max() <= 1:
        return 0
    crowd = Crowd(values.view, fighters)
    gaps = abs(crowd.points_for(values.me, places)[:, None] - crowd.points) * CELL_FEET
    strides = [values.profiles[f.id].strike_feet + f.stats.reach + CELL_FEET for f in fighters]
    alone: Floats = (attackers - 1 - (gaps <= strides).sum(1)).clip(0)
    return alone


def _drawn(catch: Floats, elsewhere: float) -> Floats:
    """What the caster's best comes to, with a choice of these two."""
    best: Floats = (catch**_RIVALRY + (elsewhere * _ELSEWHERE) ** _RIVALRY) ** (1 / _RIVALRY)
    return best


def _acting_before(view: State, enemy: Figure) -> set[int]:
    order = [slot.figure for slot in view.order]
    if enemy.id not in order or view.current()[0].id not in order:
        return set()
    now = order.index(view.current()[0].id)
    order = order[now:] + order[:now]
    return set(order[: order.index(enemy.id)])


def _in_burst(
    view: State, crowd: Crowd, enemy: Figure, power: Power, spots: Points, losses: Floats
) -> tuple[Floats, float]:
    """The most that it could catch along with each spot, and without any. A cone is like one."""
    radius, range_ = crowd.radius(power), (power.range + enemy.speed / 2) / CELL_FEET
    if power.area == "cone":
        radius, range_ = radius / 2, range_ + radius / 2
    aims, middles = crowd.aims_near(np.append(spots, crowd.points[losses > 0]), radius)
    seen = board_for(view.terrain, view.open_doors).field_of_view(enemy.cell)
    catches = crowd.in_bursts(middles, radius) @ losses
    catches *= np.where(seen[aims[:, 0], aims[:, 1]], 1, _UNSEEN)
    worthwhile = (catches > 0) & (abs(middles - crowd.point_of(enemy)) <= range_)
    catches, middles = catches[worthwhile], middles[worthwhile]
    beside = ((abs(spots[:, None] - middles) <= radius) * catches).max(1, initial=0)
    return beside, catches.max(initial=0)


def _in_line(
    crowd: Crowd, enemy: Figure, power: Power, spots: Points, losses: Floats
) -> tuple[Floats, float]:
    origin = np.array([crowd.point_of(enemy)])
    reaches = abs(spots - origin) <= (power.size + enemy.speed / 2) / CELL_FEET
    beside = (crowd.in_sprays(power, origin, spots)[0] @ losses).clip(0) * reaches
    return beside * _LINED_UP, losses.max(initial=0)
