"""The turn: a full move, or a half move before or after one action."""

from collections.abc import Sequence
from functools import lru_cache

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import Allowance
from game.battle.model.state import State, Turn
from game.battle.model.stats import StatBlock
from game.grid.cells import CELL_FEET, Feet
from game.rules.combat.engagement import engaged_with
from game.rules.combat.restraints import forbidden, rooted
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import words_of
from game.rules.traits.nature.single_actions import is_sluggish

LEAST_HALF_MOVE: Feet = 10


@lru_cache(maxsize=64)
def half_move(speed: Feet) -> Feet:
    """
    >>> [half_move(speed) for speed in (5, 15, 30, 35, 50)]
    [5, 10, 15, 15, 25]
    """
    return min(speed, max(LEAST_HALF_MOVE, speed // 2 // CELL_FEET * CELL_FEET))


def _half(state: State, figure: Figure) -> Feet:
    if is_sluggish(figure):
        return 0
    return space_of(state).half_move(figure, half_move(figure.speed))


def new_turn(state: State, figure: Figure) -> Turn:
    return Turn(figure.id, figure.at, frozenset([e.id for e in engaged_with(state, figure)]))


def attacks_left(state: State) -> list[int]:
    figure, turn = state.current()
    attacks = figure.stats.attacks
    if not figure.can_act or (figure.conditions and not figure.can("do more than move")):
        return []
    if not turn.has_acted:
        return list(range(len(attacks))) if turn.feet <= _half(state, figure) else []
    if turn.actions or turn.feet > turn.feet_before_action or is_sluggish(figure):
        return []
    return attacks_after(figure.stats, turn.attacks)


def attacks_after(stats: StatBlock, made: Sequence[int]) -> list[int]:
    """What is left of the routine that began with these."""
    routine = stats.attacks[made[0]].routine
    return [
        index
        for index, attack in enumerate(stats.attacks)
        if (index == made[0] or (routine and attack.routine == routine))
        and made.count(index) < attack.count
    ]


def no_action_left(state: State) -> Refusal | None:
    figure, turn = state.current()
    if refusal := forbidden(figure, "do more than move"):
        return refusal
    if turn.has_acted:
        deed = "attacked" if turn.attacks else "acted"
        return Refusal("acted", f"{figure.name} has already {deed} this turn.")
    if turn.feet <= (half := _half(state, figure)):
        return None
    if is_sluggish(figure):
        return Refusal("moved too far", f"{figure.name} is slow: it moves or acts, not both.")
    moved, most = (words_of(state).distance(figure, feet) for feet in (turn.feet, half))
    reason = f"{figure.name} has moved {moved}, and may attack only after {most} or less."
    return Refusal("moved too far", reason)


def why_no_movement(state: State) -> Refusal | None:
    figure, turn = state.current()
    if turn.feet_before_action:
        deed = "attacking" if turn.attacks else "acting"
        return Refusal(
            "moved already", f"{figure.name} moved before {deed}, so cannot move afterwards."
        )
    if figure.conditions and (refusal := rooted(figure)):
        return refusal
    if turn.movement_given_up:
        return Refusal("no movement", f"{figure.name} has used this turn's movement.")
    if not figure.can("walk"):
        return Refusal("prone", f"{figure.name} is prone, and must get up first.")
    return None


def movement_begun(state: State, deed: str) -> Refusal | None:
    """For a deed that takes all of a turn's movement."""
    figure, turn = state.current()
    if turn.feet or turn.movement_given_up:
        reason = f"{deed} takes a whole turn's movement, and {figure.name} has used some."
        return Refusal("moved already", reason)
    return None


def allowance(state: State) -> Allowance:
    figure, turn = state.current()
    if not figure.can_act:
        return Allowance(0, None)
    # The GM may have slowed it to less than it has already moved.
    speed_left = max(0, figure.speed - turn.feet)
    half_left = max(0, _half(state, figure) - turn.feet)
    may_attack = bool(attacks_left(state))
    if why_no_movement(state):
        return Allowance(0, 0 if may_attack else None)
    if turn.has_acted:
        return Allowance(half_left, 0 if may_attack else None)
    return Allowance(speed_left, half_left if may_attack else None)
