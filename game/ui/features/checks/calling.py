"""The panel from which the GM calls for a check."""

from functools import partial
from typing import get_args

from pygame import Rect

from game.battle.model.commands import Refusal
from game.battle.model.figure import Figure
from game.battle.model.plans import CheckPlan
from game.battle.model.stats import Attribute
from game.rules.siege.checks import (
    DIFFICULTIES,
    HIGHEST_CHALLENGE,
    CallCheck,
    Difficulty,
    allows_non_proficient,
    plan_called,
)
from game.ui.features.checks.roll_panel import NAMES_WIDTH, RollPanel
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right


class CallPanel(RollPanel[Attribute]):
    title = "Call for a check"
    note = "Click an attribute to roll. Under it is the d20 that each figure needs."
    kinds: tuple[Attribute, ...] = get_args(Attribute)
    _difficulty: Difficulty = "Average"
    _challenge = 0
    _non_proficient = False

    def call(self, kind: Attribute) -> CallCheck:
        return CallCheck(self.chosen, kind, self._difficulty, self._non_proficient, self._challenge)

    def plan(self, figure: Figure, kind: Attribute) -> CheckPlan | Refusal:
        return plan_called(self.state, figure, self.call(kind))

    def draw_title(self, gui: Gui, rect: Rect) -> None:
        if allows_non_proficient(self.state.house):
            gui.checkbox(
                cut_right(rect, gui.text_width("Non-Proficient") + gui.px(34)), "Non-Proficient",
                self._non_proficient, partial(setattr, self, "_non_proficient"),
                tooltip="A task outside their expertise. Only a Prime may try.",
            )  # fmt: skip
        super().draw_title(gui, rect)

    def draw_difficulty(self, gui: Gui, rect: Rect) -> None:
        if self.state.house.checks == "classic":
            gui.text(cut_left(rect, gui.px(NAMES_WIDTH)), "Challenge level")
            change = partial(setattr, self, "_challenge")
            gui.stepper(
                cut_left(rect, gui.px(130)), self._challenge, change, high=HIGHEST_CHALLENGE
            )
        else:
            names = {name: str(name) for name in DIFFICULTIES}
            gui.segmented(rect, names, self._difficulty, partial(setattr, self, "_difficulty"))
