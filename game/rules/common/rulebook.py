"""A table of commands, each with the check that allows it and the rule that resolves it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from game.battle.commands import Command, Refusal
from game.battle.figure import FigureId
from game.battle.rule_set import Resolving
from game.battle.state import State
from game.battle.view import knows_of

C = TypeVar("C", bound=Command)


class Rule(NamedTuple):
    command: type[Command]
    check: Callable[[State, Any], Refusal | None]
    resolve: Callable[[State, Any], Resolving[State]]
    needs_turn: bool
    by_figure: bool
    """The acting figure does it, so must be able to act."""


def rule(
    command: type[C],
    check: Callable[[State, C], Refusal | None] | None,
    resolve: Callable[[State, C], Resolving[State]],
    *,
    needs_turn: bool = True,
    by_figure: bool = False,
) -> Rule:
    return Rule(command, check or (lambda state, command: None), resolve, needs_turn, by_figure)


def switched_off(tactic: str) -> Refusal:
    return Refusal("house rule", f"{tactic} is switched off in the house rules.")


def not_fighting(state: State) -> Refusal | None:
    if state.outcome:
        return Refusal("over", "The battle is over.")
    if state.turn is None:
        return Refusal("no turn", "Initiative has not been rolled.")
    return None


def no_such_figure(state: State, figure: FigureId, side: str) -> Refusal | None:
    """A figure hidden from the side is refused in the same words as one that doesn't exist."""
    if figure in state.figures and knows_of(side, state.figures[figure]):
        return None
    return Refusal("no figure", "There is no such figure.")


def no_such_side(state: State, side: str) -> Refusal | None:
    if any(known.name == side for known in state.sides):
        return None
    return Refusal("no side", f"There is no side called {side}.")
