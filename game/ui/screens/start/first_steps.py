"""The large buttons that lead a newcomer in, and the dialog of a GM's ways to begin."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.dialogs import Dialog
from game.ui.kit.frame import Hit
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_top, padded
from game.ui.kit.menu_item import Action

STEP_HEIGHT = 58


class FirstStep(NamedTuple):
    label: str
    about: str
    icon: str
    action: Action
    key: str

    def draw(self, gui: Gui, card: Rect) -> None:
        gui.bind(self.key, self.action, self.label)
        hovered = gui.add(Hit(card, self.label, self.label, self.key, self.action))
        border = theme.ACCENT if hovered else theme.BORDER
        gui.box(card, theme.RAISED, border, radius=theme.RADIUS + 2)
        inside = padded(card, gui.px(14), gui.px(7))
        gui.icon(self.icon, cut_left(inside, gui.px(28), gui.px(12)).center, 26, theme.ACCENT)
        gui.text(cut_top(inside, gui.px(25)), self.label, theme.LARGE, bold=True)
        gui.text(inside, self.about, theme.SMALL, theme.MUTED)


class RunAGameDialog(Dialog):
    def __init__(self, steps: Sequence[FirstStep]) -> None:
        self._steps = steps

    def _take(self, step: FirstStep) -> None:
        self.close()
        self.app.change_settings(role="gm")
        step.action()

    def draw(self, gui: Gui) -> None:
        card, foot = gui.px(STEP_HEIGHT), gui.px(24)
        size = gui.px(460), len(self._steps) * (card + gui.gap) + foot
        body = self.frame(gui, "Run a game", size)
        for step in self._steps:
            step._replace(action=partial(self._take, step)).draw(gui, cut_top(body, card, gui.gap))
        words = "Once the game is open, T shows it on the table screen."
        gui.text(body, words, colour=theme.MUTED)
