"""Moving: the move action, the 5-ft step, withdrawing, running, doors and flight."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from game.battle.model import events as ev
from game.battle.model.commands import Command, Refusal
from game.battle.model.effects import RUNNING, Effect
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import MovePlan
from game.battle.model.state import Gait, State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving, happen
from game.grid.cells import CELL_FEET, Cell
from game.rules.combat import effects, lingering, traps
from game.rules.combat.interrupts import InterruptibleAction, foresee
from game.rules.combat.movement import (
    Effort,
    Movement,
    efforts_of,
    feet_of,
    known_efforts,
    last_deed,
    too_far,
    travel,
)
from game.rules.commands import Fly, Jump, Move, UseDoor
from game.rules.d20 import opportunity, readying, turn
from game.rules.d20.powers import POWER_RULES
from game.rules.d20.wording import CRAWL, STEP
from game.rules.rulebook import deed
from game.rules.spaces.grid_ways import straight_lines
from game.rules.spaces.registry import space_of


class SetGait(Command):
    """The acting figure's next move will be a withdrawal or a run, or with None an ordinary one."""

    gait: Gait | None


_GAITS: dict[Gait, tuple[str, str, str, str]] = {
    "withdraw": ("safely out of this cell", "flee", "W", "Withdrawing"),
    "run": ("in a straight line", "boot", "Z", "Running"),
}


def offer_gaits(state: State) -> Iterator[Action]:
    figure, now = state.current()
    for gait, (how, icon, key, doing) in _GAITS.items():
        label, on = (
            f"{gait.capitalize()}: {turn.gait_feet(figure, now, gait)} ft, {how}",
            now.gait == gait,
        )
        yield Action(
            label, SetGait(None if on else gait), "The full round", icon, key, name=gait, on=on,
            button=doing * on, tip="Press to take an ordinary turn instead",
        )  # fmt: skip


def check_gait(state: State, command: SetGait) -> Refusal | None:
    figure, now = state.current()
    if now.gait == command.gait:
        return Refusal("no change", "That changes nothing.")
    if now.feet:
        return Refusal("moved already", f"{figure.name} has already moved this turn.")
    if command.gait is None:
        return None
    if not figure.can("see"):
        return Refusal("no sight", f"{figure.name} cannot see where it is going.")
    undecided = replace(state, turn=replace(now, gait=None))
    whole_round = turn.no_action_left(undecided, "full-round") if command.gait == "run" else None
    return whole_round or turn.no_dash_left(undecided)


def set_gait(state: State, command: SetGait) -> Resolving[State]:
    return (yield from happen(ev.GaitSet(command.gait)))


def is_rough(state: State, mover: Figure, path: Sequence[Position]) -> bool:
    """Whether any step enters difficult terrain, or crosses a window or a fence."""
    space, steps = space_of(state), pairwise((mover.at, *path))
    strides = (space.stride(replace(mover, at=at), to, False) for at, to in steps)
    return any(not isinstance(each, Refusal) and each.feet > CELL_FEET for each in strides)


def is_step(state: State, command: Command) -> bool:
    """A move of one cell is a 5-ft step wherever one is allowed."""
    if not isinstance(command, Move) or len(command.path) != 1 or not turn.may_step(state):
        return False
    mover, _ = state.current()
    if isinstance(command, Fly | Jump):
        return isinstance(command, Fly) and _is_short_drop(state, command)
    if mover.stats.shares_cells:
        # Entering an enemy's cell provokes it, however short the way.
        under = space_of(state).enemies_in_reach(replace(mover, at=command.path[0]), 0)
        if any(not enemy.hidden for enemy in under):
            return False
    return not is_rough(state, mover, command.path)


def _is_short_drop(state: State, command: Fly) -> bool:
    """A descent of 5 ft is a step only in a melee or as a last resort, since it ends moving."""
    efforts, (mover, _) = known_efforts(state, command), state.current()
    if isinstance(efforts, Refusal) or feet_of(efforts) > CELL_FEET or mover.stats.shares_cells:
        return False
    there = replace(mover, at=command.path[0], height=command.height)
    enemies = space_of(state).enemies_in_reach(there, mover.stats.reach)
    return not turn.walking_left(state) or any(not enemy.hidden for enemy in enemies)


