"""Where the start screen leads. Each screen is imported when it is asked for, to launch sooner."""

from collections.abc import Mapping
from pathlib import Path

from game.battle.house_rules import HouseRules
from game.files.opening import Setup
from game.files.saves import Seat
from game.ui.app import App


def open_in_window(app: App, file: Path | str) -> None:
    from game.ui import opening

    opening.open_in_window(app, file)


def fight(
    app: App, setup: Setup, house: HouseRules | None, seats: Mapping[str, Seat], gm: bool
) -> None:
    from game.ui import opening

    opening.fight(app, opening.under(setup, house), seats, gm)


def edit(app: App, setup: Setup | None) -> None:
    from game.ui import opening

    opening.edit(app, setup)


def bands(app: App) -> None:
    from game.ui import opening

    opening.choose_band(app)


def campaigns(app: App) -> None:
    from game.ui.campaign.screen import open_campaigns

    open_campaigns(app)


def skirmish(app: App) -> None:
    from game.ui.skirmish.screen import open_skirmish

    open_skirmish(app)


def practice(app: App) -> None:
    from game.ui.practice.screen import open_practice

    open_practice(app)


def drills(app: App) -> None:
    from game.ui.drills.screen import open_drills

    open_drills(app)
