"""Falling and coming round, at whatever hit points a rule set says."""

from collections.abc import Callable
from typing import NamedTuple

from game.battle.model.events import ConditionSet, Shifted, StatusChanged
from game.battle.model.figure import Figure, FigureId, Status
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.spaces.registry import space_of


def find_room(state: State, figure: Figure) -> Resolving[State]:
    """One who comes round or is stopped under another's feet gets clear, or stays down."""
    space = space_of(state)
    if not figure.is_standing or not space.occupants(figure, figure.at):
        return state
    if (at := space.room_near(figure)) is None:
        return (yield from happen(StatusChanged(figure.id, "unconscious")))
    return (yield from happen(Shifted(figure.id, at)))


def become(state: State, figure: Figure, status: Status) -> Resolving[State]:
    """One who comes round in a fight is prone."""
    if status == "standing" and state.turn and "prone" not in figure.conditions:
        yield ConditionSet(figure.id, "prone", True)
    return (yield from happen(StatusChanged(figure.id, status)))


class Wounds(NamedTuple):
    status: Callable[[HouseRules, Figure], Status]
    """What goes with a figure's hit points."""

    def feel(self, state: State, wounded: FigureId) -> Resolving[State]:
        figure = state.figures[wounded]
        status = self.status(state.house, figure)
        if status != figure.status:
            state = yield from become(state, figure, status)
        if status == "standing" and not figure.is_standing:
            state = yield from find_room(state, state.figures[wounded])
        return state
