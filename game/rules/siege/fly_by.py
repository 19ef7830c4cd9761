"""The fly-by: a free melee attack on a figure that moves on past an enemy."""

from collections.abc import Iterable, Iterator

from game.battle.model.events import Provoked
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import AttackPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.battle.protocols.space import Provoking
from game.rules.combat.blows import choose_free_attack, free_attacks
from game.rules.combat.engagement import able
from game.rules.siege.attack import roll_attack
from game.rules.siege.attack_plan import plan_attack
from game.rules.spaces.registry import space_of

FLY_BY = "fly-by"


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
    return [space.provoking(enemy, mover) for enemy in _watching(state, enemies)]


def fly_bys(state: State, mover: Figure, enemies: Iterable[Figure]) -> Iterator[list[AttackPlan]]:
    """For each of the enemies that can strike the mover, the attacks it could use."""
    return free_attacks(plan_attack, state, mover, enemies, FLY_BY)


def before_step(state: State, to: Position | None) -> list[AttackPlan]:
    """The attacks of the next enemy that a step provokes. With no `to`, it leaves the map."""
    mover, space = state.current()[0], space_of(state)
    if not (near := space.enemies_near(mover)):
        return []
    provoked = (enemy for enemy in _watching(state, near) if space.provokes(enemy, mover, to))
    return next(fly_bys(state, mover, provoked), [])


def take(state: State, options: list[AttackPlan]) -> Resolving[State]:
    """One enemy's fly-by, with the attack of its choice, unless it is waived."""
    plan = yield from choose_free_attack(state, options, f"a {FLY_BY}")
    state = yield Provoked(options[0].attacker, waived=plan is None)
    return (yield from roll_attack(state, plan)) if plan else state
