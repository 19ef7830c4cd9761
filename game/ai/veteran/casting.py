"""Choosing a power: which, on whom, and whether it is worth one of its uses."""

from collections.abc import Iterator

import numpy as np

from game.ai.veteran import strikes
from game.ai.veteran.aiming import Aiming
from game.ai.veteran.position_scores import Option, PositionScores, arrived, going
from game.ai.veteran.power_values import loss, rough_loss
from game.battle.model.figure import Figure
from game.battle.model.plans import PowerPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.grid.cells import CELL_FEET
from game.rules.combat.power_hurdles import is_immune
from game.rules.combat.power_odds import prospects
from game.rules.combat.power_uses import uses_left, why_unready
from game.rules.combat.powers import UsePower
from game.rules.odds.table import Floats

_HINDRANCE = 0.5
_WHOLE_TURNS = 3
"""More than any turn is worth, so that a power that leaves it its turn comes first."""
_A_CROWD = 1.3
"""It keeps a limited area until it would catch more than so many."""
_MOST_OF_ITS_BAND, _MOST_OF_A_BAND = 0.75, 4
"""It keeps a boon until this share of its side, or so many, would gain by it."""
_THE_BEST_TARGET = 0.5
"""It keeps its last use on one figure for a target that is worth this share of the best."""
_HEALING_KEPT = 0.25


def _would_feel(figure: Figure, power: Power) -> bool:
    """Not the immune, nor a sleeper under a second sleep, nor the unhurt under healing."""
    return any(
        part.damage
        or (part.healing and figure.hp < figure.stats.hp)
        or (part.effect and figure.can_act and not figure.effect(part.effect.name))
        for part in power.parts()
        if not (is_immune(figure, part) or part.only_if)
    )


def affected(scores: PositionScores, plan: PowerPlan) -> list[Figure]:
    """Those of the caught to whom it matters. Enemies who have fallen are not among them."""
    caught = (scores.view.figures[key] for key in plan.targets)
    return [
        figure
        for figure in caught
        if (figure.is_standing or figure.side == scores.me.side) and _would_feel(figure, plan.power)
    ]


def value_of(scores: PositionScores, there: State, plan: PowerPlan) -> float:
    index = [power.name for power in scores.me.stats.powers].index(plan.power.name)
    return _worth(scores, there, plan) - _reserve(scores, index, _gains(scores, index)[1])


def _worth(scores: PositionScores, there: State, plan: PowerPlan) -> float:
    values = scores.values
    caught = (each for each in prospects(values.rules, there, plan) if not each.immune)
    value = sum(values.gain(each.figure.id, loss(values, each, plan.power)) for each in caught)
    return value - _in_the_way(scores, there, plan)


def _in_the_way(scores: PositionScores, there: State, plan: PowerPlan) -> float:
    """Ground that lasts also bars its own side's way to whoever stands in it."""
    if not plan.power.leaves or plan.power.affects != "all":
        return 0
    foes = [f for f in map(there.figures.__getitem__, plan.targets) if f.side != scores.me.side]
    fighters = [f for f in scores.allies if not scores.values.shoots(f)]
    held_up = len(foes) / max(1, len(scores.enemies)) * _HINDRANCE
    return held_up * sum(scores.values.blows(fighter.id) for fighter in fighters)


def _gains(scores: PositionScores, index: int) -> tuple[list[Figure], Floats]:
    """Those whom a power might catch, and about what catching each is worth."""
    values, me, power = scores.values, scores.me, scores.me.stats.powers[index]
    figures = [f for f in scores.view.figures.values() if f.is_living and not f.is_waiting]
    if not power.area:
        figures = [f for f in figures if (f.side != me.side) == power.is_harmful]
        figures = figures if power.range else [me]
    gains = [values.gain(f.id, rough_loss(values, me, index, f)) for f in figures]
    return figures, np.array(gains)


def _reserve(scores: PositionScores, index: int, gains: Floats) -> float:
    """What the use might be worth later. It is little once the fight is nearly over for it."""
    me, power = scores.me, scores.me.stats.powers[index]
    if (left := uses_left(me, power)) is None or not (gains > 0).any():
        return 0
    health = min(1, scores.values.toughness[me.id] / me.stats.hp)
    if power.healing:
        return power.healing.mean * _HEALING_KEPT * health
    later = health * min(1, (len(scores.enemies) - 1) / 3) / (1 + scores.view.round / 8)
    # A blast is worth most while its user still stands, and a hold waits for the right target.
    later *= scores.style.thrift if power.area or power.damage else 1
    if power.area:
        band = min(_MOST_OF_A_BAND, _MOST_OF_ITS_BAND * (1 + len(scores.allies)))
        return (_A_CROWD if power.is_harmful else band) * float(gains[gains > 0].mean()) * later
    return _THE_BEST_TARGET * float(gains.max()) * later / max(1, left)


def powers(scores: PositionScores) -> Iterator[Option]:
    values, survey = scores.values, scores.survey
    rules, view, me = values.rules, values.view, values.me
    (_, turn), melee = view.current(), scores.danger.melee
    usable = [
        (n, power) for n, power in enumerate(me.stats.powers) if not why_unready(view, me, power)
    ]
    # A figure with no attacks has an allowance that says nothing of its action.
    within = scores.allowance.with_attack
    if within is None:
        within = max(0, me.speed // 2 // CELL_FEET * CELL_FEET - turn.feet)
    for index, power in usable:
        if turn.attacks and not power.free:
            continue
        figures, gains = _gains(scores, index)
        if gains.clip(0).sum() <= (reserve := _reserve(scores, index, gains)):
            continue
        from_here: dict[UsePower, float] = {}
        for place, use in dict.fromkeys(Aiming(scores, index, figures, gains, within).uses()):
            there = strikes.standing_at(view, survey.places[place])
            plan = rules.plan_power(there, use)
            if not isinstance(plan, PowerPlan) or not plan.targets:
                continue
            value = _worth(scores, there, plan) - reserve - strikes.provoked_by(values, there, use)
            if not place:
                from_here[use] = value
            elif power.is_harmful and value <= from_here.get(use, 0) and melee[place] > melee[0]:
                continue  # It does as well from further off.
            if value <= 0 or rules.check(there, use) or scores.way_to(place) is None:
                continue
            if scores.allowance.with_attack is not None or not rules.check(
                arrived(scores, place), use
            ):
                worth = value + scores.by_place[place] - scores.move_costs[place]
                if not place and not turn.feet and scores.style.tactics:
                    worth = value + scores.best_place(within)[1]
                worth += _WHOLE_TURNS * scores.attack * (power.free and not place)
                yield Option(worth, (*going(scores, place), use), place, plan)
