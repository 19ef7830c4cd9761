"""Ending a fight, and resting before the next."""

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import FightStopped, Rested, StatusChanged
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen


class StopFighting(Command):
    """Back to free mode, with everyone where and as they are."""


class Rest(Command):
    """Spells and the like come back. Potions and the like do not."""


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
    if all(figure.used == figure.used_for_good for figure in state.figures.values()):
        return Refusal("no change", "No one has used a power that a rest brings back.")
    return None


def rest(state: State, command: Rest) -> Resolving[State]:
    spent = ((key, figure.used_for_good) for key, figure in state.figures.items())
    return (yield from happen(Rested(tuple(each for each in spent if each[1]))))
