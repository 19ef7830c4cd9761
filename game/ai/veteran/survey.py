"""The distances, cover and paths that bear on one turn, as arrays.

Rows are enemies. Columns are the places that the acting figure can reach, its own first, and then
the places of its allies, so that it can tell whom an enemy would rather attack.
"""

from collections.abc import Collection, Sequence
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.battle.model.figure import Figure, Position
from game.board.nodes import Ints
from game.board.terrain import DoorId
from game.grid.cells import Cell, Feet
from game.rules.odds.table import Floats

Bools: TypeAlias = NDArray[np.bool_]

NO_WAY = 500.0
"""Added to the straight distance where there is no path, so that nearer is still better."""


class Survey(Protocol):
    allows_charges: bool
    blows_engage: bool
    """A blow is what starts a melee, so leaving after one costs what it did not before."""
    places: Sequence[Position]
    feet: Floats
    """By place: the movement that it takes."""
    exposed: Bools
    """By place: the way there passes an enemy."""
    gap: Floats
    """The straight distance."""

    @property
    def approach(self) -> Floats:
        """The acting figure's walk to each enemy, opening doors on the way."""

    def path(self, place: int) -> tuple[Position, ...]: ...

    def least_walks(self) -> Sequence[float]:
        """By enemy: no way from it to any column is shorter than this."""

    def walks(self, row: int, limit: Feet) -> Floats:
        """How far this enemy must move to have each column in reach. Infinite past the limit."""

    def room(self, strike_feet: Feet) -> Floats:
        """By place: how many of the enemies whose `walks` were asked could stand round it."""

    def bands(self, range_: Feet) -> Ints:
        """The range band between each enemy and each column."""

    @property
    def cover_from_shooters(self) -> NDArray[np.uint8]:
        """What each column has against each enemy that can shoot or has powers."""

    @property
    def cover_for_enemies(self) -> NDArray[np.uint8]:
        """What each enemy has against a shot from each place."""

    def in_reach(self, reach: Feet) -> Bools:
        """`[enemy, place]`: the acting figure could strike it from there."""

    def way_to(self, cells: Collection[Cell]) -> Floats:
        """By place: the walk to these cells, which is 0 on them."""

    def way_to_ally(self, ally: Figure) -> Floats:
        """By place: the walk to it. 0 throughout if there is no way."""

    def door_ahead(self, place: int, goal: Figure | Collection[Cell]) -> DoorId | None:
        """A closed door that bars the very next step from there."""

    def gate(self, row: int, column: int) -> Feet | None:
        """The `approach` at the end of the last narrow way between this enemy and that column."""

    def way_of(self, row: int, column: int, limit: Feet) -> Sequence[Position]:
        """The steps that this enemy would take towards that column in one move."""
