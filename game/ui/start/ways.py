"""Where the start screen leads. Each screen is imported when it is asked for, to launch sooner."""

from collections.abc import Callable
from pathlib import Path

from game.battle.house_rules import HouseRules
from game.files.opening import Setup, open_file, open_scenario
from game.files.saves import Seat
from game.ui.app import App
from game.ui.waiting import opening_sign


def open_in_window(app: App, file: Path | str) -> None:
    with opening_sign(app):
        from game.ui import opening

        opening.open_in_window(app, file)


def fight(
    app: App,
    scenario: Path,
    rules: str | None,
    house: HouseRules | None,
    seat: Callable[[int], Seat],
    gm: bool,
) -> None:
    """`seat` says who plays the side at each place in the scenario."""
    with opening_sign(app, "the battle"):
        from game.ui import opening

        setup = open_scenario(scenario, rules, house)
        seats = {side.name: seat(index) for index, side in enumerate(setup.scenario.setup.sides)}
        opening.fight(app, setup, seats, gm)


def edit(app: App, scenario: Path | None) -> None:
    with opening_sign(app, "the editor"):
        from game.ui import opening

        setup = open_file(scenario) if scenario else None
        opening.edit(app, setup if isinstance(setup, Setup) else None)


def bands(app: App) -> None:
    with opening_sign(app, "War bands"):
        from game.ui import opening

        opening.choose_band(app)


def campaigns(app: App) -> None:
    with opening_sign(app, "Campaigns"):
        from game.ui.campaign.screen import open_campaigns

        open_campaigns(app)


def skirmish(app: App) -> None:
    with opening_sign(app, "Skirmish"):
        from game.ui.skirmish.screen import open_skirmish

        open_skirmish(app)


def practice(app: App) -> None:
    with opening_sign(app, "Practice"):
        from game.ui.practice.screen import open_practice

        open_practice(app)


def drills(app: App) -> None:
    with opening_sign(app, "Drills"):
        from game.ui.drills.screen import open_drills

        open_drills(app)
