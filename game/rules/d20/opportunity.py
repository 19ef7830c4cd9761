"""Attacks of opportunity."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from game.battle.engine.apply import apply
from game.battle.model.effects import TOTAL_DEFENCE
from game.battle.model.events import Event, PoiseSet, Provoked, Tallied
from game.battle.model.figure import Figure, FigureId, Position
from game.battle.model.plans import AttackPlan, Reach
from game.battle.model.questions import Waived
from game.battle.model.state import State
from game.battle.model.stats import Attack
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat.blows import choose_free_attack, free_attacks, roll_to_hit
from game.rules.combat.engagement import able
from game.rules.combat.interrupts import Interrupt, InterruptibleAction
from game.rules.combat.sight import is_too_dark
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.characters import modifier
from game.rules.d20.cover import cover_against
from game.rules.d20.reach_and_flanking import arms_of, is_armed, is_within
from game.rules.d20.striking import roll_attack
from game.rules.spaces.registry import space_of
from game.rules.traits.melee.feats import CombatReflexes

OPPORTUNITY = "attack of opportunity"


def _watchful(state: State, figure: Figure, enemies: Iterable[Figure]) -> list[Figure]:
    """Those of the enemies that could still make one on the figure."""
    _, turn = state.current()
    return [
        enemy
        for enemy in able(enemies, figure)
        if not (enemy.poise.struck or enemy.effect(TOTAL_DEFENCE))
        if not enemy.poise.flat_footed or CombatReflexes.key in enemy.stats.traits
        if enemy.id not in turn.provoked
    ]


def _has_opening(state: State, enemy: Figure, figure: Figure, arms: dict[Reach, Attack]) -> bool:
    space = space_of(state)
    for reach, attack in arms.items():
        if is_within(space, enemy, figure, reach):
            cover, _ = cover_against(state, enemy, figure, attack)
            if not cover:
                return not is_too_dark(state, enemy, figure)
    return False


def threats(state: State) -> Iterator[list[Position]]:
    """For each enemy, the positions from which a step would provoke it."""
    mover, space = state.current()[0], space_of(state)
    for enemy in _watchful(state, mover, state.enemies_of(mover)):
        if enemy.id not in state.ruling.waived:
            around, arms = space.within_reach_of(enemy, mover, enemy.stats.reach), arms_of(enemy)
            yield [at for at in around if _has_opening(state, enemy, replace(mover, at=at), arms)]


def provoke(
    state: State, only: FigureId | None = None, but: FigureId | None = None
) -> InterruptibleAction:
    """Each enemy that threatens the acting figure where it stands has its chance, or only one."""
    while blows := _next_blows(state, state.current()[0], only, but):
        state = yield Interrupt(partial(_missing, plan=blows[0]), partial(_take, options=blows))
    return state


def provoke_out_of_turn(state: State, key: FigureId) -> Resolving[State]:
    """As `provoke`, for a figure that acts in another's turn."""
    while state.figures[key].can_act and (blows := _next_blows(state, state.figures[key])):
        state = yield from _take(state, blows)
    return state


def spent_out_of_turn(state: State, key: FigureId) -> Iterator[Event]:
    """The marks that `provoke_out_of_turn` leaves if every attack misses."""
    while blows := _next_blows(state, state.figures[key]):
        for part in _missing(state, blows[0]):
            if not isinstance(part, AttackPlan):
                state = apply(state, part)
                yield part


def _next_blows(
    state: State, figure: Figure, only: FigureId | None = None, but: FigureId | None = None
) -> list[AttackPlan]:
    if not (near := space_of(state).enemies_near(figure)):
        return []
    watchful = _watchful(state, figure, (e for e in near if only in (None, e.id) and e.id != but))
    enemies = (enemy for enemy in watchful if _has_opening(state, enemy, figure, arms_of(enemy)))
    plans = next(free_attacks(plan_attack, state, figure, enemies, OPPORTUNITY), [])
    return [plan for plan in plans if is_armed(plan.attack)]


def _spent(enemy: Figure) -> Iterator[Event]:
    """With Combat Reflexes it may have more, for other figures' turns."""
    if CombatReflexes.key in enemy.stats.traits:
        made = enemy.tallies.get(CombatReflexes.key, 0) + 1
        if made <= modifier(enemy.stats, "dex"):
            yield from (Tallied(enemy.id, CombatReflexes.key, made), Provoked(enemy.id))
            return
    yield PoiseSet(enemy.id, replace(enemy.poise, struck=True))


def _missing(state: State, plan: AttackPlan) -> Iterator[AttackPlan | Event]:
    if plan.attacker in state.ruling.waived:
        yield Provoked(plan.attacker, waived=True)
    else:
        yield from (plan, *_spent(state.figures[plan.attacker]))


def _take(state: State, options: list[AttackPlan]) -> Resolving[State]:
    """One that is waived is kept for another figure's turn."""
    plan = yield from choose_free_attack(state, options, f"an {OPPORTUNITY}")
    roll = (yield roll_to_hit(state, plan, "attack", waivable=True)) if plan else Waived()
    if plan is None or isinstance(roll, Waived):
        return (yield from happen(Provoked(options[0].attacker, waived=True)))
    for event in _spent(state.figures[plan.attacker]):
        state = yield event
    return (yield from roll_attack(state, plan, roll))
