"""Choosing an attack: whom, with what, and from where."""

from collections.abc import Iterator

import numpy as np

from game.ai.veteran import strikes
from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.position_scores import Option, PositionScores, going
from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.grid.cells import CELL_FEET
from game.rules.commands import Charge, Strike
from game.rules.odds.table import Floats, Routine
from game.rules.spaces.registry import space_of
from game.rules.traits.melee.pounce import Pounce
from game.rules.traits.melee.powerful_charge import PowerfulCharge
from game.rules.traits.melee.sneak_attack import SneakAttack

_HELP, _SNEAKING = 1.15, 2.5
"""What it hopes that allies round a target add, until the rule set has said."""
_CHARGES_TRIED = 2
_AC_POINT = 0.06
"""The share by which a point of AC changes the damage taken."""

Run = tuple[Charge, MovePlan, AttackPlan]


def danger_removed(scores: PositionScores, plan: AttackPlan) -> Floats:
    """By place: the danger that goes if this attack fells its target."""
    fells = plan.chance("hit") * scores.values.felled_by(plan.target, plan.attack.damage)
    row = [enemy.id for enemy in scores.enemies].index(plan.target)
    return scores.danger.by_enemy[row, :] * (fells * scores.caution)


def exact(
    scores: PositionScores, routine: Routine, row: int, place: int, scale: float
) -> tuple[float, AttackPlan] | None:
    values, enemy = scores.values, scores.enemies[row]
    there = strikes.standing_at(values.view, scores.survey.places[place])
    plan = values.rules.plan_attack(there, there.current()[0], enemy, routine.first)
    if isinstance(plan, Refusal):
        return None
    value = strikes.routine_value(values, plan, scale)
    if values.me.stats.traits:
        left = values.rules.attacks_left(values.view) if scale > 1 else [routine.first]
        for index in {index for index, _ in routine.strikes}.intersection(left):
            value += strikes.consequences_value(values, there, Strike(enemy.id, index))
    if plan.attack.is_ranged or plan.attack.unarmed:
        value -= strikes.provoked_by(values, there, Strike(enemy.id, routine.first))
    return value, plan


def attacks(scores: PositionScores) -> Iterator[Option]:
    """Each attack that looks best until the rule set is asked, ending with one that stays so."""
    values, survey, allowance = scores.values, scores.survey, scores.allowance
    if not any(np.count_nonzero(each.first) for each in scores.prospects):
        return
    _, turn = values.view.current()
    left = values.rules.attacks_left(values.view)
    routines, firsts, hopes = [], [], []
    for routine, first, full in scores.prospects:
        index = next((index for index, _ in routine.strikes if index in left), None)
        if index is None or (index != routine.first and not turn.attacks):
            continue
        whole = not turn.attacks and survey.feet + turn.feet <= routine.spare
        routines.append(routine._replace(first=index))
        firsts.append(first)
        hopes.append(np.where(whole, full, first))
    if not any(first.any() for first in firsts):
        return
    count = len(survey.places)
    rough = np.where(survey.feet <= (allowance.with_attack or 0), hopes, 0)
    helped = (survey.gap[:, count:] <= CELL_FEET).any(1)
    hope = _SNEAKING if SneakAttack.key in values.me.stats.traits else _HELP
    estimates = np.where(rough > 0, rough * np.where(helped, hope, 1)[:, None], -np.inf)
    afterwards = _afterwards(scores, routines)
    seen: set[tuple[int, ...]] = set()
    for _ in range(scores.style.looks):
        places = scores.by_place - scores.move_costs
        places[0] = max(places[0], afterwards)
        choice = np.unravel_index((estimates + places).argmax(), estimates.shape)
        which, row, place = key = tuple(map(int, choice))
        if key in seen or estimates[key] == -np.inf:
            return
        seen.add(key)
        routine, hoped = routines[which], estimates.item(key)
        scale = rough.item(key) / firsts[which].item(row, place)
        found = exact(scores, routine, row, place, scale)
        if found is None or scores.way_to(place) is None:
            estimates[key] = -np.inf
            continue
        value, plan = found
        is_spoilt = plan.attack.is_ranged or values.retaliation(plan)
        if is_spoilt and not any(other[:2] == key[:2] for other in seen - {key}):
            # A melee round the target spoils a shot from anywhere, as retaliation does a blow.
            spoilt = strikes.routine_value(values, plan, scale) / hoped
            estimates[which, row] *= max(0.01, spoilt)
        estimates[key] = value = value * scores.survival.get(place, 1)
        if value > 0:
            yield _option(scores, routine, place, value, plan)


