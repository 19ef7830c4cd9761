"""The base of the tools that aim an action."""

from collections.abc import Sequence

from pygame import Rect

from game.battle.model.figure import Figure
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.intents import Intent
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left
from game.util.words import sentence


def weapons(figure: Figure, *, ranged: bool) -> list[int]:
    return [i for i, attack in enumerate(figure.stats.attacks) if attack.is_ranged == ranged]


class ActionTool(Tool):
    """A tool that plans for one figure at one moment, and is put down when the battle moves on."""

    way_out = "Cancel"

    def __init__(self, context: BattleContext, figure: Figure, attacks: Sequence[int] = ()) -> None:
        super().__init__(context)
        self.figure = figure
        self.state, self.rules = context.match.state, context.match.battle.rules
        self._gm = context.match.gm
        self._attacks = attacks
        picked = context.orders.weapon
        self.attack = (
            picked if picked is not None and picked in attacks else min(attacks, default=0)
        )

    @property
    def is_stale(self) -> bool:
        return self.context.match.state is not self.state or self.context.match.gm != self._gm

    def arm(self, attack: int) -> None:
        self.attack = attack

    def commit(self, intent: Intent) -> None:
        """One that cannot be done says why, and leaves the tool in hand."""
        if intent.commands:
            self.context.use(None)
        self.context.act(intent)

    def draw_weapons(self, gui: Gui, row: Rect) -> None:
        """Takes its room from the left of the row, if there is a choice."""
        if len(self._attacks) > 1:
            names = {i: sentence(self.figure.stats.attacks[i].name) for i in self._attacks}
            gui.dropdown(cut_left(row, gui.px(160), gui.px(14)), names, self.attack, self.arm)
