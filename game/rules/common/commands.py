"""The commands that mean the same under every rule set."""

from game.battle.commands import Command
from game.battle.figure import FigureId, Position
from game.board.terrain import DoorId


class RollInitiative(Command):
    """Starts the fight."""


class Move(Command):
    path: tuple[Position, ...]
    """Every step, without the place where the acting figure stands."""


class UseDoor(Command):
    """Opens it if it is closed, and closes it if it is open."""

    door: DoorId


class Flee(Command):
    """Steps off the edge of the map."""


class Strike(Command):
    """Makes an attack, in melee or at range."""

    target: FigureId
    attack: int = 0
    """An index into the stat block's attacks."""


class Charge(Command):
    target: FigureId
    attack: int = 0


class GetUp(Command):
    pass


class EndTurn(Command):
    pass


class HoldFor(Command):
    """The acting figure lets an ally on the same count go first."""

    ally: FigureId


class Surrender(Command):
    """The acting figure gives up."""


class Concede(Command):
    side: str


class CallOff(Command):
    """Ends the battle as a draw."""
