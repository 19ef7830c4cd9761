"""Ending a fight, and resting before the next."""

from game.battle.model.commands import Command, Refusal
from game.battle.model.effects import WEAKENED
from game.battle.model.events import EffectEnded, FightStopped, Rested, StatusChanged
from game.battle.model.figure import FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen


class StopFighting(Command):
    """Back to free mode, with everyone where and as they are."""


class Rest(Command):
    """Spells and the like come back, and ability damage heals. Potions are gone for good."""


def check_stop(state: State, command: StopFighting) -> Refusal | None:
    return None if state.round else Refusal("no fight", "No fight is going on.")


def stop_fighting(state: State, command: StopFighting) -> Resolving[State]:
    """No one tends a dying foe, so it is dead before another fight could begin."""
    for figure in state.figures.values():
        if figure.status == "dying" and not state.is_tended(figure):
            yield StatusChanged(figure.id, "dead")
    return (yield from happen(FightStopped()))


def check_rest(state: State, command: Rest) -> Refusal | None:
    if state.round:
        return Refusal("fighting", "End the fight before resting.")
    if dying := [figure.name for figure in state.figures.values() if figure.status == "dying"]:
        return Refusal("dying", f"{dying[0]} is dying: see to that before resting.")
    if not _weakened(state) and all(f.used == f.used_for_good for f in state.figures.values()):
        return Refusal("no change", "No one has used a power that a rest brings back.")
    return None


def _weakened(state: State) -> list[FigureId]:
    return [f.id for f in state.figures.values() if f.is_living and f.effect(WEAKENED)]


def rest(state: State, command: Rest) -> Resolving[State]:
    for key in _weakened(state):
        yield EffectEnded(key, WEAKENED)
    spent = ((key, figure.used_for_good) for key, figure in state.figures.items())
    return (yield from happen(Rested(tuple(each for each in spent if each[1]))))
