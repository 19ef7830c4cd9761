"""Walking before initiative, where a shot from ambush starts the fight."""

from functools import reduce

from game.battle.engine.apply import apply
from game.battle.model.events import Stepped
from game.battle.model.plans import FreeAttack, MovePlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat.walking import walking
from game.rules.commands import RollInitiative, Walk
from game.rules.rounds import initiative
from game.rules.siege.pass_through_fire import lapses, offer_shots, shots_at
from game.rules.siege.rounds import ROUNDS


def plan_walk(state: State, command: Walk) -> MovePlan:
    """With the shots at the first step that offers any, since one shot would end the walk."""
    shots: list[FreeAttack] = []
    for to in command.path:
        state = apply(state, Stepped(command.figure, to, 0, False))
        state = reduce(apply, list(lapses(state)), state)
        if shots := [
            FreeAttack(to, plan) for plan in shots_at(state, state.figures[command.figure])
        ]:
            break
    return MovePlan(command.path, 0, tuple(shots), may_attack=True)


def walk(state: State, command: Walk) -> Resolving[State]:
    state, fired = yield from walking(state, command, offer_shots)
    is_contested = len({figure.side for figure in state.standing()}) > 1
    if fired and is_contested and not initiative.check_roll(state, start := RollInitiative(())):
        state = yield from ROUNDS.begin(state, start)
    return state
