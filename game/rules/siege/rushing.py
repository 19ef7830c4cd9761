"""Rushing difficult terrain, falling prone and getting up."""

from game.battle.commands import Command, Refusal
from game.battle.events import ConditionSet, MovementGivenUp, RushSet
from game.battle.figure import Figure, Position
from game.battle.places import by_zones
from game.battle.plans import CheckPlan
from game.battle.rule_set import Resolving, happen
from game.battle.state import State
from game.rules.common.checks import roll_check
from game.rules.common.commands import GetUp
from game.rules.common.effects import save_bonus
from game.rules.common.rulebook import switched_off
from game.rules.common.spaces import space_of
from game.rules.siege.checks import Difficulty, plan_check, roll_needed
from game.rules.siege.turn import movement_begun, why_no_movement

_BY_RUGGEDNESS: tuple[Difficulty, ...] = ("Easy", "Average", "Hard")


class SetRush(Command):
    """Whether the acting figure will cross difficult terrain at full speed."""

    on: bool


def check_rush(state: State, command: SetRush) -> Refusal | None:
    figure, turn = state.current()
    if not state.house.rushing:
        return switched_off("Rushing difficult terrain")
    if by_zones(state):
        return Refusal("by zones", "There is no rushing in a battle by zones.")
    if turn.rush == "saved":
        return Refusal("no change", f"{figure.name} has made the save, and rushes all this turn.")
    if command.on == bool(turn.rush):
        return Refusal(
            "no change", f"{figure.name} is {'already' if command.on else 'not'} rushing."
        )
    return why_no_movement(state) if command.on else None


def set_rush(state: State, command: SetRush) -> Resolving[State]:
    return (yield from happen(RushSet("trying" if command.on else None)))


def plan_rush(state: State, mover: Figure, to: Position) -> CheckPlan | None:
    """The save that a step would call for, if the mover is rushing and has yet to make one."""
    ruggedness = space_of(state).ruggedness(mover, to)
    if ruggedness is None or state.current()[1].rush != "trying":
        return None
    average = roll_needed(state.house, mover.stats, "dex") - save_bonus(mover)
    return plan_check(mover, "Dex save to rush", average, _BY_RUGGEDNESS[ruggedness])


def keep_footing(state: State, save: CheckPlan) -> Resolving[State]:
    state, success = yield from roll_check(state, save)
    if not success:
        yield ConditionSet(save.figure, "prone", True)
    return (yield from happen(RushSet("saved" if success else None)))


def check_get_up(state: State, command: GetUp) -> Refusal | None:
    figure, _ = state.current()
    if "prone" not in figure.conditions:
        return Refusal("not prone", f"{figure.name} is on its feet.")
    return movement_begun(state, "Getting up")


def get_up(state: State, command: GetUp) -> Resolving[State]:
    yield MovementGivenUp()
    return (yield from happen(ConditionSet(state.current()[0].id, "prone", False)))
