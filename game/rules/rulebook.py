"""A table of commands, each with the check that allows it and the rule that resolves it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from game.battle.engine.view import knows_of
from game.battle.model.commands import Command, Refusal
from game.battle.model.events import Event
from game.battle.model.figure import FigureId
from game.battle.model.plans import MovePlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action, Consequence, Role
from game.battle.protocols.rule_set import Resolving

C = TypeVar("C", bound=Command)

NO_FIGURE = Refusal("no figure", "There is no such figure.")


class Rule(NamedTuple):
    command: type[Command]
    check: Callable[[State, Any], Refusal | None]
    resolve: Callable[[State, Any], Resolving[State]]
    needs_turn: bool
    by_figure: bool
    """The acting figure does it, so must be able to act."""
    role: Role | None
    offer: Callable[[State], Iterable[Action]] | None
    """The actions that give this command."""
    foresee: Callable[[State, Any], MovePlan | Refusal] | None
    """The movement that it spends and the free attacks that it gives."""
    consequences: Callable[[State, Any], Sequence[Consequence]] | None


def rule(
    command: type[C],
    check: Callable[[State, C], Refusal | None] | None,
    resolve: Callable[[State, C], Resolving[State]],
    *,
    needs_turn: bool = True,
    by_figure: bool = False,
    role: Role | None = None,
    offer: Callable[[State], Iterable[Action]] | None = None,
    foresee: Callable[[State, C], MovePlan | Refusal] | None = None,
    consequences: Callable[[State, C], Sequence[Consequence]] | None = None,
) -> Rule:
    check = check or (lambda state, command: None)
    return Rule(command, check, resolve, needs_turn, by_figure, role, offer, foresee, consequences)


deed = partial(rule, by_figure=True)
"""A rule for something that the acting figure does."""
ruling = partial(rule, needs_turn=False)
"""A rule for something that may be done at any time, as by the GM."""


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
    return NO_FIGURE


def no_such_side(state: State, side: str) -> Refusal | None:
    if any(known.name == side for known in state.sides):
        return None
    return Refusal("no side", f"There is no side called {side}.")


def after_each_event(
    resolving: Resolving[State], state: State, then: Callable[[Event, State], Resolving[State]]
) -> Resolving[State]:
    """Passes a rule's events and questions through, and has `then` follow up each event."""
    reply: Any = None
    while True:
        try:
            step = resolving.send(reply)
        except StopIteration:
            return state
        reply = yield step
        if type(reply) is State:
            state = reply = yield from then(cast(Event, step), reply)
