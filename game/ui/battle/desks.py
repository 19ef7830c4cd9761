"""The desks that every battle screen has, in the order of their buttons."""

from game.ui.autosave.desk import AutosaveDesk
from game.ui.battle.tools import Desk
from game.ui.checks.desk import ChecksDesk
from game.ui.d20.desk import D20Desk
from game.ui.gm.desk import GmDesk
from game.ui.measuring.desk import MeasuringDesk
from game.ui.powers.desk import PowersDesk
from game.ui.practice.desk import PracticeDesk
from game.ui.review.desk import ReviewDesk
from game.ui.skirmish.arrivals_desk import ArrivalsDesk
from game.ui.skirmish.objective_desk import ObjectiveDesk
from game.ui.table.desk import TableDesk
from game.ui.tactics.desk import TacticsDesk

DESKS: tuple[type[Desk], ...] = (
    ObjectiveDesk,
    TacticsDesk,
    D20Desk,
    GmDesk,
    PracticeDesk,
    PowersDesk,
    ArrivalsDesk,
    ChecksDesk,
    MeasuringDesk,
    TableDesk,
    ReviewDesk,
    AutosaveDesk,
)
