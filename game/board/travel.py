"""Ways of getting about other than walking, and what each makes of the ground and of ledges."""

from typing import NamedTuple

import numpy as np

from game.board.nodes import Ints
from game.board.terrain import Ground
from game.grid.cells import CELL_FEET, Feet

CLIFF: Feet = 20
"""A ledge this high is too much for anyone who only walks."""


class Travel(NamedTuple):
    """How a figure gets about. The last three matter only on a map with raised ground."""

    flies: bool = False
    swims: bool = False
    burrows: bool = False
    climbs: bool = False
    height: Feet = 0
    """That of its flight. It rises over whatever stands higher."""
    speed: Feet = 0
    """No ledge costs more than this, so that none is a dead end for the slow."""

    def finds(self, ground: Ground) -> Ground:
        """What the ground is to it."""
        if ground in (Ground.WALL, Ground.WINDOW):
            return ground
        burrowed = self.burrows and ground.is_difficult
        is_smooth = self.flies or (self.swims if ground.is_water else burrowed)
        return Ground.FLOOR if is_smooth else ground

    @property
    def scales_cliffs(self) -> bool:
        return self.flies or self.climbs or self.burrows

    def ledge_feet(self, rise: Ints) -> Ints:
        """What each rise or drop adds to a step."""
        feet = abs(rise) - CELL_FEET if self.scales_cliffs else 2 * abs(rise)
        if self.flies:
            feet = np.where(rise > 0, 2 * rise, feet)
        most = max(1, self.speed // CELL_FEET - 1) * CELL_FEET
        return np.clip(feet, 0, most)


WALKING = Travel()
FLYING = Travel(flies=True)
