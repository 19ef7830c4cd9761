"""What attacks are worth: roughly from every place, and exactly from the promising ones."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.ai.veteran.figure_values import FigureValues, Target
from game.ai.veteran.odds_table import Floats, Profile, Routine, RoutineOdds
from game.ai.veteran.survey import Survey
from game.battle.model.commands import Command
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import State


class Prospects(NamedTuple):
    """One routine's worth by `[enemy, place]`, leaving out whoever else is near the target."""

    routine: Routine
    first: Floats
    full: Floats


class _RoutineValues(NamedTuple):
    """One routine's worth against each enemy, wherever anyone stands."""

    sample: RoutineOdds
    first: Floats
    """By `[enemy, range band, cover]`."""
    more: Floats
    """What the whole routine deals, as a multiple of its first attack."""
    worths: Floats


@lru_cache(maxsize=512)
def _routine_values(profile: Profile, enemies: tuple[Target, ...]) -> list[_RoutineValues]:
    found, worths = [], np.array([[enemy.worth] for enemy in enemies])
    for routine_odds in zip(*(profile.against(enemy.profile) for enemy in enemies), strict=True):
        rates = [[[enemy.rate(v.dice)]] for enemy, v in zip(enemies, routine_odds, strict=True)]
        first = np.array([odds.damage for odds in routine_odds]) * rates
        more = np.array([[v.most / (v.damage.item(0) or 1)] for v in routine_odds])
        found.append(_RoutineValues(routine_odds[0], first, more, worths))
    return found


def prospects(values: FigureValues, survey: Survey, enemies: Sequence[Figure]) -> list[Prospects]:
    count, found = len(survey.places), []
    for sample, table, more, worths in _routine_values(
        values.profiles[values.me.id], values.targets(enemies)
    ):
        if sample.range:
            rows = np.arange(len(enemies))[:, None]
            first = table[rows, survey.bands(sample.range)[:, :count], survey.cover_for_enemies]
        else:
            first = survey.in_reach(sample.reach.most) * table[:, 0, :1]
            if sample.reach.least:
                first *= survey.gap[:, :count] >= sample.reach.least
        full = np.minimum(first * more, worths) if len(sample.routine.strikes) > 1 else first
        found.append(Prospects(sample.routine, first, full))
    return found


@lru_cache(maxsize=512)
def best_attacks(profile: Profile, enemies: tuple[Target, ...]) -> tuple[float, ...]:
    """What its best routine is worth against each."""
    return tuple(
        max([0, *(v.most * enemy.rate(v.dice) for v in profile.against(enemy.profile))])
        for enemy in enemies
    )


def standing_at(view: State, at: Position) -> State:
    me, _ = view.current()
    return view if at == me.at else view.with_figures([replace(me, at=at)])


def cost_of(values: FigureValues, plan: MovePlan) -> float:
    """Of the free attacks that it gives."""
    loss = -sum(values.of_attack(free.plan) for free in plan.free_attacks)
    return min(loss, values.worth(values.me.id))


def survival(values: FigureValues, plan: MovePlan) -> float:
    """The chance that no one of its free attacks fells the mover."""
    toughness = values.toughness[values.me.id]
    return math.prod(1 - free.plan.chance_to_drop(toughness) for free in plan.free_attacks)


def provoked_by(values: FigureValues, there: State, deed: Command) -> float:
    """What it costs to shoot or cast under an enemy's nose, where the rules make it cost."""
    plan = values.rules.plan_move(there, deed)
    return cost_of(values, plan) if isinstance(plan, MovePlan) else 0


def routine_value(values: FigureValues, plan: AttackPlan, scale: float) -> float:
    """The first attack of a routine, with the rest counted as `scale` times as much in all."""
    return min(values.of_attack(plan) * scale, values.worth(plan.target))
