"""Moving, working doors and fleeing.

`_course` yields what a command brings about, and is sent the state that each part leaves. The
preview and the resolution both run it, so the two cannot disagree.
"""

from collections.abc import Generator, Iterator, Sequence
from functools import reduce
from typing import Literal, TypeAlias

from msgspec.structs import replace

from game.battle import events as ev
from game.battle.apply import apply
from game.battle.commands import Refusal
from game.battle.figure import Figure, Position
from game.battle.plans import AttackPlan, CheckPlan, FreeAttack, MovePlan
from game.battle.rule_set import Resolving
from game.battle.state import State
from game.battle.view import view
from game.grid.cells import CELL_FEET, Feet
from game.rules.common.commands import Flee, Move, UseDoor
from game.rules.common.hiding import cut_short, found_beside
from game.rules.common.spaces import space_of
from game.rules.siege import dodge, doors, fighting_withdrawal, fly_by, pass_through_fire, rushing
from game.rules.siege.dying import find_room
from game.rules.siege.turn import allowance, why_no_movement

Movement: TypeAlias = Move | UseDoor | Flee
_Effort: TypeAlias = ev.Stepped | ev.MovementSpent
_Part: TypeAlias = ev.Event | list[AttackPlan] | CheckPlan | Literal["shots"]
"""An event, a fly-by (as the attacks its taker could use), a save, or the moment for shots."""


def plan_movement(state: State, command: Movement) -> MovePlan | Refusal:
    """Supposes that every free attack is taken and misses, and that a save is made."""
    efforts = _efforts(state, command)
    if isinstance(efforts, Refusal):
        return efforts
    free_attacks, save, now = [], None, state
    course = _course(state, command, efforts)
    part = next(course)
    while part is not None:
        if isinstance(part, CheckPlan):
            save, now = part, apply(now, ev.RushSet("saved"))
        elif isinstance(part, list | str):
            for event in list(_missed(now, part)):
                if isinstance(event, AttackPlan):
                    free_attacks.append(FreeAttack(now.current()[0].at, event))
                else:
                    now = apply(now, event)
        else:
            now = apply(now, part)
        part = course.send(now)
    feet, spare = _feet(efforts), allowance(state).with_attack
    may_attack = spare is not None and feet <= spare and not isinstance(command, Flee)
    path = command.path if isinstance(command, Move) else ()
    return MovePlan(path, feet, tuple(free_attacks), may_attack, save)


def _missed(state: State, part: list[AttackPlan] | str) -> Iterator[AttackPlan | ev.Event]:
    """The free attacks at one moment of a preview, and the mark that they leave on the state."""
    if isinstance(part, list):
        yield ev.Provoked(part[0].attacker)
        if part[0].attacker not in state.ruling.waived:
            yield part[0]
            yield from dodge.spent_on(state, part[0])
        return
    lapses = list(pass_through_fire.lapses(state))
    yield from lapses
    state = reduce(apply, lapses, state)
    for shot in pass_through_fire.shots_at(state, state.current()[0]):
        yield shot
        yield ev.WatchSet(shot.attacker, None)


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
    course = _course(state, command, efforts)
    part = next(course)
    while part is not None:
        if isinstance(part, str):
            state, _ = yield from pass_through_fire.offer_shots(state, mover.id)
        elif isinstance(part, CheckPlan):
            state = yield from rushing.keep_footing(state, part)
        elif isinstance(part, list):
            state = yield from fly_by.take(state, part)
        else:
            state = yield part
        mover = state.figures[mover.id]
        if not mover.can_act or "prone" in mover.conditions:
            return (yield from find_room(state, mover))
        part = course.send(state)
    if isinstance(command, UseDoor):
        found = found_beside(state, mover)
    for figure in found:
        if state.figures[figure.id].hidden:
            state = yield ev.Revealed(figure.id)
    return state


def _feet(efforts: Sequence[_Effort]) -> Feet:
    return sum(effort.feet for effort in efforts)


def _efforts(state: State, command: Movement) -> Sequence[_Effort] | Refusal:
    """The movement that a command spends, if the ground and the other figures allow it."""
    (figure, _), space = state.current(), space_of(state)
    if isinstance(command, Move):
        return _steps(state, command.path)
    if isinstance(command, UseDoor):
        spent = ev.MovementSpent(space.chore_feet(figure, doors.DOOR_FEET))
        return doors.check_door(state, command.door) or [spent]
    if not space.is_at_edge(figure):
        return Refusal("not at edge", f"{figure.name} must be at the edge of the map to flee.")
    return [ev.MovementSpent(space.chore_feet(figure, CELL_FEET))]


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


def _course(
    state: State, command: Movement, efforts: Sequence[_Effort]
) -> Generator[_Part | None, State, None]:
    """Ends with None."""
    mover, turn = state.current()
    flees, stays = isinstance(command, Flee), isinstance(command, UseDoor)
    end = command.path[-1] if isinstance(command, Move) and command.path else mover.at
    too_far = fighting_withdrawal.is_too_far(state, _feet(efforts), end)
    if flees or (too_far and (turn.stepped or not stays)):
        while blows := fighting_withdrawal.parting_blows(state):
            state = yield blows[0]
    for effort in efforts:
        to = effort.to if isinstance(effort, ev.Stepped) else None
        while not stays and (blows := fly_by.before_step(state, to)):
            state = yield blows[0]
        mover = state.figures[mover.id]
        save = rushing.plan_rush(state, mover, to) if to and turn.rush else None
        for event in (*(space_of(state).stepping(mover, to) if to else ()), effort):
            state = yield event
        if to and any(figure.watch for figure in state.figures.values()):
            state = yield "shots"
        if save:
            state = yield save
    if isinstance(command, UseDoor):
        yield ev.DoorMoved(command.door, command.door not in state.open_doors, mover.id)
    elif flees:
        yield ev.StatusChanged(mover.id, "fled")
    yield None
