"""What attacks are worth: roughly from every place, and exactly from the promising ones."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.ai.veteran.stakes import Stakes
from game.ai.veteran.survey import Survey
from game.ai.veteran.yard import Floats, Routine
from game.battle.commands import Command
from game.battle.figure import Figure, Position
from game.battle.plans import AttackPlan, MovePlan
from game.battle.state import State


class Prospects(NamedTuple):
    """For one routine, by `[enemy, place]`, leaving out whoever else is near the target."""

    routine: Routine
    first: Floats
    full: Floats


def prospects(stakes: Stakes, survey: Survey, enemies: Sequence[Figure]) -> list[Prospects]:
    count, rows = len(survey.places), np.arange(len(enemies))[:, None]
    found = []
    for volleys in zip(*(stakes.volleys(stakes.me, enemy) for enemy in enemies), strict=True):
        rates = [[stakes.rate(e.id, v.dice)] for e, v in zip(enemies, volleys, strict=True)]
        routine, sample = volleys[0].routine, volleys[0]
        if sample.range:
            where = (
                rows,
                survey.bands(sample.range)[:, :count],
                survey.cover_for_enemies,
            )
            first = np.array([volley.damage for volley in volleys])[where] * rates
        else:
            reached = survey.in_reach(sample.reach)
            first = reached * (np.array([[volley.damage.item(0)] for volley in volleys]) * rates)
        full = first
        if len(routine.strikes) > 1:
            more = [[v.most / (v.damage.item(0) or 1)] for v in volleys]
            full = np.minimum(first * more, [[stakes.worth(enemy.id)] for enemy in enemies])
        found.append(Prospects(routine, first, full))
    return found


def standing_at(view: State, at: Position) -> State:
    me, _ = view.current()
    return view if at == me.at else view.with_figures([replace(me, at=at)])


def cost_of(stakes: Stakes, plan: MovePlan) -> float:
    """Of the free attacks that it gives."""
    loss = -sum(stakes.of_attack(free.plan) for free in plan.free_attacks)
    return min(loss, stakes.worth(stakes.me.id))


def survival(stakes: Stakes, plan: MovePlan) -> float:
    """The chance that no one of its free attacks fells the mover."""
    toughness = stakes.toughness[stakes.me.id]
    return math.prod(1 - free.plan.chance_to_deal(toughness) for free in plan.free_attacks)


def provoked_by(stakes: Stakes, there: State, deed: Command) -> float:
    """What it costs to shoot or cast under an enemy's nose, where the rules make it cost."""
    plan = stakes.rules.plan_move(there, deed)
    return cost_of(stakes, plan) if isinstance(plan, MovePlan) else 0


def volley_value(stakes: Stakes, plan: AttackPlan, scale: float) -> float:
    """The first attack of a routine, with the rest counted as `scale` times as much in all."""
    return min(stakes.of_attack(plan) * scale, stakes.worth(plan.target))
