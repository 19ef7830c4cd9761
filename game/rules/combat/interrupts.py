"""A course is what a command brings about, part by part, among enemies who may interfere.

It is sent the state that each part leaves. The preview and the resolution both run it, so the two
cannot disagree.
"""

from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple, TypeAlias

from game.battle.engine.apply import apply
from game.battle.model.events import Event
from game.battle.model.plans import AttackPlan, CheckPlan, FreeAttack, Peril, PowerPlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.wounds import find_room


class Interrupt(NamedTuple):
    """A moment at which dice are rolled, such as a free attack."""

    foresee: Callable[[State], Iterable[AttackPlan | CheckPlan | PowerPlan | Event]]
    """What is rolled for, and the mark that it leaves if the acting figure comes to no harm."""
    face: Callable[[State], Resolving[State]]
    stops: bool = False
    """It ends the course, however the dice fall."""


InterruptibleAction: TypeAlias = Generator[Event | Interrupt, State, State]


class Foreseen(NamedTuple):
    state: State
    free_attacks: tuple[FreeAttack, ...]
    save: CheckPlan | None
    perils: tuple[Peril, ...]


def _next_part(course: InterruptibleAction, state: State) -> Event | Interrupt | None:
    try:
        return course.send(state)
    except StopIteration:
        return None


def foresee(state: State, course: InterruptibleAction) -> Foreseen:
    """Supposes that every free attack is taken and misses, and that a save is made."""
    free_attacks, save, perils = [], None, []
    part = next(course, None)
    while part is not None:
        for item in list(part.foresee(state)) if isinstance(part, Interrupt) else [part]:
            if isinstance(item, AttackPlan):
                free_attacks.append(FreeAttack(state.current()[0].at, item))
            elif isinstance(item, CheckPlan):
                save = item
            elif isinstance(item, PowerPlan):
                perils.append(Peril(state.current()[0].at, item))
            else:
                state = apply(state, item)
        part = _next_part(course, state)
    return Foreseen(state, tuple(free_attacks), save, tuple(perils))


def run_interruptible(state: State, course: InterruptibleAction) -> Resolving[tuple[State, bool]]:
    """Says whether it was run to its end: it stops if the figure is felled or knocked down."""
    began, _ = state.current()
    part = next(course, None)
    while part is not None:
        if isinstance(part, Interrupt):
            state = yield from part.face(state)
            figure = state.figures[began.id]
            is_felled = began.can("walk") and not figure.can("walk")
            if part.stops or not figure.can_act or is_felled or (began.speed and not figure.speed):
                return (yield from find_room(state, figure)), False
        else:
            state = yield part
        part = _next_part(course, state)
    return state, True
