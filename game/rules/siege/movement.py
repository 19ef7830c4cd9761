"""Moving, working doors and fleeing, past fly-bys, covered areas and rough ground."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce

from game.battle.engine.apply import apply
from game.battle.model import events as ev
from game.battle.model.commands import Refusal
from game.battle.model.plans import AttackPlan, CheckPlan, MovePlan
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving
from game.rules.combat import lingering, traps
from game.rules.combat.interrupts import Interrupt, InterruptibleAction, foresee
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
from game.rules.commands import Flee, Move, UseDoor
from game.rules.siege import fly_by, pass_through_fire, rushing
from game.rules.siege.attack import aimed
from game.rules.siege.powers import POWER_RULES
from game.rules.siege.turn import allowance, why_no_movement
from game.rules.spaces.registry import space_of


def plan_movement(state: State, command: Movement) -> MovePlan | Refusal:
    efforts = efforts_of(state, command)
    if isinstance(efforts, Refusal):
        return efforts
    foreseen = foresee(state, course(state, command, efforts))
    feet, spare = feet_of(efforts), allowance(state).with_attack
    may_attack = spare is not None and feet <= spare and not isinstance(command, Flee)
    path = command.path if isinstance(command, Move) else ()
    return MovePlan(path, feet, foreseen.free_attacks, may_attack, foreseen.save, foreseen.perils)


def check_movement(state: State, command: Movement) -> Refusal | None:
    efforts = known_efforts(state, command)
    if isinstance(efforts, Refusal):
        return efforts
    return why_no_movement(state) or too_far(state, feet_of(efforts), allowance(state).full)


def move(state: State, command: Movement) -> Resolving[State]:
    return (yield from travel(state, command, course))


def course(state: State, command: Movement, efforts: Sequence[Effort]) -> InterruptibleAction:
    mover, turn = state.current()
    flees, stays = isinstance(command, Flee), isinstance(command, UseDoor)
    path = command.path if isinstance(command, Move) else ()
    unsafe = fly_by.is_too_far(state, feet_of(efforts), (mover.at, *path)[-1])
    if flees or (unsafe and (turn.stepped or not stays)):
        while blows := next(fly_by.parting_blows(state, path), None):
            state = yield _fly_by(blows)
    watched = any(figure.watch for figure in state.figures.values())
    for effort in efforts:
        to, height = (effort.to, effort.height) if isinstance(effort, ev.Stepped) else (None, None)
        while not stays and (blows := fly_by.before_step(state, to, height)):
            state = yield _fly_by(blows)
        mover = state.figures[mover.id]
        save = rushing.plan_rush(state, mover, to) if to and turn.rush else None
        for event in (*(space_of(state).stepping(mover, to) if to else ()), effort):
            state = yield event
        if state.terrain.markers.traps:
            state = yield from traps.after_step(POWER_RULES, state, mover)
        if to and state.hazards:
            state = yield from lingering.after_step(POWER_RULES, state)
        if to and watched:
            state = yield Interrupt(_shots_missing, _offer_shots)
        if save:
            state = yield _footing(save)
    for event in last_deed(state, command):
        state = yield event
    return state


def _fly_by(options: list[AttackPlan]) -> Interrupt:
    def missing(state: State) -> Iterator[AttackPlan | ev.Event]:
        yield ev.Provoked(options[0].attacker)
        if options[0].attacker not in state.ruling.waived:
            yield options[0]
            yield from aimed(state, options[0])

    return Interrupt(missing, partial(fly_by.take, options=options))


def _footing(save: CheckPlan) -> Interrupt:
    return Interrupt(
        lambda _: (save, ev.RushSet("saved")), partial(rushing.keep_footing, save=save)
    )


def _shots_missing(state: State) -> Iterator[AttackPlan | ev.Event]:
    lapses = list(pass_through_fire.lapses(state))
    yield from lapses
    state = reduce(apply, lapses, state)
    for shot in pass_through_fire.shots_at(state, state.current()[0]):
        yield shot
        yield ev.ShotTaken(shot.attacker)


def _offer_shots(state: State) -> Resolving[State]:
    state, _ = yield from pass_through_fire.offer_shots(state, state.current()[0].id)
    return state
