"""The fly-by, a free attack on one who moves on past, and the withdrawal that avoids it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.battle.model.events import Provoked
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.battle.protocols.space import Provoking
from game.grid.cells import Feet
from game.rules.combat.blows import choose_free_attack, free_attacks
from game.rules.combat.engagement import able
from game.rules.combat.sight import is_too_dark
from game.rules.siege.attack import roll_attack
from game.rules.siege.attack_plan import plan_attack
from game.rules.spaces.registry import space_of
from game.rules.visibility.light import has_darkness

SAFE_FEET: Feet = 10
FLY_BY = "fly-by"


def left_behind(state: State) -> list[Figure]:
    """The enemies that the acting figure began its turn engaged with, yet to have a fly-by."""
    mover, turn = state.current()
    if not (turn.engaged_at_start and state.house.fighting_withdrawal):
        return []
    return yet_to_strike(
        state, [e for e in state.enemies_of(mover) if e.id in turn.engaged_at_start]
    )


def is_too_far(state: State, feet: Feet, end: Position) -> bool:
    _, turn = state.current()
    return space_of(state).is_beyond(turn.began_at, end, turn.feet + feet, SAFE_FEET)


def only_closes_on(state: State, enemy: Figure, path: Sequence[Position]) -> bool:
    """Walking up to an enemy with a long reach is no withdrawal from it, however far it is."""
    (mover, turn), space = state.current(), space_of(state)
    steps = pairwise((*[turn.began_at] * turn.stepped, mover.at, *path))
    return bool(path) and all(space.closes_on(enemy, replace(mover, at=a), b) for a, b in steps)


def parting_blows(state: State, path: Sequence[Position] = ()) -> Iterator[list[AttackPlan]]:
    """The fly-bys for going too far, as if from where the turn began."""
    if enemies := [e for e in left_behind(state) if not only_closes_on(state, e, path)]:
        mover, turn = state.current()
        mover = replace(mover, at=turn.began_at)
        for enemy in enemies:
            # A flyer that has since climbed or dived out of reach is struck level with the enemy.
            space, there = space_of(state), mover
            if mover.stats.fly and not space.engages(enemy, mover):
                there = replace(mover, height=space.elevation(enemy))
            yield from fly_bys(state.with_figures([there]), there, [enemy])


def yet_to_strike(state: State, enemies: Iterable[Figure]) -> list[Figure]:
    """Those of the enemies that may still have a fly-by on the acting figure this turn."""
    mover, turn = state.current()
    if not state.house.fly_by:
        return []
    fresh = (enemy for enemy in able(enemies, mover) if enemy.id not in turn.provoked)
    return [enemy for enemy in fresh if not state.is_surprised(enemy.side)]


def _watching(state: State, enemies: Iterable[Figure]) -> list[Figure]:
    """Those whom any step out of their reach, or within it, provokes."""
    spared = state.current()[1].engaged_at_start if state.house.fighting_withdrawal else ()
    return [enemy for enemy in yet_to_strike(state, enemies) if enemy.id not in spared]


def threats(state: State) -> list[Provoking]:
    """For each enemy, what would provoke it."""
    mover, space = state.current()[0], space_of(state)
    enemies = [enemy for enemy in state.enemies_of(mover) if enemy.id not in state.ruling.waived]
    found = [(enemy, space.provoking(enemy, mover)) for enemy in _watching(state, enemies)]
    if has_darkness(state.terrain):
        return [_where_it_sees(state, enemy, mover, provoking) for enemy, provoking in found]
    return [provoking for _, provoking in found]


def _where_it_sees(state: State, enemy: Figure, mover: Figure, provoking: Provoking) -> Provoking:
    def sees(at: Position) -> bool:
        return not is_too_dark(state, enemy, replace(mover, at=at))

    steps = [step for step in provoking.steps if sees(step[0])]
    return Provoking(list(filter(sees, provoking.places)), steps)


def fly_bys(state: State, mover: Figure, enemies: Iterable[Figure]) -> Iterator[list[AttackPlan]]:
    """For each of the enemies that can strike the mover, the attacks it could use."""
    seeing = (enemy for enemy in enemies if not is_too_dark(state, enemy, mover))
    return free_attacks(plan_attack, state, mover, seeing, FLY_BY)


def before_step(state: State, to: Position | None, height: Feet | None) -> list[AttackPlan]:
    """The attacks of the next enemy that a step provokes. With no `to`, it leaves the map."""
    mover, space = state.current()[0], space_of(state)
    if not (near := space.enemies_near(mover)):
        return []
    provoked = (e for e in _watching(state, near) if space.provokes(e, mover, to, height))
    return next(fly_bys(state, mover, provoked), [])


def take(state: State, options: list[AttackPlan]) -> Resolving[State]:
    """One enemy's fly-by, with the attack of its choice, unless it is waived."""
    plan = yield from choose_free_attack(state, options, f"a {FLY_BY}")
    state = yield Provoked(options[0].attacker, waived=plan is None)
    return (yield from roll_attack(state, plan)) if plan else state
