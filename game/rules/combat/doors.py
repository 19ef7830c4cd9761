"""Which doors a figure may open or close."""

from game.battle.model.commands import Refusal
from game.battle.model.state import State
from game.board.terrain import DoorId
from game.grid.cells import Feet
from game.rules.spaces.registry import space_of

DOOR_FEET: Feet = 5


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
