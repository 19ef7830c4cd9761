"""Moving, working doors and fleeing.

`_course` lists what a command brings about if the mover stays on its feet. The preview reads that
list and the resolution plays it, so the two cannot disagree.
"""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec.structs import replace

from game.battle import events as ev
from game.battle.apply import apply
from game.battle.commands import Refusal
from game.battle.figure import Figure, Position
from game.battle.plans import AttackPlan, FreeAttack, MovePlan
from game.battle.rule_set import Resolving
from game.battle.state import State
from game.battle.view import view
from game.grid.cells import CELL_FEET, Feet
from game.rules.common.commands import Flee, Move, UseDoor
from game.rules.common.hiding import cut_short, found_beside
from game.rules.common.spaces import space_of
from game.rules.siege import doors, fighting_withdrawal, fly_by
from game.rules.siege.turn import allowance

Movement: TypeAlias = Move | UseDoor | Flee
_Effort: TypeAlias = ev.Stepped | ev.MovementSpent
_Course: TypeAlias = list[ev.Event | list[AttackPlan]]
"""Events, and between them each fly-by as the attacks that its taker could use."""


def plan_movement(state: State, command: Movement) -> MovePlan | Refusal:
    efforts = _efforts(state, command)
    if isinstance(efforts, Refusal):
        return efforts
    at, free_attacks = state.current()[0].at, []
    for item in _course(state, command, efforts):
        if isinstance(item, ev.Stepped):
            at = item.to
        elif isinstance(item, list) and item[0].attacker not in state.ruling.waived:
            free_attacks.append(FreeAttack(at, item[0]))
    feet, spare = _feet(efforts), allowance(state).with_attack
    may_attack = spare is not None and feet <= spare and not isinstance(command, Flee)
    path = command.path if isinstance(command, Move) else ()
    return MovePlan(path, feet, tuple(free_attacks), may_attack)


def check_movement(state: State, command: Movement) -> Refusal | None:
    figure, turn = state.current()
    # Checked on what the mover knows, so that a refusal never betrays a hidden enemy.
    known = view(state, figure.side) if isinstance(command, Move) else state
    efforts = _efforts(known, command)
    if isinstance(efforts, Refusal):
        return efforts
    feet, left = _feet(efforts), allowance(state).full
    if turn.feet_before_action:
        reason = f"{figure.name} moved before attacking, so cannot move afterwards."
        return Refusal("moved already", reason)
    if feet > left:
        return Refusal("too far", f"That takes {feet} ft, and {figure.name} has {left} ft left.")
    return None


def move(state: State, command: Movement) -> Resolving[State]:
    mover, _ = state.current()
    found: list[Figure] = []
    if isinstance(command, Move):
        path, found = cut_short(state, mover, command.path)
        command = Move(tuple(path))
    efforts = _efforts(state, command) if command != Move(()) else []
    assert not isinstance(efforts, Refusal)
    for item in _course(state, command, efforts):
        state = (yield from fly_by.take(state, item)) if isinstance(item, list) else (yield item)
        if not state.figures[mover.id].is_standing:
            return state
    if isinstance(command, UseDoor):
        found = found_beside(state, mover)
    for figure in found:
        state = yield ev.Revealed(figure.id)
    return state


def _feet(efforts: Sequence[_Effort]) -> Feet:
    return sum(effort.feet for effort in efforts)


def _efforts(state: State, command: Movement) -> Sequence[_Effort] | Refusal:
    """The movement that a command spends, if the ground and the other figures allow it."""
    figure, _ = state.current()
    if isinstance(command, Move):
        return _steps(state, command.path)
    if isinstance(command, UseDoor):
        return doors.check_door(state, command.door) or [ev.MovementSpent(doors.DOOR_FEET)]
    if not space_of(state).is_at_edge(figure):
        return Refusal("not at edge", f"{figure.name} must be at the edge of the map to flee.")
    return [ev.MovementSpent(CELL_FEET)]


def _steps(state: State, path: Sequence[Position]) -> list[ev.Stepped] | Refusal:
    (mover, turn), space = state.current(), space_of(state)
    if not path:
        return Refusal("no path", f"{mover.name} is there already.")
    steps, odd = [], turn.odd_diagonal
    for to in path:
        stride = space.stride(mover, to, odd)
        if isinstance(stride, Refusal):
            return stride
        for other in space.occupants(mover, to):
            if other.side != mover.side:
                return Refusal("enemy in the way", f"{other.name} is in the way at {to}.")
        mover, odd = replace(mover, at=to), stride.odd_diagonal
        steps.append(ev.Stepped(mover.id, to, stride.feet, odd))
    if others := space.occupants(mover, mover.at):
        return Refusal("occupied", f"{others[0].name} is standing at {mover.at}.")
    return steps


def _course(state: State, command: Movement, efforts: Sequence[_Effort]) -> _Course:
    mover, turn = state.current()
    flees = isinstance(command, Flee)
    stays = isinstance(command, UseDoor)
    course: _Course = []
    if flees or (
        (turn.stepped or not stays) and fighting_withdrawal.is_too_far(state, _feet(efforts))
    ):
        course += fighting_withdrawal.parting_blows(state)
    enemies = [] if stays else fly_by.watching(state)
    for effort in efforts:
        blows = fly_by.fly_bys(state, state.figures[mover.id], enemies)
        struck = {options[0].attacker for options in blows}
        enemies = [enemy for enemy in enemies if enemy.id not in struck]
        course += [*blows, effort]
        state = apply(state, effort)
    if isinstance(command, UseDoor):
        course.append(ev.DoorMoved(command.door, command.door not in state.open_doors, mover.id))
    elif flees:
        course.append(ev.StatusChanged(mover.id, "fled"))
    return course
