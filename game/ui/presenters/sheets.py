"""The presenter of each rule set's character sheet."""

from game.battle.model.state import State
from game.ui.presenters.d20.sheet import D20Sheet
from game.ui.presenters.sheet import Sheet
from game.ui.presenters.siege.sheet import SiegeSheet

SHEETS: dict[str, Sheet] = {"siege": SiegeSheet(), "d20": D20Sheet()}


def sheet_of(rules: State | str) -> Sheet:
    """For a battle, or for the name of a rule set."""
    name = rules if isinstance(rules, str) else rules.rules
    if name not in SHEETS:
        raise LookupError(f"the rule set {name!r} has no sheet in {__name__}")
    return SHEETS[name]
