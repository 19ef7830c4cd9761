"""Attacks of opportunity."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.events import Event, PoiseSet, Provoked
from game.battle.figure import Figure, Position
from game.battle.plans import AttackPlan
from game.battle.questions import Waived
from game.battle.rule_set import Resolving, happen
from game.battle.state import State
from game.rules.common.blows import choose_free_attack, free_attacks, roll_to_hit
from game.rules.common.courses import Course, Hazard
from game.rules.common.engagement import able_enemies
from game.rules.common.spaces import space_of
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.criticals import land

OPPORTUNITY = "attack of opportunity"
TOTAL_DEFENCE = "in total defence"


def _watchful(state: State) -> list[Figure]:
    """The enemies that could still make one on the acting figure."""
    figure, turn = state.current()
    return [
        enemy
        for enemy in able_enemies(state, figure)
        if not (enemy.poise.struck or enemy.poise.flat_footed or enemy.effect(TOTAL_DEFENCE))
        if enemy.id not in turn.provoked
    ]


def _has_opening(state: State, enemy: Figure, figure: Figure) -> bool:
    space = space_of(state)
    return space.engages(enemy, figure) and not space.cover(enemy, figure)


def threats(state: State) -> dict[Position, int]:
    """For each position, a bit for each enemy that a step from there would provoke."""
    mover, space = state.current()[0], space_of(state)
    bits: dict[Position, int] = {}
    enemies = (enemy for enemy in _watchful(state) if enemy.id not in state.ruling.waived)
    for index, enemy in enumerate(enemies):
        for at in space.within_reach_of(enemy, mover, enemy.stats.reach):
            if not space.cover(enemy, replace(mover, at=at)):
                bits[at] = bits.get(at, 0) | 1 << index
    return bits


def provoke(state: State) -> Course:
    """Each enemy that threatens the acting figure where it stands has its chance."""
    while blows := _blows(state):
        state = yield Hazard(partial(_missing, plan=blows[0][0]), partial(_take, options=blows[0]))
    return state


def _blows(state: State) -> list[list[AttackPlan]]:
    figure, _ = state.current()
    if not space_of(state).enemies_near(figure):
        return []
    enemies = (enemy for enemy in _watchful(state) if _has_opening(state, enemy, figure))
    return free_attacks(plan_attack, state, figure, enemies, OPPORTUNITY)


def _spent(enemy: Figure) -> PoiseSet:
    return PoiseSet(enemy.id, replace(enemy.poise, struck=True))


def _missing(state: State, plan: AttackPlan) -> Iterator[AttackPlan | Event]:
    if plan.attacker in state.ruling.waived:
        yield Provoked(plan.attacker, waived=True)
    else:
        yield from (plan, _spent(state.figures[plan.attacker]))


def _take(state: State, options: list[AttackPlan]) -> Resolving[State]:
    """One that is waived is kept for another figure's turn."""
    plan = yield from choose_free_attack(state, options, f"an {OPPORTUNITY}")
    roll = (yield roll_to_hit(state, plan, "attack", waivable=True)) if plan else Waived()
    if plan is None or isinstance(roll, Waived):
        return (yield from happen(Provoked(options[0].attacker, waived=True)))
    state = yield _spent(state.figures[plan.attacker])
    return (yield from land(state, plan, roll))
