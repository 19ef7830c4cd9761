"""Moving a figure's initiative count, as a delay or a readied action does."""

from msgspec.structs import replace

from game.battle.model.events import CountMoved
from game.battle.model.figure import FigureId
from game.battle.model.state import State
from game.rules.rounds.initiative import slot_index


def count_moved(state: State, key: FigureId, beside: FigureId, *, after: bool) -> CountMoved:
    """It takes the other's count, just before or after it."""
    order = list(state.order)
    slot = order.pop(slot_index(state, key))
    index = [each.figure for each in order].index(beside)
    order.insert(index + after, replace(slot, count=order[index].count))
    return CountMoved(key, tuple(order))
