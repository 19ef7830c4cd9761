"""New combatants, who arrive between rounds: on a set round, or at the GM's word."""

from msgspec.structs import replace

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import ArrivalSet, Arrived, GroupJoined
from game.battle.model.figure import Figure, FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.spaces.registry import space_of


class CallIn(Command):
    """A call for reinforcements, who arrive as the next round begins, or in free mode at once."""

    figures: tuple[FigureId, ...]


def waiting(state: State) -> list[Figure]:
    return [figure for figure in state.figures.values() if figure.is_due]


def check_call(state: State, command: CallIn) -> Refusal | None:
    called = set(command.figures)
    if not called or not called <= {figure.id for figure in waiting(state)}:
        return Refusal("no figure", "No such figures are waiting to arrive.")
    return Refusal("over", "The battle is over.") if state.outcome else None


def call_in(state: State, command: CallIn) -> Resolving[State]:
    for key in dict.fromkeys(command.figures):
        if state.round:
            if state.figures[key].is_waiting:
                yield GroupJoined((key,), "call")
            state = yield ArrivalSet(key, state.round + 1)
        else:
            state = yield from _arrive(state, state.figures[key])
    return state


def arrive_on_time(state: State) -> Resolving[State]:
    for figure in waiting(state):
        is_time = isinstance(figure.arrives, int) and figure.arrives <= state.round
        if is_time and not figure.is_waiting:
            state = yield from _arrive(state, figure)
    return state


def _arrive(state: State, figure: Figure) -> Resolving[State]:
    """At its place, or as near as there is room. With none, it waits for the GM's word."""
    space, standing = space_of(state), replace(figure, status="standing")
    blocked = space.room_for(standing, figure.at) or space.occupants(standing, figure.at)
    at = space.room_near(standing) if blocked else figure.at
    event = ArrivalSet(figure.id, "called") if at is None else Arrived(figure.id, at)
    return (yield from happen(event))


def call_off_arrivals(state: State, side: str) -> Resolving[State]:
    for figure in waiting(state):
        if figure.side == side:
            state = yield ArrivalSet(figure.id, None)
    return state
