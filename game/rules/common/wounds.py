"""Falling and coming round, at whatever hit points a rule set says."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from game.battle.commands import Refusal
from game.battle.events import ConditionSet, Shifted, StatusChanged
from game.battle.figure import Figure, FigureId, Status
from game.battle.house_rules import HouseRules
from game.battle.rule_set import Resolving, happen
from game.battle.state import State
from game.rules.common import overrides
from game.rules.common.overrides import Overrule
from game.rules.common.spaces import space_of


def find_room(state: State, figure: Figure) -> Resolving[State]:
    """One who comes round or is stopped under another's feet gets clear, or stays down."""
    space = space_of(state)
    if not figure.is_standing or not space.occupants(figure, figure.at):
        return state
    if (at := space.room_near(figure)) is None:
        return (yield from happen(StatusChanged(figure.id, "unconscious")))
    return (yield from happen(Shifted(figure.id, at)))


def _become(state: State, figure: Figure, status: Status) -> Resolving[State]:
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
            state = yield from _become(state, figure, status)
        if status == "standing" and not figure.is_standing:
            state = yield from find_room(state, state.figures[wounded])
        return state

    def check_overrule(self, state: State, command: Overrule) -> Refusal | None:
        figure = command.figure
        if figure.id in state.figures:
            figure = self._as_wounded(state, figure)
        return overrides.check_overrule(state, Overrule(figure))

    def overrule(self, state: State, command: Overrule) -> Resolving[State]:
        """New hit points bring the status that goes with them, unless the GM names one."""
        wanted, old = command.figure, state.figures[command.figure.id]
        status = self._as_wounded(state, wanted).status
        # A change of status is told to the players, but one who is put back must be numbered first.
        quietly = replace(wanted, status=status if old.status == "removed" else old.status)
        state = yield from overrides.overrule(state, Overrule(quietly))
        if status != wanted.status:
            state = yield from _become(state, quietly, status)
        elif status != quietly.status:
            state = yield StatusChanged(wanted.id, status)
        return (yield from find_room(state, state.figures[wanted.id]))

    def _as_wounded(self, state: State, figure: Figure) -> Figure:
        old = state.figures[figure.id]
        if figure.hp == old.hp or figure.status != old.status or not old.is_on_mat:
            return figure
        return replace(figure, status=self.status(state.house, figure))
