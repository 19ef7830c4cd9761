"""The fighting withdrawal: 10 ft away from a melee are safe, and any more are not."""

from msgspec.structs import replace

from game.battle.figure import Figure, Position
from game.battle.plans import AttackPlan
from game.battle.state import State
from game.grid.cells import Feet
from game.rules.common.spaces import space_of
from game.rules.siege.fly_by import fly_bys, yet_to_strike

SAFE_FEET: Feet = 10


def left_behind(state: State) -> list[Figure]:
    """The enemies that the acting figure began its turn engaged with, yet to have a fly-by."""
    engaged = state.current()[1].engaged_at_start
    if not (engaged and state.house.fighting_withdrawal):
        return []
    return [enemy for enemy in yet_to_strike(state) if enemy.id in engaged]


def is_too_far(state: State, feet: Feet, end: Position) -> bool:
    _, turn = state.current()
    return space_of(state).is_beyond(turn.began_at, end, turn.feet + feet, SAFE_FEET)


def parting_blows(state: State) -> list[list[AttackPlan]]:
    """The fly-bys for going too far, as if from where the turn began."""
    if not (enemies := left_behind(state)):
        return []
    mover, turn = state.current()
    mover = replace(mover, at=turn.began_at)
    return fly_bys(state.with_figures([mover]), mover, enemies)
