"""The GM changes the ground, or its walls and doors, in the middle of a battle."""

from game.battle.apply import apply
from game.battle.commands import Command, Refusal
from game.battle.events import TerrainChanged
from game.battle.places import at_place
from game.battle.rule_set import Resolving, happen
from game.battle.state import State
from game.rules.common.spaces import space_of


class ChangeTerrain(Command):
    change: TerrainChanged


def check_change(state: State, command: ChangeTerrain) -> Refusal | None:
    for cell, _ in command.change.ground:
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
