"""Choosing a power: which, on whom, and whether it is worth one of its uses."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from game.ai.veteran import strikes
from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.harm import rounds_of, sapped
from game.ai.veteran.odds_table import WILL_HEAL
from game.ai.veteran.position_scores import Option, PositionScores, arrived, going
from game.battle.model.conditions import Condition
from game.battle.model.dice import Dice
from game.battle.model.effects import Effect
from game.battle.model.figure import Figure
from game.battle.model.plans import PowerPlan
from game.battle.model.powers import Power
from game.battle.model.state import State
from game.board.templates import CORNERS
from game.grid.cells import CELL_FEET, Cell
from game.rules.combat.power_hurdles import is_immune
from game.rules.combat.power_odds import Prospect, prospects
from game.rules.combat.power_uses import uses_left, why_unready
from game.rules.combat.powers import UsePower
from game.rules.spaces.registry import space_of
from game.rules.traits.damage import defences
from game.rules.traits.damage_types import types_of
from game.rules.traits.defences.regeneration import regenerates, will_heal

_MOST_AIMS = 6
_SCRATCHED = 0.3
_HINDRANCE = 0.5
_WHOLE_TURNS = 3
"""More than any turn is worth, so that a power that leaves it its turn comes first."""
_KEPT_AWAY: dict[Condition | None, float] = {
    "frightened": 1, "captivated": 1, "charmed": 0.8, "nauseated": 0.9, "stuck": 0.6,
    "repelled": 1,
}  # fmt: skip
_THRIFT = 0.5
"""It keeps a limited use until it would do this share of its damage to more than one figure."""


def _mean(dice: Dice | None) -> float:
    return dice.mean if dice else 0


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
    values = scores.values
    caught = (each for each in prospects(values.rules, there, plan) if not each.immune)
    lasting = (_as_it_lasts(each, plan.power) for each in caught)
    value = sum(values.gain(each.figure.id, _harm(scores, each)) for each in lasting)
    return value - _in_the_way(scores, there, plan) - _reserve(scores, plan.power)


def _in_the_way(scores: PositionScores, there: State, plan: PowerPlan) -> float:
    """Ground that lasts also bars its own side's way to whoever stands in it."""
    if not plan.power.leaves or plan.power.affects != "all":
        return 0
    foes = [f for f in map(there.figures.__getitem__, plan.targets) if f.side != scores.me.side]
    fighters = [f for f in scores.allies if not scores.values.shoots(f)]
    held_up = len(foes) / max(1, len(scores.enemies)) * _HINDRANCE
    return held_up * sum(scores.values.blows(fighter.id) for fighter in fighters)


def _as_it_lasts(prospect: Prospect, power: Power) -> Prospect:
    """Damage that will regenerate counts for less."""
    if regenerates(prospect.figure) and will_heal(defences(prospect.figure, types_of(power))):
        return prospect._replace(damage=prospect.damage * WILL_HEAL)
    return prospect


def _harm(scores: PositionScores, prospect: Prospect) -> float:
    values, figure, key = scores.values, prospect.figure, prospect.figure.id
    if not figure.is_standing:
        # The fallen are not to be finished off, least of all by a friend.
        friend = figure.side == values.me.side
        return prospect.damage * friend - values.worth(key, prospect.healing) * friend
    whole = values.worth(key)
    left = values.worth(key, -min(prospect.damage, values.toughness[key] - 1))
    healed = values.worth(key, prospect.healing) - whole
    # Healing keeps, so it is for those in real danger.
    healed *= 1 if figure.hp * 2 <= figure.stats.hp else _SCRATCHED
    harm = whole - (1 - prospect.falls) * left - healed
    for part, chance in prospect.effects if figure.can_act else ():
        if (effect := part.effect) and not figure.effect(effect.name):
            rounds = rounds_of(part)
            if not effect.is_harmful:
                rounds *= _is_in_the_thick(scores, figure)
            harm += (
                chance * (1 - prospect.falls) * min(_loss(values, figure, effect, rounds), whole)
            )
    return harm


def _loss(values: FigureValues, figure: Figure, effect: Effect, rounds: float) -> float:
    """Where a condition keeps it from the fight, that is a share of what a stun would cost."""
    share = _KEPT_AWAY.get(effect.condition, 0)
    if effect.condition == "stuck" and _can_strike(values, figure):
        share = 0
    lost = values.loss_to(figure, effect, rounds)
    lost += values.loss_of(figure.id, sapped(figure, effect))
    if not share:
        return lost
    return max(lost, share * values.loss_to(figure, Effect("", "stunned"), rounds))


def _can_strike(values: FigureValues, figure: Figure) -> bool:
    in_reach = space_of(values.view).enemies_in_reach(figure, figure.stats.reach)
    return bool(in_reach) or values.shoots(figure)


