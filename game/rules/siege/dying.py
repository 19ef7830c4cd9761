"""Hit points: falling, bleeding and death."""

from game.battle.events import Bled, StatusChanged
from game.battle.figure import Figure, FigureId, Status
from game.battle.house_rules import HouseRules
from game.battle.rule_set import Resolving
from game.battle.state import State


def falls_at(house: HouseRules, figure: Figure) -> int:
    return house.monsters_die_at if figure.stats.is_monster else house.unconscious_at


def status_by_wounds(house: HouseRules, figure: Figure) -> Status:
    if figure.hp > falls_at(house, figure):
        return "standing"
    if figure.stats.is_monster or figure.hp <= house.dead_at:
        return "dead"
    return "dying" if figure.hp <= house.dying_at else "unconscious"


def feel_wounds(state: State, wounded: FigureId) -> Resolving[State]:
    figure = state.figures[wounded]
    status = status_by_wounds(state.house, figure)
    if status != figure.status:
        state = yield StatusChanged(wounded, status)
    return state


def bleed(state: State, figure: Figure) -> Resolving[State]:
    if state.house.dying_loses:
        state = yield Bled(figure.id, state.house.dying_loses)
    return (yield from feel_wounds(state, figure.id))
