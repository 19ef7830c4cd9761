"""What the tactics' tools share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import Rect

from game.battle.figure import Figure
from game.ui.battle.intents import Intent
from game.ui.battle.tools import Tool
from game.ui.battle.words import sentence
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


def weapons(figure: Figure, *, ranged: bool) -> list[int]:
    return [i for i, attack in enumerate(figure.stats.attacks) if attack.is_ranged == ranged]


class TacticTool(Tool):
    """It plans for one figure at one moment, and is put down when the battle moves on."""

    way_out = "Cancel"

    def __init__(self, screen: "BattleScreen", figure: Figure, attacks: Sequence[int] = ()) -> None:
        super().__init__(screen)
        self.figure = figure
        self.state = screen.match.state
        self._gm = screen.match.gm
        self._attacks = attacks
        picked = screen.orders.weapon
        self.attack = (
            picked if picked is not None and picked in attacks else min(attacks, default=0)
        )

    @property
    def is_stale(self) -> bool:
        return self.screen.match.state is not self.state or self.screen.match.gm != self._gm

    def arm(self, attack: int) -> None:
        self.attack = attack

    def commit(self, intent: Intent) -> None:
        """One that cannot be done says why, and leaves the tool in hand."""
        if intent.commands:
            self.screen.use(None)
        self.screen.act(intent)

    def draw_weapons(self, gui: Gui, row: Rect) -> None:
        """Takes its room from the left of the row, if there is a choice."""
        if len(self._attacks) > 1:
            names = {i: sentence(self.figure.stats.attacks[i].name) for i in self._attacks}
            gui.dropdown(cut_left(row, gui.px(160), gui.px(14)), names, self.attack, self.arm)
