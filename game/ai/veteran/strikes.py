"""What attacks are worth: roughly from every place, and exactly from the promising ones."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.ai.veteran.figure_values import FigureValues, Target
from game.ai.veteran.survey import Survey
from game.battle.engine.afflictions import without
from game.battle.model.commands import Command
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import D20, AttackPlan, MovePlan
from game.battle.model.state import State
from game.rules.odds.table import Floats, Profile, Routine, RoutineOdds

_FAR_HARDER = 2
_FREE_ATTACK = 1.6
"""What one counts for beside a blow that the enemy would have struck at someone anyway."""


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
    loss *= 1 if not loss or values.eagerness else _FREE_ATTACK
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


def consequences_value(values: FigureValues, state: State, command: Command) -> float:
    """By what the rule set says that it may do to whom, without what it provokes."""
    value = 0.0
    for each in values.rules.consequences(state, command):
        figure, effect = state.figures[each.figure], each.effect
        loss = values.loss_of(figure.id, each.damage)
        if effect and effect.against:
            loss -= _aid(values, figure, effect, state.figures[effect.against[0]])
        elif effect and each.ends:
            loss -= values.loss_to(without(figure, {effect.name}), effect, effect.rounds or 1)
        # A hold ties up both, so to take one is worth only the harm that it does.
        elif effect and effect.source != values.me.id:
            loss += values.loss_to(figure, effect, effect.rounds or 1)
            loss += _opening(values, state, figure, effect)
        value += each.chance * values.gain(figure.id, loss)
    return value


def _aid(values: FigureValues, friend: Figure, effect: Effect, foe: Figure) -> float:
    """What a bonus adds to the one attack roll, by the friend or the foe, that it is spent on."""
    if values.blows(friend.id) <= values.blows(values.me.id) * _FAR_HARDER:
        return 0  # It aids only a far harder hitter, or friends might aid each other for ever.
    points = effect.attack + effect.ac
    if (old := friend.effect(effect.name)) and old.against == effect.against:
        points -= old.attack + old.ac
    striker, struck = (friend, foe) if effect.attack else (foe, friend)
    hits = (
        odds.damage.item(0) / odds.hit.item(0) * values.rate(struck.id, odds.dice)
        for odds in values.routine_odds(striker, struck)
        if odds.hit.item(0)
    )
    return max(hits, default=0) * points / len(D20)


def _opening(values: FigureValues, state: State, figure: Figure, effect: Effect) -> float:
    """What those who are fighting the figure gain by it on their next turns."""
    before, after = values.profiles[figure.id], values.profile_under(figure, effect)
    gained = 0.0
    for enemy in values.rules.engaged_with(state, figure):
        if enemy.id != values.me.id:
            pairs = zip(*map(values.profiles[enemy.id].against, (before, after)), strict=True)
            gains = ((new.most - old.most) * values.rate(figure.id, old.dice) for old, new in pairs)
            gained += max(gains, default=0)
    return gained