def _is_in_the_thick(scores: PositionScores, figure: Figure) -> bool:
    space = space_of(scores.view)
    return any(space.in_range(figure, enemy, 2 * enemy.speed) for enemy in scores.enemies)


def _reserve(scores: PositionScores, power: Power) -> float:
    """What the use might be worth later. It is little once the fight is nearly over for it."""
    if uses_left(scores.me, power) is None:
        return 0
    health = min(1, scores.values.toughness[scores.me.id] / scores.me.stats.hp)
    later = health * min(1, (len(scores.enemies) - 1) / 3) / (1 + scores.view.round / 8)
    if power.healing:
        return _mean(power.healing) * _THRIFT * health / 2
    if not power.area or not power.is_harmful or not scores.enemies:
        return scores.attack * _THRIFT * later / 2
    usual = sum(scores.values.worth(enemy.id) for enemy in scores.enemies) / len(scores.enemies)
    return min(usual, _mean(power.damage) or usual / 2) * _THRIFT * 2 * later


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
        from_here: dict[UsePower, float] = {}
        for place, use in _on_each_crossing(view, power, _uses(scores, index, power, within)):
            there = strikes.standing_at(view, survey.places[place])
            plan = rules.plan_power(there, use)
            if not isinstance(plan, PowerPlan) or not plan.targets:
                continue
            value = value_of(scores, there, plan) - strikes.provoked_by(values, there, use)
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
                worth += _WHOLE_TURNS * scores.attack * (power.free and not place)
                yield Option(worth, (*going(scores, place), use), place, plan)


def _on_each_crossing(
    view: State, power: Power, uses: Iterator[tuple[int, UsePower]]
) -> Iterator[tuple[int, UsePower]]:
    """Where bursts are centred on crossings, each cell that is aimed at stands for four."""
    is_aimed = power.area == "burst" and power.range
    if not (is_aimed and space_of(view).burst(power.size, Cell(0, 0), CORNERS[0]).corner):
        return uses
    return ((place, replace(use, corner=corner)) for place, use in uses for corner in CORNERS)


def _uses(
    scores: PositionScores, index: int, power: Power, within: float
) -> Iterator[tuple[int, UsePower]]:
    """For each likely aim, from where it stands and from the best place that is near enough."""
    values, survey = scores.values, scores.survey
    me, grid, space = values.me, values.view.terrain.grid, space_of(values.view)
    present = (f for f in values.view.figures.values() if f.is_living and not f.is_waiting)
    friends = (f for f in present if f.side == me.side)
    targets = [
        f for f in (scores.enemies if power.is_harmful else friends) if _would_feel(f, power)
    ]
    carries = power.range + power.size if power.area else power.range
    targets = [f for f in targets if space.feet_between(me, f) <= carries + within + CELL_FEET]
    targets = sorted(targets, key=lambda f: (f.hp * (not power.area), space.feet_between(me, f)))
    targets = targets[:_MOST_AIMS]
    open_to_it = np.flatnonzero(survey.feet <= within)
    liked = open_to_it[
        np.argsort((scores.move_costs - scores.by_place)[open_to_it], kind="stable")
    ].tolist()
    for target in targets:
        near = max(CELL_FEET, power.range or power.size // 2)
        in_range = (
            place
            for place in liked
            if space.in_range(
                strikes.standing_at(values.view, survey.places[place]).current()[0], target, near
            )
        )
        use = UsePower(index, aim=target.at) if power.area else UsePower(index, target.id)
        places = liked[:1] if target.id == me.id else [next(in_range, 0)]
        yield from ((place, use) for place in dict.fromkeys((0, *places)))
    if power.area and power.is_harmful:
        aims: set[Cell] = set()
        for a, b in combinations(targets, 2):
            (ax, ay), (bx, by) = grid.centre(a.cell), grid.centre(b.cell)
            aims.add(grid.cell_at(((ax + bx) / 2, (ay + by) / 2)))
        if power.area == "burst":
            aims.update(_behind(scores, target, power) for target in targets)
        for aim in sorted(aims.difference(target.at for target in targets)):
            yield 0, UsePower(index, aim=aim)


def _behind(scores: PositionScores, target: Figure, power: Power) -> Cell:
    """A centre that catches it at the burst's near edge, and so may spare those who fight it."""
    grid = scores.view.terrain.grid
    start, end = np.array([grid.centre(each.cell) for each in (scores.me, target)])
    away = (end - start) / max(1e-9, float(np.hypot(*(end - start))))
    x, y = end + away * (power.size / CELL_FEET - 0.4)
    return grid.cell_at((x, y))
