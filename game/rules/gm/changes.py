"""The GM changes the ground, its walls and doors, or the house rules, in the middle of a battle."""

from game.battle.engine.apply import apply
from game.battle.model.commands import Command, Refusal
from game.battle.model.events import HouseRulesSet, TerrainChanged
from game.battle.model.house_rules import HouseRules
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.rules.spaces.registry import space_of
from game.rules.spaces.words import at_place


class ChangeTerrain(Command):
    change: TerrainChanged


def check_change(state: State, command: ChangeTerrain) -> Refusal | None:
    for cell, _ in (*command.change.ground, *command.change.heights):
        if cell not in state.terrain.grid:
            return Refusal("off the map", f"{cell} is off the map.")
    space = space_of(apply(state, command.change))
    for figure in state.figures.values():
        if figure.is_living and space.room_for(figure, figure.at):
            place = at_place(state, figure.at)
            reason = f"That would leave {figure.name} with nowhere to stand {place}."
            return Refusal("walled in", reason)
    return None


def change_terrain(state: State, command: ChangeTerrain) -> Resolving[State]:
    return (yield from happen(command.change))


class SetHouseRules(Command):
    house: HouseRules


def check_house_rules(state: State, command: SetHouseRules) -> Refusal | None:
    same = command.house == state.house
    return Refusal("no change", "Those are the house rules already.") if same else None


def set_house_rules(state: State, command: SetHouseRules) -> Resolving[State]:
    return (yield from happen(HouseRulesSet(command.house)))
