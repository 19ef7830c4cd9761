"""Walking in free mode, which stops at a trap or on running into someone unseen."""

from collections.abc import Callable

from msgspec.structs import replace

from game.battle.engine.view import knows_of
from game.battle.model.commands import Refusal
from game.battle.model.events import Stepped
from game.battle.model.figure import FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.traps import stepped_on
from game.rules.combat.wounds import find_room
from game.rules.commands import Walk
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import at_place
from game.rules.visibility.hiding import cut_short, meeting


def check_walk(state: State, command: Walk) -> Refusal | None:
    if state.round:
        return Refusal("rolled", "Once initiative is rolled, figures move on their turns.")
    walker, space = state.figures.get(command.figure), space_of(state)
    if walker is None or not walker.can_act or not command.path:
        return Refusal("no figure", "Choose a standing figure, and where it walks.")
    for to in command.path:
        if isinstance(stride := space.stride(walker, to, False), Refusal):
            return stride
        for other in space.in_the_way(walker, to):
            if knows_of(walker.side, other):
                reason = f"{other.name} is in the way {at_place(state, to)}."
                return Refusal("enemy in the way", reason)
        walker = replace(walker, at=to)
    if others := [
        other for other in space.occupants(walker, walker.at) if knows_of(walker.side, other)
    ]:
        return Refusal("occupied", f"{others[0].name} is standing {at_place(state, walker.at)}.")
    return None


def walking(
    state: State,
    command: Walk,
    waylay: Callable[[State, FigureId], Resolving[tuple[State, bool]]] | None = None,
) -> Resolving[tuple[State, bool]]:
    """`waylay` follows each step, and says if it has stopped the walker. So does this."""
    path, found = cut_short(state, state.figures[command.figure], command.path)
    waylaid = False
    for to in path:
        for event in space_of(state).stepping(state.figures[command.figure], to):
            state = yield event
        was, state = state.figures[command.figure], (yield Stepped(command.figure, to, 0, False))
        if stepped_on(state, was, state.figures[was.id]):
            break  # It springs once the command is over.
        if waylay:
            state, waylaid = yield from waylay(state, command.figure)
        if waylaid:
            break
    arrived = not path or state.figures[command.figure].at == path[-1]
    if arrived:
        state = yield from meeting(state, state.figures[command.figure], found)
    state = yield from find_room(state, state.figures[command.figure])
    return state, waylaid


def walk(state: State, command: Walk) -> Resolving[State]:
    state, _ = yield from walking(state, command)
    return state
