"""The buttons and keys of the pen and the dice roller."""

from functools import partial

from pygame import Rect

from game.ui.battle.context import BattleContext
from game.ui.battle.feature import BattleFeature
from game.ui.features.asides.pen import Pen
from game.ui.features.asides.roller import KEY, Roller
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_top
from game.ui.kit.menu_item import MenuItem


class AsidesFeature(BattleFeature):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._pen, self._roller = Pen(context), Roller(context)

    def draw_buttons(self, gui: Gui, rail: Rect) -> None:
        context = self.context
        if not context.match.gm:
            return
        in_use = context.tool is self._pen
        gui.button(
            cut_top(rail, rail.width, gui.px(2)), Pen.name,
            partial(context.use, None) if in_use else self._pen.take_up,
            icon="edit", style="quiet", selected=in_use, key="Shift+V",
            tooltip="Sketch on the map, for the table or for yourself.",
        )  # fmt: skip

    def menu_items(self) -> list[MenuItem]:
        match = self.context.match
        # It plans its turn from the last command, which must be its own.
        busy = "Wait for your turn." if match.awaits_computer and not match.gm else None
        roll = partial(self.context.app.push, self._roller)
        return [MenuItem("Roll dice…", roll, "dice", KEY, disabled=busy)]
