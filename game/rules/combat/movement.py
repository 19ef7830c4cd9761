"""What moving, working a door and fleeing come to, whatever a rule set lets enemies do about it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import TypeAlias

from msgspec.structs import replace

from game.battle.engine.view import view
from game.battle.model import events as ev
from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.board.terrain import DoorId
from game.grid.cells import CELL_FEET, Feet
from game.rules.combat.flight import flight_path, no_flight
from game.rules.combat.interrupts import InterruptibleAction, run_interruptible
from game.rules.commands import Flee, Fly, Jump, Move, UseDoor
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import at_place, words_of
from game.rules.visibility.hiding import cut_short, found_beside, meeting
from game.util.caching import remembers_last

DOOR_FEET: Feet = 5
Movement: TypeAlias = Move | UseDoor | Flee
Effort: TypeAlias = ev.Stepped | ev.MovementSpent
Course: TypeAlias = Callable[[State, Movement, Sequence[Effort]], InterruptibleAction]
Paths: TypeAlias = dict[Position, tuple[Position, ...]]


def check_door(state: State, key: DoorId) -> Refusal | None:
    figure, space = state.current()[0], space_of(state)
    door, is_open = state.terrain.doors().get(key), key in state.open_doors
    if door is None or (door.secret and not is_open):
        return Refusal("no door", "There is no door there.")
    if key not in space.doors_beside(figure):
        return Refusal("not beside", f"{figure.name} is not beside that door.")
    if door.locked and not is_open:
        return Refusal("locked", "The door is locked.")
    if is_open and (blocker := space.in_doorway(key)):
        who = "Something" if blocker.hidden else blocker.name
        return Refusal("doorway", f"{who} is in the doorway.")
    return None


def feet_of(efforts: Sequence[Effort]) -> Feet:
    return sum(effort.feet for effort in efforts)


def efforts_of(state: State, command: Movement) -> Sequence[Effort] | Refusal:
    """The movement that a command spends, if the ground and the other figures allow it."""
    (figure, _), space = state.current(), space_of(state)
    if isinstance(command, Move):
        return _steps(state, command)
    if isinstance(command, UseDoor):
        spent = ev.MovementSpent(space.chore_feet(figure, DOOR_FEET))
        return check_door(state, command.door) or [spent]
    if not space.is_at_edge(figure):
        return Refusal("not at edge", f"{figure.name} must be at the edge of the map to flee.")
    return [ev.MovementSpent(space.chore_feet(figure, CELL_FEET))]


@remembers_last
def _steps(state: State, command: Move, /) -> Sequence[ev.Stepped] | Refusal:
    (mover, turn), space, path = state.current(), space_of(state), command.path
    if not path:
        return Refusal("no path", f"{mover.name} is there already.")
    if isinstance(command, Fly) and (refusal := no_flight(space, mover, command)):
        return refusal
    steps: list[ev.Stepped] = []
    odd, leap = turn.odd_diagonal, len(path) - 1 if isinstance(command, Jump) else None
    way = (
        flight_path(space, mover, command)
        if isinstance(command, Fly)
        else zip(path, repeat(None), repeat(0))
    )
    for to, height, rise in way:
        if height is not None and height > mover.height:
            mover = replace(mover, height=height)
        if rise:
            stride = space.swoop(mover, to, odd, rise)
        elif len(steps) == leap:
            stride, height = space.leap(mover, to, odd), space.elevation(mover)
        else:
            stride = space.stride(mover, to, odd)
        if isinstance(stride, Refusal):
            return stride
        if enemies := space.in_the_way(mover, to):
            reason = f"{enemies[0].name} is in the way {at_place(state, to)}."
            return Refusal("enemy in the way", reason)
        if height is None and mover.height and not (mover.stats.fly or space.is_aloft(mover)):
            height = 0  # It was put at the height of the ground, and keeps to the ground.
        mover, odd = replace(mover, at=to), stride.odd_diagonal
        mover = mover if height is None else replace(mover, height=height)
        steps.append(ev.Stepped(mover.id, to, stride.feet, odd, height))
    if leap is not None:
        mover = replace(mover, height=0)
    if isinstance(command, Fly) and (refusal := space.room_for(mover, mover.at)):
        return refusal
    if others := space.occupants(mover, mover.at):
        return Refusal("occupied", f"{others[0].name} is standing {at_place(state, mover.at)}.")
    return steps


def _may_come_down(state: State) -> bool:
    """One with a height and no wings loses it on a path over ground that is as high."""
    mover, _ = state.current()
    return bool(mover.height and not mover.stats.fly and space_of(state).has_cells)


def with_free_ends(state: State, paths: Paths) -> Paths:
    """Those of the acting figure's paths that lead somewhere that it can stop."""
    (mover, _), space = state.current(), space_of(state)
    if _may_come_down(state):
        ways = paths.items()
        return {at: way for at, way in ways if not isinstance(_steps(state, Move(way)), Refusal)}
    return {at: way for at, way in paths.items() if way and not space.occupants(mover, at)}


def known_efforts(state: State, command: Movement) -> Sequence[Effort] | Refusal:
    """On what the mover knows, so that a refusal never betrays a hidden enemy."""
    known = view(state, state.current()[0].side) if isinstance(command, Move) else state
    # With nothing hidden, the steps are remembered for when the move is made.
    knows_all = known.figures is state.figures and known.terrain is state.terrain
    return efforts_of(state if knows_all else known, command)


def too_far(state: State, feet: Feet, left: Feet) -> Refusal | None:
    if feet <= left:
        return None
    figure, _ = state.current()
    takes, has = (words_of(state).distance(figure, each) for each in (feet, left))
    return Refusal("too far", f"That takes {takes}, and {figure.name} has {has} left.")


def last_deed(state: State, command: Movement) -> Iterator[ev.Event]:
    """What the movement was spent on, if not on steps."""
    mover, _ = state.current()
    if isinstance(command, UseDoor):
        yield ev.DoorMoved(command.door, command.door not in state.open_doors, mover.id)
    elif isinstance(command, Flee):
        yield ev.StatusChanged(mover.id, "fled")


def travel(state: State, command: Movement, course: Course) -> Resolving[State]:
    """Runs the rule set's course for as much of the command as comes before someone is found."""
    mover, _ = state.current()
    found: list[Figure] = []
    if isinstance(command, Fly | Jump) or (isinstance(command, Move) and _may_come_down(state)):
        planned = known_efforts(state, command)
        assert not isinstance(planned, Refusal)
        steps = [effort for effort in planned if isinstance(effort, ev.Stepped)]
        path, found = cut_short(state, mover, [s.to for s in steps], [s.height for s in steps])
        efforts: Sequence[Effort] | Refusal = steps[: len(path)]
        command = Move(tuple(path)) if found else command
    else:
        if isinstance(command, Move):
            path, found = cut_short(state, mover, command.path)
            command = Move(tuple(path)) if found else command
        efforts = efforts_of(state, command) if command != Move(()) else []
    assert not isinstance(efforts, Refusal)
    state, arrived = yield from run_interruptible(state, course(state, command, efforts))
    if isinstance(command, UseDoor):
        found = found_beside(state, state.figures[mover.id])
    return (yield from meeting(state, mover, found)) if arrived and found else state
