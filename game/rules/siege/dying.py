"""Hit points: falling, bleeding and death."""

from msgspec.structs import replace

from game.battle.commands import Refusal
from game.battle.events import Bled, Shifted, StatusChanged
from game.battle.figure import Figure, FigureId, Status
from game.battle.house_rules import HouseRules
from game.battle.rule_set import Resolving, happen
from game.battle.state import State
from game.rules.common import overrides
from game.rules.common.overrides import Overrule
from game.rules.common.spaces import space_of


def falls_at(house: HouseRules, figure: Figure) -> int:
    return house.monsters_die_at if figure.stats.is_monster else house.unconscious_at


def status_by_wounds(house: HouseRules, figure: Figure) -> Status:
    if figure.hp > falls_at(house, figure):
        return "standing"
    if figure.stats.is_monster or figure.hp <= house.dead_at:
        return "dead"
    return "dying" if figure.hp <= house.dying_at and not figure.stable else "unconscious"


def feel_wounds(state: State, wounded: FigureId) -> Resolving[State]:
    figure = state.figures[wounded]
    status = status_by_wounds(state.house, figure)
    if status != figure.status:
        state = yield StatusChanged(wounded, status)
    if status == "standing" and not figure.is_standing:
        state = yield from find_room(state, state.figures[wounded])
    return state


def find_room(state: State, figure: Figure) -> Resolving[State]:
    """One who comes round or is stopped under another's feet gets clear, or stays down."""
    space = space_of(state)
    if not figure.is_standing or not space.occupants(figure, figure.at):
        return state
    if (at := space.room_near(figure)) is None:
        return (yield from happen(StatusChanged(figure.id, "unconscious")))
    return (yield from happen(Shifted(figure.id, at)))


def check_overrule(state: State, command: Overrule) -> Refusal | None:
    figure = command.figure
    if figure.id in state.figures:
        figure = _as_wounded(state, figure)
    return overrides.check_overrule(state, Overrule(figure))


def overrule(state: State, command: Overrule) -> Resolving[State]:
    """New hit points bring the status that goes with them, unless the GM names one."""
    wanted, old = command.figure, state.figures[command.figure.id]
    status = _as_wounded(state, wanted).status
    # A change of status is told to the players, but one who is put back must be numbered first.
    quietly = replace(wanted, status=status if old.status == "removed" else old.status)
    state = yield from overrides.overrule(state, Overrule(quietly))
    if status != quietly.status:
        state = yield StatusChanged(wanted.id, status)
    return (yield from find_room(state, state.figures[wanted.id]))


def _as_wounded(state: State, figure: Figure) -> Figure:
    old = state.figures[figure.id]
    if figure.hp == old.hp or figure.status != old.status or not old.is_on_mat:
        return figure
    return replace(figure, status=status_by_wounds(state.house, figure))


def bleed(state: State, figure: Figure) -> Resolving[State]:
    if state.house.dying_loses:
        state = yield Bled(figure.id, state.house.dying_loses)
    return (yield from feel_wounds(state, figure.id))
