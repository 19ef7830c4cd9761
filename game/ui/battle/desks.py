"""The desks that every battle screen has, in the order of their buttons."""

from game.ui.battle.tools import Desk
from game.ui.gm.desk import GmDesk
from game.ui.measuring.desk import MeasuringDesk

DESKS: tuple[type[Desk], ...] = (GmDesk, MeasuringDesk)
