"""Where the start screen leads. Each screen is imported when it is asked for, to launch sooner."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from game.battle.house_rules import HouseRules
from game.draw import theme
from game.files.opening import Setup, open_file, open_scenario
from game.files.saves import Seat
from game.ui.app import App
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred


@contextmanager
def _opening(app: App, what: str = "") -> Iterator[None]:
    """Says so at once, since there is no frame until the work is done, which can take seconds."""
    gui, words = Gui(app, app.surface), f"Opening {what}".strip() + "…"
    sign = centred(gui.rect, gui.text_width(words, theme.LARGE, True) + gui.px(64), gui.px(64))
    place = sign.inflate(gui.px(64), gui.px(64)).clip(gui.rect)
    under = gui.surface.subsurface(place).copy()
    gui.panel(sign, theme.RAISED, theme.ACCENT, shadow=18)
    gui.text(sign, words, theme.LARGE, bold=True, align="centre")
    app.present(app.window)
    gui.surface.blit(under, place)
    try:
        yield
    finally:
        # A click in the meantime was aimed at a screen that has gone.
        pygame.event.clear(pygame.MOUSEBUTTONDOWN)
        app.redraw()


def open_in_window(app: App, file: Path | str) -> None:
    with _opening(app):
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
    with _opening(app, "the battle"):
        from game.ui import opening

        setup = open_scenario(scenario, rules)
        seats = {side.name: seat(index) for index, side in enumerate(setup.scenario.setup.sides)}
        opening.fight(app, opening.under(setup, house), seats, gm)


def edit(app: App, scenario: Path | None) -> None:
    with _opening(app, "the editor"):
        from game.ui import opening

        setup = open_file(scenario) if scenario else None
        opening.edit(app, setup if isinstance(setup, Setup) else None)


def bands(app: App) -> None:
    with _opening(app, "War bands"):
        from game.ui import opening

        opening.choose_band(app)


def campaigns(app: App) -> None:
    with _opening(app, "Campaigns"):
        from game.ui.campaign.screen import open_campaigns

        open_campaigns(app)


def skirmish(app: App) -> None:
    with _opening(app, "Skirmish"):
        from game.ui.skirmish.screen import open_skirmish

        open_skirmish(app)


def practice(app: App) -> None:
    with _opening(app, "Practice"):
        from game.ui.practice.screen import open_practice

        open_practice(app)


def drills(app: App) -> None:
    with _opening(app, "Drills"):
        from game.ui.drills.screen import open_drills

        open_drills(app)
