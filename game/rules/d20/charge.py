"""The charge: a full-round run over clear ground, then a melee attack at +2."""

from game.battle.commands import Refusal
from game.battle.plans import ChargeTerms, Modifier, MovePlan
from game.battle.state import State
from game.rules.common.charging import Charging
from game.rules.common.commands import Move
from game.rules.common.spaces import space_of
from game.rules.d20 import movement
from game.rules.d20.attack_plan import plan_attack
from game.rules.d20.criticals import roll_attack
from game.rules.d20.turn import no_action_left, why_no_walking

LEAST_FEET = 10
TO_HIT, TO_AC = 2, -2


def _terms(state: State) -> ChargeTerms | Refusal:
    refusal = no_action_left(state, "full-round") or why_no_walking(state)
    speed = state.current()[0].stats.speed
    return refusal or ChargeTerms(LEAST_FEET, 2 * speed, TO_AC, Modifier("charge", TO_HIT))


def _plan_run(state: State, run: Move) -> MovePlan | Refusal:
    """Not even an ally may be in the way."""
    (figure, _), space = state.current(), space_of(state)
    plan = movement.plan_movement(state, run)
    if isinstance(plan, Refusal):
        return plan
    crowded = any(space.occupants(figure, at) for at in run.path)
    if crowded or movement.is_rough(state, figure, run.path):
        return Refusal("no run", "The way is not clear.")
    return plan


CHARGING = Charging(_terms, _plan_run, movement.move, plan_attack, roll_attack)
