"""Hit points: falling, bleeding and death."""

from game.battle.model.events import Bled
from game.battle.model.figure import Figure, Status
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.wounds import Wounds


def falls_at(house: HouseRules, figure: Figure) -> int:
    return house.monsters_die_at if figure.stats.is_monster else house.unconscious_at


def status_by_wounds(house: HouseRules, figure: Figure) -> Status:
    if figure.hp > falls_at(house, figure):
        return "standing"
    if figure.stats.is_monster or figure.hp <= house.dead_at:
        return "dead"
    return "dying" if figure.hp <= house.dying_at and not figure.stable else "unconscious"


WOUNDS = Wounds(status_by_wounds)
feel_wounds = WOUNDS.feel


def bleed(state: State, figure: Figure) -> Resolving[State]:
    if state.house.dying_loses:
        state = yield Bled(figure.id, state.house.dying_loses)
    return (yield from feel_wounds(state, figure.id))
