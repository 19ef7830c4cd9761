"""A small panel beside what it is about, which a click elsewhere puts away."""

import pygame
from pygame import Rect

from game.ui.kit.gui import Gui
from game.ui.kit.layout import padded
from game.ui.kit.screen import Screen

_MARGIN = 14


class Popover(Screen):
    overlay = True

    def __init__(self, beside: Rect) -> None:
        self._beside = beside

    def frame(self, gui: Gui, width: int, height: int) -> Rect:
        """Draws the panel, and returns its inside, which has this size in units."""
        rect = Rect(0, 0, gui.px(width + 2 * _MARGIN), gui.px(height + 2 * _MARGIN))
        rect.midleft = self._beside.right + gui.px(_MARGIN), self._beside.centery
        if rect.right > gui.rect.right:
            rect.right = self._beside.left - gui.px(_MARGIN)
        rect = rect.clamp(padded(gui.rect, gui.gap))
        gui.panel(rect, shadow=18)
        gui.bind("Esc", self.close)
        return padded(rect, gui.px(_MARGIN))

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.close()
