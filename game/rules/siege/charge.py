"""The charge: a straight run, then a melee attack that does more damage."""

from collections.abc import Iterator

from game.battle.model.commands import Refusal
from game.battle.model.plans import ChargeTerms, Modifier
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.rules.combat.charging import Charging
from game.rules.rulebook import switched_off
from game.rules.siege.close_combat import MELEE
from game.rules.siege.movement import course, move, plan_movement
from game.rules.siege.turn import attacks_after, movement_begun, no_action_left
from game.rules.spaces.registry import space_of


def _terms(state: State) -> ChargeTerms | Refusal:
    house, speed = state.house, state.current()[0].speed
    if not house.charge:
        return switched_off("Charging")
    if not space_of(state).has_cells:
        return Refusal("by zones", "There is no charging in a battle by zones.")
    if refusal := no_action_left(state) or movement_begun(state, "A charge"):
        return refusal
    bonus = Modifier("charge", house.charge_damage, "damage")
    return ChargeTerms(
        speed * house.charge_least, speed * house.charge_most, house.charge_ac, bonus
    )


CHARGING = Charging(_terms, plan_movement, move, course, MELEE, attacks_after)


def offer(state: State) -> Iterator[Action]:
    if state.house.charge and space_of(state).has_cells:
        yield from CHARGING.offer(state)
