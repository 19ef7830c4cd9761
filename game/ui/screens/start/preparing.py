"""The start screen, opened over a battle that is still going on."""

from pygame import Rect

from game.ui.battle.context import open_battles
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_right
from game.ui.screens.start.screen import StartScreen

_BACK = "Back to the battle"


class PreparingScreen(StartScreen):
    def opened(self) -> None:
        self._dropped_before = self.app.on_file_dropped
        super().opened()
        self._gm = True

    def closed(self) -> None:
        super().closed()
        self.app.on_file_dropped = self._dropped_before

    def _draw_ways_to_play(self, gui: Gui, rect: Rect) -> None:
        place = cut_right(rect, gui.button_width(_BACK, "chevron-left"), gui.gap)
        place = centred(place, place.width, gui.row)
        gui.button(place, _BACK, self._go_back, icon="chevron-left", key="Esc")

    def _go_back(self) -> None:
        self.close()
        for battle in open_battles(self.app)[:1]:
            self.app.bring_forward(battle)

    def update(self, seconds: float) -> None:
        if not open_battles(self.app):
            self.close()
