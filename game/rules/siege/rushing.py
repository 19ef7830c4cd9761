"""Rushing difficult terrain, falling prone and getting up."""

from collections.abc import Iterator

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import ConditionSet, MovementGivenUp, RushSet
from game.battle.model.figure import Figure, Position
from game.battle.model.plans import CheckPlan
from game.battle.model.state import State
from game.battle.protocols.actions import Action
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.combat.checks import roll_check
from game.rules.commands import GetUp
from game.rules.rulebook import switched_off
from game.rules.siege.checks import Difficulty, plan_check, save_needs
from game.rules.siege.turn import movement_begun, why_no_movement
from game.rules.spaces.registry import space_of

_BY_RUGGEDNESS: tuple[Difficulty, ...] = ("Easy", "Average", "Hard")


class SetRush(Command):
    """Whether the acting figure will cross difficult terrain at full speed."""

    on: bool


def offer_rush(state: State) -> Iterator[Action]:
    if state.house.rushing and space_of(state).has_cells:
        on = state.current()[1].rush is not None
        yield Action(
            "Rush difficult ground", SetRush(not on), "A Dexterity save", "rush", "Z", name="rush",
            on=on, button="Rushing" * on, tip="Press to cross rough ground with care instead",
        )  # fmt: skip


def check_rush(state: State, command: SetRush) -> Refusal | None:
    figure, turn = state.current()
    if not state.house.rushing:
        return switched_off("Rushing difficult terrain")
    if not space_of(state).has_cells:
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
    average = save_needs(state, mover, "dex")
    return plan_check(mover, "Dex save to rush", average, _BY_RUGGEDNESS[ruggedness])


def keep_footing(state: State, save: CheckPlan) -> Resolving[State]:
    state, success = yield from roll_check(state, save)
    if not success:
        yield ConditionSet(save.figure, "prone", True)
    return (yield from happen(RushSet("saved" if success else None)))


def offer_getting_up(state: State) -> Iterator[Action]:
    if "prone" in state.current()[0].conditions:
        cost = "Takes all its movement, and leaves its action"
        yield Action("Get up", GetUp(), cost, "get-up", "Y", button="Get up", tip=cost)


def check_get_up(state: State, command: GetUp) -> Refusal | None:
    figure, _ = state.current()
    if "prone" not in figure.conditions:
        return Refusal("not prone", f"{figure.name} is on its feet.")
    return movement_begun(state, "Getting up")


def get_up(state: State, command: GetUp) -> Resolving[State]:
    yield MovementGivenUp()
    return (yield from happen(ConditionSet(state.current()[0].id, "prone", False)))
