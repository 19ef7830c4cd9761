"""Moving a figure in the turn order, as the GM or a delay does, or giving it the turn."""

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.events import CountMoved
from game.battle.model.figure import FigureId
from game.battle.model.state import Slot, State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.rounds import initiative
from game.rules.rounds.initiative import slot_index
from game.rules.rulebook import NO_FIGURE


class MoveInOrder(Command):
    figure: FigureId
    before: FigureId | None
    """None puts it last."""


class GiveTurn(Command):
    """A figure begins a fresh turn now."""

    figure: FigureId


def check_move_in_order(state: State, command: MoveInOrder) -> Refusal | None:
    listed = {slot.figure for slot in state.order}
    if command.figure not in listed or command.before not in {*listed, None} - {command.figure}:
        return Refusal("no slot", "That is no place in the turn order.")
    return None


def move_in_order(state: State, command: MoveInOrder) -> Resolving[State]:
    """It takes its new neighbour's count, so that the counts still fall.

    Moving the acting figure gives no one a second turn this round.
    """
    order = [slot for slot in state.order if slot.figure != command.figure]
    listed = [slot.figure for slot in order]
    index = len(order) if command.before is None else listed.index(command.before)
    was, (acting, turn) = initiative.slot_index(state, command.figure), state.current()
    count = (order[min(index, len(order) - 1)] if order else state.order[was]).count
    slot = Slot(command.figure, count)
    if acting.id == command.figure:
        order[index:was] = [replace(s, from_round=state.round + 1) for s in order[index:was]]
        if index > was and not turn.is_fresh:
            slot = replace(slot, from_round=state.round + 1)
    order.insert(index, slot)
    return (yield from happen(ev.OrderSet(tuple(order), moved=command.figure)))


def check_give_turn(state: State, command: GiveTurn) -> Refusal | None:
    figure = state.figures.get(command.figure)
    if figure is None:
        return NO_FIGURE
    if figure.is_waiting:
        return Refusal("waiting", f"{figure.name} waits with its group: call that first.")
    return None if figure.is_standing else Refusal("fallen", f"{figure.name} is out of the fight.")


def count_moved(state: State, key: FigureId, beside: FigureId, *, after: bool) -> CountMoved:
    """It takes the other's count, just before or after it."""
    order = list(state.order)
    slot = order.pop(slot_index(state, key))
    index = [each.figure for each in order].index(beside)
    order.insert(index + after, replace(slot, count=order[index].count))
    return CountMoved(key, tuple(order))
