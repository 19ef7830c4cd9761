"""What every menu of the acting figure's choices is built on."""

from functools import partial

from game.battle.model.commands import Command
from game.ui.battle.context import BattleContext
from game.ui.battle.intents import Intent, Options
from game.ui.kit.menu_item import MenuItem


class TurnItems:
    """Worked out once for each moment of a turn."""

    def __init__(self, context: BattleContext, options: Options) -> None:
        self.options, self._context = options, context

    def _order(
        self, label: str, command: Command, icon: str | None, key: str | None = None
    ) -> MenuItem:
        """It gives the command, or is disabled with the referee's reason."""
        refusal = self.options.rules.check(self.options.view, command)
        act = partial(self._context.act, Intent((command,)))
        return MenuItem(label, act, icon, key, disabled=refusal.reason if refusal else None)
