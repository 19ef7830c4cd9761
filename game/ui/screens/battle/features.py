"""The features that every battle screen has, in the order of their buttons."""

from game.ui.battle.feature import BattleFeature
from game.ui.features.actions.feature import ActionsFeature
from game.ui.features.arrivals import ArrivalsFeature
from game.ui.features.checks.feature import ChecksFeature
from game.ui.features.gm.feature import GmFeature
from game.ui.features.hints.feature import HintsFeature
from game.ui.features.measuring.feature import MeasuringFeature
from game.ui.features.objective import ObjectiveFeature
from game.ui.features.powers.feature import PowersFeature
from game.ui.features.table.feature import TableFeature
from game.ui.screens.review.screen import ReviewFeature

FEATURES: tuple[type[BattleFeature], ...] = (
    ObjectiveFeature,
    ActionsFeature,
    GmFeature,
    HintsFeature,
    PowersFeature,
    ArrivalsFeature,
    ChecksFeature,
    MeasuringFeature,
    TableFeature,
    ReviewFeature,
)
