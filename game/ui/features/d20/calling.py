"""The panel from which the GM calls for a save."""

from functools import partial
from typing import get_args

from pygame import Rect

from game.battle.model.figure import Figure
from game.battle.model.plans import CheckPlan
from game.rules.d20.saves import HIGHEST_DC, CallSave, Save, plan_save
from game.ui.features.checks.roll_panel import NAMES_WIDTH, RollPanel
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left

USUAL_DC = 15


class SavePanel(RollPanel[Save]):
    title = "Call for a save"
    note = "Click a save to roll. Under it is the d20 that each figure needs."
    kinds = get_args(Save)
    _dc = USUAL_DC

    def call(self, kind: Save) -> CallSave:
        return CallSave(self.chosen, kind, self._dc)

    def plan(self, figure: Figure, kind: Save) -> CheckPlan:
        return plan_save(figure, kind, self._dc)

    def draw_difficulty(self, gui: Gui, rect: Rect) -> None:
        gui.text(cut_left(rect, gui.px(NAMES_WIDTH)), "DC")
        change = partial(setattr, self, "_dc")
        gui.stepper(cut_left(rect, gui.px(130)), self._dc, change, low=1, high=HIGHEST_DC)
