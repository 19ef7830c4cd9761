"""The turn: a full move, or a half move before or after one action."""

from game.battle.figure import Figure
from game.battle.plans import Allowance
from game.battle.state import State, Turn
from game.grid.cells import CELL_FEET, Feet
from game.rules.common.engagement import engaged_with

LEAST_HALF_MOVE: Feet = 10


def half_move(speed: Feet) -> Feet:
    """
    >>> [half_move(speed) for speed in (5, 15, 30, 35, 50)]
    [5, 10, 15, 15, 25]
    """
    return min(speed, max(LEAST_HALF_MOVE, speed // 2 // CELL_FEET * CELL_FEET))


def new_turn(state: State, figure: Figure) -> Turn:
    return Turn(figure.id, figure.at, frozenset(e.id for e in engaged_with(state, figure)))


def attacks_left(state: State) -> list[int]:
    figure, turn = state.current()
    attacks = figure.stats.attacks
    if not figure.can_act:
        return []
    if not turn.has_acted:
        return list(range(len(attacks))) if turn.feet <= half_move(figure.stats.speed) else []
    if turn.feet > turn.feet_before_action:
        return []
    first = turn.attacks[0]
    routine = attacks[first].routine
    return [
        index
        for index, attack in enumerate(attacks)
        if (index == first or (routine and attack.routine == routine))
        and turn.attacks.count(index) < attack.count
    ]


def allowance(state: State) -> Allowance:
    figure, turn = state.current()
    if not figure.can_act:
        return Allowance(0, None)
    speed = figure.stats.speed
    half_left = half_move(speed) - turn.feet
    may_attack = bool(attacks_left(state))
    if turn.has_acted:
        return Allowance(0 if turn.feet_before_action else half_left, 0 if may_attack else None)
    return Allowance(speed - turn.feet, half_left if may_attack else None)
