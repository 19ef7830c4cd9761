"""What powers leave behind them: webs, fog and fire on the ground, and poison in the blood."""

from typing import NamedTuple

from game.battle.model.data import Data
from game.battle.model.figure import FigureId
from game.battle.model.powers import Covering, Power
from game.grid.cells import Cell, Feet


class CoveringRules(NamedTuple):
    name: str
    height: Feet
    """A flyer above this is clear of it."""
    difficult: bool = False
    opaque: bool = False
    dims: bool = False
    """Whoever stands in it is in dim light, even to darkvision."""
    burns: bool = False
    holds: bool = False
    """Its effect goes when it does."""
    lingers: bool = False
    """It strikes whoever starts a turn in it, and not only those who move."""


COVERINGS: dict[Covering, CoveringRules] = {
    "web": CoveringRules("webs", 20, difficult=True, burns=True, holds=True),
    "vines": CoveringRules("grasping vines", 5, difficult=True, holds=True, lingers=True),
    "grease": CoveringRules("grease", 0, difficult=True),
    "fog": CoveringRules("fog", 20, opaque=True, lingers=True),
    "fumes": CoveringRules("fumes", 20, opaque=True, lingers=True),
    "flames": CoveringRules("flames", 20, lingers=True),
    "darkness": CoveringRules("darkness", 20, dims=True),
}


class Due(Data):
    """A moment in a fight: as this figure's count comes up, or with none as the round begins."""

    round: int
    clock: FigureId | None

    def has_come(self, now: int, count: FigureId) -> bool:
        return now > self.round or (now == self.round and self.clock in (count, None))


class Hazard(Data):
    """A power that stays on the ground."""

    id: int
    covering: Covering
    cells: frozenset[Cell]
    power: Power
    """With its DC and level filled in, since it may outlast its user."""
    user: FigureId | None
    side: str | None
    ends: Due

    @property
    def rules(self) -> CoveringRules:
        return COVERINGS[self.covering]


class Delayed(Data):
    """A power that is yet to strike a figure, such as a poison's second dose."""

    figure: FigureId
    power: Power
    due: Due
