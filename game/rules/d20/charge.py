"""The charge: a full-round run over clear ground, then a melee attack at +2."""

from game.battle.model.commands import Refusal
from game.battle.model.plans import ChargeTerms, Modifier, MovePlan
from game.battle.model.state import State
from game.rules.combat.charging import Charging
from game.rules.commands import Move
from game.rules.d20 import movement
from game.rules.d20.full_attack import attacks_after
from game.rules.d20.striking import MELEE
from game.rules.d20.turn import gait_feet, no_dash_left
from game.rules.spaces.registry import space_of

LEAST_FEET = 10
TO_HIT, TO_AC = 2, -2


def _terms(state: State) -> ChargeTerms | Refusal:
    most, bonus = gait_feet(*state.current(), "withdraw"), Modifier("charge", TO_HIT)
    return no_dash_left(state) or ChargeTerms(LEAST_FEET, most, TO_AC, bonus, needs_sight=True)


def _plan_run(state: State, run: Move) -> MovePlan | Refusal:
    """Not even an ally may be in the way, unless it is helpless."""
    (figure, _), space = state.current(), space_of(state)
    plan = movement.plan_movement(state, run)
    if isinstance(plan, Refusal):
        return plan
    crowded = any(not f.is_helpless for at in run.path for f in space.occupants(figure, at))
    if crowded or movement.is_rough(state, figure, run.path):
        return Refusal("no run", "The way is not clear.")
    return plan


CHARGING = Charging(_terms, _plan_run, movement.move, movement.course, MELEE, attacks_after)
