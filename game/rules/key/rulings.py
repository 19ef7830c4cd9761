"""The GM's say over traps, secret doors, treasure and what the table shows."""

from typing import Literal

from game.battle.model.commands import Command, Refusal
from game.battle.model.events import Awarded, DoorFound, NoteVisited, PictureShown, TrapChanged
from game.battle.model.figure import FigureId
from game.battle.model.state import State
from game.battle.protocols.rule_set import Resolving, happen
from game.board.terrain import DoorId
from game.grid.cells import Cell
from game.rules.rulebook import NO_FIGURE, ruling

NO_TRAP = Refusal("no trap", "There is no trap there.")
_NO_CHANGE = Refusal("no change", "That changes nothing.")


class SetTrap(Command):
    cell: Cell
    change: Literal["reveal", "disarm", "reset", "waive", "enforce"]
    figure: FigureId | None = None
    """Who finds or disarms it."""


class RevealDoor(Command):
    """A secret door becomes a plain one, and stays as it stands."""

    door: DoorId
    figure: FigureId | None = None


class TakeTreasure(Command):
    """The party gets a pin's gold."""

    cell: Cell


class ShowPicture(Command):
    picture: str
    """A key of the game's pictures. Empty takes it down."""


def _check_trap(state: State, command: SetTrap) -> Refusal | None:
    if all(trap.cell != command.cell for trap in state.terrain.markers.traps):
        return NO_TRAP
    if command.figure not in (*state.figures, None):
        return NO_FIGURE
    status = state.discoveries.of(command.cell)
    return _NO_CHANGE if status.after(command.change) == status else None


def set_trap(state: State, command: SetTrap) -> Resolving[State]:
    return happen(TrapChanged(command.cell, command.change, command.figure))


def _check_door(state: State, command: RevealDoor) -> Refusal | None:
    door = state.terrain.doors().get(command.door)
    if door is None or not door.secret:
        return Refusal("no door", "There is no secret door there.")
    return None if command.figure in (*state.figures, None) else NO_FIGURE


def reveal_door(state: State, command: RevealDoor) -> Resolving[State]:
    return happen(DoorFound(command.door, command.figure))


def gold_left(state: State, cell: Cell) -> int:
    notes = (note for note in state.terrain.markers.notes if note.cell == cell)
    return 0 if cell in state.discoveries.looted else sum(note.gold for note in notes)


def _check_treasure(state: State, command: TakeTreasure) -> Refusal | None:
    return None if gold_left(state, command.cell) else Refusal("no gold", "There is no gold there.")


def take_treasure(state: State, command: TakeTreasure) -> Resolving[State]:
    yield NoteVisited(command.cell, looted=True)
    return (yield from happen(Awarded(0, gold_left(state, command.cell))))


def _check_picture(state: State, command: ShowPicture) -> Refusal | None:
    return _NO_CHANGE if command.picture == state.picture else None


def _show_picture(state: State, command: ShowPicture) -> Resolving[State]:
    return happen(PictureShown(command.picture))


RULES = (
    ruling(SetTrap, _check_trap, set_trap),
    ruling(RevealDoor, _check_door, reveal_door),
    ruling(TakeTreasure, _check_treasure, take_treasure),
    ruling(ShowPicture, _check_picture, _show_picture),
)
