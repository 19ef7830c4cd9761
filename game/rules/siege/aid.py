"""Aiding the dying: an action that stops the bleeding."""

from game.battle.commands import Command, Refusal
from game.battle.events import ActionSpent, Stabilised
from game.battle.figure import FigureId
from game.battle.rule_set import Resolving
from game.battle.state import State
from game.grid.cells import CELL_FEET
from game.rules.common.rulebook import no_such_figure, switched_off
from game.rules.common.spaces import space_of
from game.rules.siege.dying import feel_wounds
from game.rules.siege.turn import no_action_left


class Aid(Command):
    target: FigureId


def check_aid(state: State, command: Aid) -> Refusal | None:
    helper, _ = state.current()
    if not state.house.aiding:
        return switched_off("Aiding the dying")
    if refusal := no_such_figure(state, command.target, helper.side):
        return refusal
    target = state.figures[command.target]
    if target.status != "dying":
        return Refusal("not dying", f"{target.name} is not bleeding to death.")
    if not space_of(state).in_range(helper, target, CELL_FEET):
        return Refusal("out of reach", f"{helper.name} must be beside {target.name}.")
    return no_action_left(state)


def aid(state: State, command: Aid) -> Resolving[State]:
    yield ActionSpent("aid")
    state = yield Stabilised(command.target, by=state.current()[0].id)
    return (yield from feel_wounds(state, command.target))
