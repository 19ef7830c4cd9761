"""Pasting or dropping stat blocks into a battle."""

from pathlib import Path

from pygame import Rect

from game.files.band_files import Party
from game.ui.battle.feature import BattleFeature
from game.ui.features.gm.adding import PlacingTool
from game.ui.forms.figures.pasting.dialog import PASTE, Paster, is_text_file
from game.ui.kit.gui import Gui
from game.ui.kit.menu_item import MenuItem

_ONLY_THE_GM = "Only the GM adds creatures to a battle: press G first."


class PastingFeature(BattleFeature):
    def _paster(self) -> Paster | None:
        """None, with a word why, for anyone but the GM."""
        context, state = self.context, self.context.match.state
        if not context.match.gm:
            context.app.toast(_ONLY_THE_GM, "warning")
            return None
        return Paster(context.app, state.rules, state.house, self._place)

    def _place(self, party: Party) -> None:
        self.context.use(PlacingTool(self.context, party, None))

    def _paste(self) -> None:
        if paster := self._paster():
            paster.paste()

    def draw_beside_rail(self, gui: Gui, rail: Rect) -> None:
        gui.bind("Ctrl+V", self._paste, PASTE * self.context.match.gm)

    def menu_items(self) -> list[MenuItem]:
        return [MenuItem(PASTE, self._paste, "paste", "Ctrl+V")] * self.context.match.gm

    def takes_file(self, path: Path) -> bool:
        if is_text_file(path) and (paster := self._paster()):
            paster.takes_file(path)
        return is_text_file(path)
