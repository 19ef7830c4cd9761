"""Moving between battles that are open at once, as after "Prepare another map"."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from game.files.names import is_same_file
from game.ui.app import App

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen


def open_battles(app: App) -> list["BattleScreen"]:
    """The one that was shown last comes first."""
    return [cast("BattleScreen", each) for each in reversed(app.screens) if each.is_battle]


def battle_from(app: App, save: Path) -> "BattleScreen | None":
    battles = open_battles(app)
    return next((b for b in battles if b.match.path and is_same_file(b.match.path, save)), None)
