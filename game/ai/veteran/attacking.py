"""Choosing an attack: whom, with what, and from where."""

from collections.abc import Iterator

import numpy as np

from game.ai.veteran import strikes
from game.ai.veteran.figure_values import FigureValues
from game.ai.veteran.odds_table import Floats, Routine
from game.ai.veteran.options import Option, going
from game.ai.veteran.position_scores import PositionScores
from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import AttackPlan, MovePlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import RuleSet
from game.grid.cells import CELL_FEET
from game.rules.commands import Charge, Strike
from game.rules.spaces.registry import space_of

_HELP = 1.15
"""What it hopes that allies round a target add, until the referee has said."""
_CHARGES_TRIED = 2
_AC_POINT = 0.11
"""The share by which a point of AC changes the damage taken."""

Run = tuple[Charge, MovePlan, AttackPlan]


def relief(ground: PositionScores, plan: AttackPlan) -> Floats:
    """By place: the danger that goes if this attack fells its target."""
    fells = plan.chance("hit") * ground.stakes.felled_by(plan.target, plan.attack.damage)
    row = [enemy.id for enemy in ground.enemies].index(plan.target)
    return ground.danger.by_enemy[row, :] * (fells * ground.caution)


def exact(
    ground: PositionScores, routine: Routine, row: int, place: int, scale: float
) -> tuple[float, AttackPlan] | None:
    stakes, enemy = ground.stakes, ground.enemies[row]
    there = strikes.standing_at(stakes.view, ground.survey.places[place])
    plan = stakes.rules.plan_attack(there, there.current()[0], enemy, routine.first)
    if isinstance(plan, Refusal):
        return None
    value = strikes.volley_value(stakes, plan, scale)
    if plan.attack.is_ranged or plan.attack.unarmed:
        value -= strikes.provoked_by(stakes, there, Strike(enemy.id, routine.first))
    return value, plan


def attacks(ground: PositionScores) -> Iterator[Option]:
    """Each attack that looks best until the referee is asked, ending with one that stays so."""
    stakes, survey, allowance = ground.stakes, ground.survey, ground.allowance
    if not any(np.count_nonzero(each.first) for each in ground.prospects):
        return
    _, turn = stakes.view.current()
    left = stakes.rules.attacks_left(stakes.view)
    routines, firsts, hopes = [], [], []
    for routine, first, full in ground.prospects:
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
    scores = np.where(rough > 0, rough * np.where(helped, _HELP, 1)[:, None], -np.inf)
    afterwards = _afterwards(ground, routines)
    seen: set[tuple[int, ...]] = set()
    for _ in range(ground.style.looks):
        places = ground.values - ground.tolls
        places[0] = max(places[0], afterwards)
        choice = np.unravel_index((scores + places).argmax(), scores.shape)
        which, row, place = key = tuple(map(int, choice))
        if key in seen or scores[key] == -np.inf:
            return
        seen.add(key)
        routine, hoped = routines[which], scores.item(key)
        scale = rough.item(key) / firsts[which].item(row, place)
        found = exact(ground, routine, row, place, scale)
        if found is None or ground.way_to(place) is None:
            scores[key] = -np.inf
            continue
        value, plan = found
        if plan.attack.is_ranged and not any(other[:2] == key[:2] for other in seen - {key}):
            # A melee round the target spoils a shot from anywhere.
            spoilt = strikes.volley_value(stakes, plan, scale) / hoped
            scores[which, row] *= max(0.01, spoilt)
        scores[key] = value = value * ground.survival.get(place, 1)
        if value > 0:
            yield _option(ground, routine, place, value, plan)


def _spare(ground: PositionScores, routine: Routine) -> float:
    """The movement that is left after attacking on the spot."""
    me, turn = ground.stakes.view.current()
    locks = ground.survey.blows_engage and not me.stats.attacks[routine.first].is_ranged
    free = ground.style.tactics and not turn.feet and not locks
    # In zones a half move may be less than the routine's, which is measured on cells.
    left = ground.allowance.full if turn.attacks else ground.allowance.with_attack or 0
    return min(routine.spare, left) if free else 0


def _afterwards(ground: PositionScores, routines: list[Routine]) -> float:
    return ground.best_place(max(_spare(ground, routine) for routine in routines))[1]


def _option(
    ground: PositionScores, routine: Routine, place: int, value: float, plan: AttackPlan
) -> Option:
    strike, eased = Strike(plan.target, routine.first), relief(ground, plan)
    if place:
        worth = ground.values[place] - ground.tolls[place] + eased[place]
        return Option(value + worth, (*going(ground, place), strike), place, plan)
    # The ways on from here were found with the target asleep.
    wakes = any(each.ends_on_damage for each in ground.stakes.view.figures[plan.target].effects)
    end, worth = ground.best_place(0 if wakes else _spare(ground, routine), eased)
    return Option(value + worth, (strike, *going(ground, end)), end, plan)


def runs(rules: RuleSet, view: State, stakes: FigureValues, strike_feet: float) -> list[Run]:
    """The most promising charges, for a figure that has no enemy a short walk away."""
    (me, turn), space = view.current(), space_of(view)
    if not turn.is_fresh or stakes.shoots(me) or not me.stats.reach:
        return []
    gaps = {enemy.id: space.feet_between(me, enemy) for enemy in view.enemies_of(me)}
    furthest = me.stats.speed * view.house.charge_most + me.stats.reach
    if min(gaps.values(), default=0) <= strike_feet + me.stats.reach:
        return []

    def blow(enemy: Figure) -> tuple[float, int]:
        volleys = (volley for volley in stakes.volleys(me, enemy) if not volley.range)
        return max(
            (v.damage.item(0) * stakes.rate(enemy.id, v.dice), v.routine.first) for v in volleys
        )

    least = strike_feet + me.stats.reach
    near = (view.figures[key] for key, gap in gaps.items() if least < gap <= furthest)
    seen = [enemy for enemy in near if space.in_range(me, enemy, furthest)]
    found = []
    for enemy in sorted(seen, key=lambda e: blow(e)[0] - gaps[e.id] / 100)[-_CHARGES_TRIED:]:
        charge = Charge(enemy.id, blow(enemy)[1])
        if not isinstance(plan := rules.plan_charge(view, charge.target, charge.attack), Refusal):
            found.append((charge, *plan))
    return found


def charge_value(
    ground: PositionScores, state: State, move: MovePlan, plan: AttackPlan, place: int
) -> float:
    stakes, danger = ground.stakes, ground.danger
    terms = stakes.rules.charge_terms(state)
    assert not isinstance(terms, Refusal)
    opened = -terms.ac * _AC_POINT * ground.caution * (danger.melee + danger.shots).item(place)
    blow = stakes.of_attack(plan) * strikes.survival(stakes, move)
    return blow - strikes.cost_of(stakes, move) - opened


def charge_option(ground: PositionScores, run: Run, place: int) -> Option:
    charge, move, plan = run
    worth = charge_value(ground, ground.stakes.view, move, plan, place)
    worth += (ground.values + relief(ground, plan))[place]
    return Option(worth, (charge,), place, plan)