def is_crawl(state: State, command: Command) -> bool:
    if type(command) is not Move or len(command.path) != 1 or not turn.may_crawl(state):
        return False
    efforts = known_efforts(state, command)
    return not isinstance(efforts, Refusal) and feet_of(efforts) == CELL_FEET


def _no_run(state: State, command: Movement) -> Refusal | None:
    mover, now = state.current()
    if now.gait != "run" or not isinstance(command, Move):
        return None
    if isinstance(command, Fly | Jump):
        return Refusal("not straight", "A run keeps to one height.")
    end = command.path[-1]
    if not isinstance(end, Cell) or command.path not in straight_lines(
        state.terrain.grid, mover.cell, end
    ):
        return Refusal("not straight", f"A run goes in a straight line, and none is open to {end}.")
    if is_rough(state, mover, command.path):
        return Refusal("difficult", "No one can run over difficult terrain.")
    return None


def check_movement(state: State, command: Movement) -> Refusal | None:
    efforts = known_efforts(state, command)
    if isinstance(efforts, Refusal):
        return efforts
    if isinstance(command, UseDoor):
        return turn.no_action_left(state, "move")
    if is_step(state, command) or is_crawl(state, command):
        return None
    refusal = turn.why_no_walking(state) or _no_run(state, command)
    return refusal or too_far(state, feet_of(efforts), turn.walking_left(state))


def plan_movement(state: State, command: Movement) -> MovePlan | Refusal:
    efforts = efforts_of(state, command)
    if isinstance(efforts, Refusal):
        return efforts
    after = foresee(state, course(state, command, efforts, step=is_step(state, command)))
    return MovePlan(
        command.path if isinstance(command, Move) else (),
        0 if isinstance(command, UseDoor) else feet_of(efforts),
        after.free_attacks,
        may_attack=bool(turn.attacks_left(after.state)),
        perils=after.perils,
    )


def move(state: State, command: Movement) -> Resolving[State]:
    return (yield from travel(state, command, partial(course, step=is_step(state, command))))


def leaves_safely(state: State) -> bool:
    """The cell that a withdrawal starts from."""
    _, now = state.current()
    return now.gait == "withdraw" and not now.feet


def course(
    state: State, command: Movement, efforts: Sequence[Effort], *, step: bool = False
) -> InterruptibleAction:
    mover, now = state.current()
    if isinstance(command, UseDoor):
        efforts, state = (), (yield ev.ActionSpent("door"))
    elif efforts and step:
        state = yield ev.ActionSpent(STEP)
    elif efforts and "prone" in mover.conditions:
        state = yield ev.ActionSpent(CRAWL)
    elif efforts and now.gait and now.gait not in now.actions:
        state = yield ev.ActionSpent(now.gait)
        if now.gait == "run":
            state = yield effects.given(state, mover.id, Effect(RUNNING, rounds=1))
    # No enemy moves or readies an action meanwhile, so most steps need no closer look.
    near = space_of(state).enemies_near
    readied = any(f.poise.readied for f in state.figures.values())
    for effort in efforts:
        if not step and near(state.figures[mover.id]) and not leaves_safely(state):
            state = yield from opportunity.provoke(state)
        before, state = state, (yield effort)
        if state.terrain.markers.traps:
            state = yield from traps.after_step(POWER_RULES, state, before.figures[mover.id])
        if state.hazards and isinstance(effort, ev.Stepped):
            state = yield from lingering.after_step(POWER_RULES, state)
        if readied:
            state = yield from readying.after_step(before, state)
    for event in last_deed(state, command):
        state = yield event
    return state


GAIT = deed(SetGait, check_gait, set_gait, role="gait", offer=offer_gaits)