def _spare(scores: PositionScores, routine: Routine) -> float:
    """The movement that is left after attacking on the spot."""
    me, turn = scores.view.current()
    locks = scores.survey.blows_engage and not me.stats.attacks[routine.first].is_ranged
    free = scores.style.tactics and not turn.feet and not locks
    # In zones a half move may be less than the routine's, which is measured on cells.
    # A lone blow's `spare` does not allow for the attacks that came before it.
    goes_on = turn.attacks and len(routine.strikes) > 1
    left = scores.allowance.full if goes_on else scores.allowance.with_attack or 0
    return min(routine.spare, left) if free else 0


def _afterwards(scores: PositionScores, routines: list[Routine]) -> float:
    return scores.best_place(max(_spare(scores, routine) for routine in routines))[1]


def _option(
    scores: PositionScores, routine: Routine, place: int, value: float, plan: AttackPlan
) -> Option:
    strike, eased = Strike(plan.target, routine.first), danger_removed(scores, plan)
    value += scores.values.eagerness * scores.survival.get(place, 1)
    if place:
        worth = scores.by_place[place] - scores.move_costs[place] + eased[place]
        return Option(value + worth, (*going(scores, place), strike), place, plan)
    # The ways on from here were found with the target asleep.
    wakes = any(each.ends_on_damage for each in scores.view.figures[plan.target].effects)
    end, worth = scores.best_place(0 if wakes else _spare(scores, routine), eased)
    return Option(value + worth, (strike, *going(scores, end)), end, plan)


def runs(rules: RuleSet, view: State, values: FigureValues, strike_feet: float) -> list[Run]:
    """The most promising charges, for a figure that has no enemy a short walk away."""
    (me, turn), space = view.current(), space_of(view)
    if not turn.is_fresh or values.shoots(me) or not me.stats.reach:
        return []
    gaps = {enemy.id: space.feet_between(me, enemy) for enemy in view.enemies_of(me)}
    furthest = me.speed * view.house.charge_most + me.stats.reach
    if not me.stats.traits.keys().isdisjoint((Pounce.key, PowerfulCharge.key)):
        strike_feet = 0  # It would rather charge than walk.
    if min(gaps.values(), default=0) <= strike_feet + me.stats.reach:
        return []

    def blow(enemy: Figure) -> tuple[float, int]:
        routine_odds = (odds for odds in values.routine_odds(me, enemy) if not odds.range)
        return max(
            (v.damage.item(0) * values.rate(enemy.id, v.dice), v.routine.first)
            for v in routine_odds
        )

    least = strike_feet + me.stats.reach
    near = (view.figures[key] for key, gap in gaps.items() if least < gap <= furthest)
    seen = [enemy for enemy in near if space.in_range(me, enemy, furthest)]
    # A charm or the like may leave it no blow.
    seen = [enemy for enemy in seen if any(not o.range for o in values.routine_odds(me, enemy))]
    found = []
    for enemy in sorted(seen, key=lambda e: blow(e)[0] - gaps[e.id] / 100)[-_CHARGES_TRIED:]:
        charge = Charge(enemy.id, blow(enemy)[1])
        if not isinstance(plan := rules.plan_charge(view, charge.target, charge.attack), Refusal):
            found.append((charge, *plan))
    return found


def charge_value(
    scores: PositionScores, state: State, move: MovePlan, plan: AttackPlan, place: int
) -> float:
    values, danger = scores.values, scores.danger
    terms = values.rules.charge_terms(state)
    assert not isinstance(terms, Refusal)
    opened = -terms.ac * _AC_POINT * scores.caution * (danger.melee + danger.shots).item(place)
    blow = values.of_attack(plan)
    if values.me.stats.traits:
        attack = [each.name for each in values.me.stats.attacks].index(plan.attack.name)
        more = strikes.consequences_value(values, state, Charge(plan.target, attack))
        blow = min(blow + more, values.worth(plan.target))
    blow = (blow + values.eagerness) * strikes.survival(values, move)
    blow -= sum(scores.peril(each.plan) for each in move.perils)
    return blow - strikes.cost_of(values, move) - opened


def charge_option(scores: PositionScores, run: Run, place: int) -> Option:
    charge, move, plan = run
    worth = charge_value(scores, scores.view, move, plan, place)
    worth += (scores.by_place + danger_removed(scores, plan))[place]
    return Option(worth, (charge,), place, plan)
