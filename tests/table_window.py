"""A battle window with the table screen open beside it."""

import pygame

from game.ui.features.table.plans import DWELL
from game.ui.features.table.table import table_of
from tests.battle_window import BattleWindow

LAPTOP = 640, 400
"""Small, since drawing it is most of what these tests cost."""


class TableWindow(BattleWindow):
    @classmethod
    def on(cls, battle, computer=(), size=LAPTOP):
        return super().on(battle, computer, size)

    @property
    def table(self):
        return table_of(self.app)

    def open_table(self, per_inch=(24, 24), sight="No limit", **settings):
        """As on any game night but the first. The window is 384 by 216."""
        key = "2:640x360"
        self.table.change(display=key, mode="window", calibrations={key: per_inch}, **settings)
        self.key("T")
        if sight and self.shows("The party sees"):
            self.click("30 ft")
            self.click(sight)
            self.key("Enter")
        return self

    @property
    def glass(self):
        return self.table.window.window.get_surface()

    def point_at(self, target):
        """For long enough that the table follows."""
        self.hover(target)
        self.wait(DWELL)

    def picture(self):
        return pygame.image.tobytes(self.glass, "RGB")

    def miniature_moves(self):
        return [move.words for move in self.table.miniature_moves()]
