"""The fly-by: a free melee attack on a figure that moves on past an enemy."""

from collections.abc import Iterable

from game.battle.events import Provoked
from game.battle.figure import Figure, Position
from game.battle.plans import AttackPlan
from game.battle.rule_set import Resolving
from game.battle.state import State
from game.rules.common.blows import choose_free_attack, free_attacks
from game.rules.common.engagement import able_enemies
from game.rules.common.spaces import space_of
from game.rules.siege.attack import roll_attack
from game.rules.siege.attack_plan import plan_attack

FLY_BY = "fly-by"


def yet_to_strike(state: State) -> list[Figure]:
    """The enemies that may still have a fly-by on the acting figure this turn."""
    mover, turn = state.current()
    if not state.house.fly_by:
        return []
    return [enemy for enemy in able_enemies(state, mover) if enemy.id not in turn.provoked]


def watching(state: State) -> list[Figure]:
    """Those whom any step out of their reach, or within it, provokes."""
    spared = state.current()[1].engaged_at_start if state.house.fighting_withdrawal else ()
    return [enemy for enemy in yet_to_strike(state) if enemy.id not in spared]


def threats(state: State) -> dict[Position, int]:
    """For each position, a bit for each enemy that a step from there would provoke."""
    mover, space = state.current()[0], space_of(state)
    bits: dict[Position, int] = {}
    enemies = (enemy for enemy in watching(state) if enemy.id not in state.ruling.waived)
    for index, enemy in enumerate(enemies):
        for at in space.within_reach_of(enemy, mover, enemy.stats.reach):
            bits[at] = bits.get(at, 0) | 1 << index
    return bits


def fly_bys(state: State, mover: Figure, enemies: Iterable[Figure]) -> list[list[AttackPlan]]:
    """For each of the enemies that can strike the mover, the attacks it could use."""
    return free_attacks(plan_attack, state, mover, enemies, FLY_BY)


def before_step(state: State, to: Position | None) -> list[list[AttackPlan]]:
    """The fly-bys that the acting figure's next step provokes. With no `to`, it leaves the map."""
    mover, space = state.current()[0], space_of(state)
    if not space.enemies_near(mover):
        return []
    return fly_bys(state, mover, (e for e in watching(state) if space.provokes(e, mover, to)))


def take(state: State, options: list[AttackPlan]) -> Resolving[State]:
    """One enemy's fly-by, with the attack of its choice, unless it is waived."""
    plan = yield from choose_free_attack(state, options, f"a {FLY_BY}")
    state = yield Provoked(options[0].attacker, waived=plan is None)
    return (yield from roll_attack(state, plan)) if plan else state
