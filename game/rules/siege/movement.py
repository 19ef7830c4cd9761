"""Moving, working doors and fleeing.

`_course` lists what a command brings about if the mover stays on its feet. The preview reads that
list and the resolution plays it, so the two cannot disagree.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from game.battle import events as ev
from game.battle.apply import apply
from game.battle.commands import Refusal
from game.battle.figure import Figure, FigureId, Position
from game.battle.plans import AttackPlan, CheckPlan, FreeAttack, MovePlan
from game.battle.rule_set import Resolving
from game.battle.state import State
from game.battle.view import view
from game.grid.cells import CELL_FEET, Feet
from game.rules.common.commands import Flee, Move, UseDoor
from game.rules.common.hiding import cut_short, found_beside
from game.rules.common.spaces import space_of
from game.rules.siege import doors, fighting_withdrawal, fly_by, pass_through_fire, rushing
from game.rules.siege.dying import find_room
from game.rules.siege.turn import allowance, why_no_movement

Movement: TypeAlias = Move | UseDoor | Flee
_Effort: TypeAlias = ev.Stepped | ev.MovementSpent


class _Shots(NamedTuple):
    """The pass-through shots that a step is the first to offer."""

    plans: list[AttackPlan]


_Course: TypeAlias = list[ev.Event | list[AttackPlan] | _Shots | CheckPlan]
"""Events, and between them fly-bys (as the attacks their taker could use), shots and a save."""


def plan_movement(state: State, command: Movement) -> MovePlan | Refusal:
    efforts = _efforts(state, command)
    if isinstance(efforts, Refusal):
        return efforts
    at, free_attacks, save = state.current()[0].at, [], None
    for item in _course(state, command, efforts):
        if isinstance(item, ev.Stepped):
            at = item.to
        elif isinstance(item, CheckPlan):
            save = item
        elif isinstance(item, _Shots):
            free_attacks += [FreeAttack(at, plan) for plan in item.plans]
        elif isinstance(item, list) and item[0].attacker not in state.ruling.waived:
            free_attacks.append(FreeAttack(at, item[0]))
    feet, spare = _feet(efforts), allowance(state).with_attack
    may_attack = spare is not None and feet <= spare and not isinstance(command, Flee)
    path = command.path if isinstance(command, Move) else ()
    return MovePlan(path, feet, tuple(free_attacks), may_attack, save)


def check_movement(state: State, command: Movement) -> Refusal | None:
    figure, _ = state.current()
    # Checked on what the mover knows, so that a refusal never betrays a hidden enemy.
    known = view(state, figure.side) if isinstance(command, Move) else state
    efforts = _efforts(known, command)
    if isinstance(efforts, Refusal):
        return efforts
    if refusal := why_no_movement(state):
        return refusal
    feet, left = _feet(efforts), allowance(state).full
    if feet > left:
        takes, has = (space_of(state).distance_text(figure, each) for each in (feet, left))
        return Refusal("too far", f"That takes {takes}, and {figure.name} has {has} left.")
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
        if isinstance(item, _Shots):
            state, _ = yield from pass_through_fire.offer_shots(state, mover.id)
        elif isinstance(item, CheckPlan):
            state = yield from rushing.keep_footing(state, item)
        elif isinstance(item, list):
            state = yield from fly_by.take(state, item)
        else:
            state = yield item
        mover = state.figures[mover.id]
        if not mover.can_act or "prone" in mover.conditions:
            return (yield from find_room(state, mover))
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
    flees, stays = isinstance(command, Flee), isinstance(command, UseDoor)
    end = command.path[-1] if isinstance(command, Move) and command.path else mover.at
    course: _Course = []
    too_far = fighting_withdrawal.is_too_far(state, _feet(efforts), end)
    if flees or (too_far and (turn.stepped or not stays)):
        course += fighting_withdrawal.parting_blows(state)
    enemies = [] if stays else fly_by.watching(state)
    shooters = {shooter.id for shooter in pass_through_fire.watchers(state, mover)}
    any_watch = any(figure.watch for figure in state.figures.values())
    for effort in efforts:
        mover, space = state.figures[mover.id], space_of(state)
        to = effort.to if isinstance(effort, ev.Stepped) else None
        passed = [enemy for enemy in enemies if space.provokes(enemy, mover, to)]
        enemies = [enemy for enemy in enemies if enemy not in passed] if passed else enemies
        events = [*(space.stepping(mover, to) if to else ()), effort]
        course += [*fly_by.fly_bys(state, mover, passed), *events]
        save = rushing.plan_rush(state, mover, to) if to and turn.rush else None
        state = reduce(apply, events, state)
        if to and any_watch:
            state = reduce(apply, list(pass_through_fire.lapses(state)), state)
            course.append(_first_shots(state, shooters))
        if save:
            course.append(save)
            state = apply(state, ev.RushSet("saved"))
    if isinstance(command, UseDoor):
        course.append(ev.DoorMoved(command.door, command.door not in state.open_doors, mover.id))
    elif flees:
        course.append(ev.StatusChanged(mover.id, "fled"))
    return course


def _first_shots(state: State, shooters: set[FigureId]) -> _Shots:
    """Takes those who are offered a shot out of `shooters`."""
    mover, _ = state.current()
    offers = (
        pass_through_fire.shot_at(state, state.figures[key], mover) for key in sorted(shooters)
    )
    plans = [plan for plan in offers if plan]
    shooters -= {plan.attacker for plan in plans}
    return _Shots(plans)
