"""The commands that mean the same under every rule set."""

from game.battle.model.commands import Command
from game.battle.model.figure import FigureId, Height, Position
from game.board.terrain import DoorId
from game.grid.cells import Cell


class RollInitiative(Command):
    """Starts the fight, with every group that sees the party."""

    groups: tuple[str, ...] | None = None
    """Others that the GM calls. With None there is no GM, and it lasts until all have been met."""


class Move(Command):
    path: tuple[Position, ...]
    """Every step, without the place where the acting figure stands."""


class Fly(Move):
    """A move that ends at another height. To go straight up or down, its path is its own place."""

    height: Height


class Jump(Move):
    """A move whose last step is off a ledge, and so a fall."""


class Walk(Command):
    """A move in free mode, and at no cost, so that an ambush can be sprung."""

    figure: FigureId
    path: tuple[Position, ...]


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


class CoverArea(Command):
    """A shooter watches an area, for a shot at whoever moves through it."""

    centre: Position
    attack: int = 0
    cells: tuple[Cell, ...] = ()
    """An area that the GM has marked, in place of the usual one round the centre."""
    figure: FigureId | None = None
    """Who lies in ambush, before initiative. In a fight it is the acting figure."""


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
