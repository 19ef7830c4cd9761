"""What every menu of the acting figure's choices is built on."""

from functools import partial
from typing import TYPE_CHECKING

from game.battle.commands import Command
from game.ui.battle.intents import Intent, Options
from game.ui.kit.menu import MenuItem

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


class TurnItems:
    """Worked out once for each moment of a turn."""

    def __init__(self, screen: "BattleScreen", options: Options) -> None:
        self.options, self._screen = options, screen

    def _order(
        self, label: str, command: Command, icon: str | None, key: str | None = None
    ) -> MenuItem:
        """It gives the command, or is disabled with the referee's reason."""
        refusal = self.options.rules.check(self.options.view, command)
        act = partial(self._screen.act, Intent((command,)))
        return MenuItem(label, act, icon, key, disabled=refusal.reason if refusal else None)
