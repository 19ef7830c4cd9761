"""Torches and lanterns, in a figure's hand or on the floor."""

from typing import Literal, TypeAlias

from game.battle.model.data import Data
from game.grid.cells import Cell, Feet

FlameKind: TypeAlias = Literal["torch", "lantern"]

RADIUS: dict[FlameKind, Feet] = {"torch": 20, "lantern": 30}
MINUTES: dict[FlameKind, int] = {"torch": 60, "lantern": 360}


class Flame(Data):
    kind: FlameKind
    until: int
    """The minute of the game at which it has burnt down."""


class DroppedFlame(Data):
    cell: Cell
    flame: Flame
