"""Takes every picture in the manual from the real screens: `python -m scripts.screenshots`.

Names, such as `builder`, take only those.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import wait
from functools import partial
from pathlib import Path

import pygame

from game.ai.computer_view import view_for
from game.ai.drills.deeds import play_deeds
from game.ai.players import LEVELS, next_command, play_out
from game.battle.engine.history import Battle
from game.draw.figures.tokens import centre_of
from game.files.band_files import find_band_or_file, read_band
from game.files.drills import lessons
from game.files.opening import Setup, open_file
from game.files.saves import SavedBattle, Seat
from game.files.skirmish_plan import Fight
from game.rules.commands import RollInitiative
from game.rules.rule_sets import RULE_SETS
from game.ui.battle.attack_intents import attack_on
from game.ui.battle.match import Match
from game.ui.kit.screen import Screen
from game.ui.routes.routes import AppRoutes
from game.ui.screens.bands.builder import Builder
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.campaign.screen import CampaignsScreen
from game.ui.screens.drills.playing import DrillScreen
from game.ui.screens.editor.map_editor import MapEditor
from game.ui.screens.editor.screen import open_editor
from game.ui.screens.review.screen import ReviewScreen
from game.ui.screens.skirmish.screen import SkirmishScreen
from game.ui.screens.trials.screen import TrialScreen
from game.ui.shell.app import App
from scripts import rule_pictures

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SIZE = (1440, 810)
SEED = 3


def bundled_setup(name: str) -> Setup:
    setup = open_file(name)
    assert isinstance(setup, Setup)
    return setup


def in_mid_fight(scenario: str, figure: str, round_: int) -> Match:
    """Played by the computer up to this figure's turn."""
    setup = bundled_setup(scenario)
    battle = Battle(RULE_SETS[setup.scenario.setup.rules], setup.scenario.first_state(SEED))
    battle.play(RollInitiative())
    while battle.state.round < round_ or battle.state.current()[0].name != figure:
        battle.play(next_command(battle, LEVELS["rookie"](view_for(battle))))
    return Match(SavedBattle(setup.scenario.name, battle, setup.art, setup.pictures, {}))


def opened(screen: Screen) -> App:
    app = App(screen, AppRoutes, size=SIZE, strict=True)
    app.step([], 0)
    return app


def point(app: App, at: tuple[float, float], *, click: bool = False) -> None:
    where = {"window": app.window, "pos": (round(at[0]), round(at[1]))}
    events = [pygame.Event(pygame.MOUSEMOTION, where | {"rel": (0, 0), "buttons": (0,)})]
    if click:
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        events += [pygame.Event(kind, where | {"button": pygame.BUTTON_LEFT}) for kind in kinds]
    app.step(events, 10)


def press(app: App, *labels: str) -> None:
    for label in labels:
        button = next(hit for hit in app.frame.hits if hit.label == label)
        point(app, button.rect.center, click=True)
    point(app, (0, 0))


def hovering(scenario: str, figure: str, round_: int) -> App:
    """With the pointer on the enemy whose attack has the most to explain."""
    match = in_mid_fight(scenario, figure, round_)
    app = opened(screen := BattleScreen(match))
    options = screen.orders.options
    assert options is not None
    plans = [attack_on(options, enemy, None).attack for enemy in options.in_range]
    plan = max(filter(None, plans), key=lambda plan: (len(plan.bystanders), len(plan.modifiers)))
    target = centre_of(match.state, match.state.figures[plan.target])
    point(app, screen.map_view.camera.to_screen(target))
    return app


def practice() -> App:
    """A hint, over the threats."""
    app = opened(screen := BattleScreen(in_mid_fight("river-ford", "Ranger 1", 2)))
    press(app, "Threats", "Hint")
    while screen.wake_in() is not None:
        app.step([], 2)
    return app


def builder() -> App:
    app = opened(Builder(read_band(find_band_or_file("lantern-fellowship"))))
    press(app, "Unit 5")
    return app


def campaign() -> App:
    app = opened(CampaignsScreen())
    press(app, "Set out")
    return app


def editor() -> App:
    app, setup = opened(Screen()), bundled_setup("tavern-brawl")
    open_editor(app, setup, lambda _: None)
    app.step([], 0)
    press(app, "Figures")
    assert isinstance(app.top, MapEditor)
    state = setup.scenario.setup
    point(app, app.top.context.camera.to_screen(centre_of(state, state.figures[0])), click=True)
    point(app, (0, 0))
    return app


def trial() -> App:
    setup = bundled_setup("tavern-brawl")
    app = opened(screen := TrialScreen(Fight((setup.scenario,), setup.art, setup.pictures)))
    while screen.wake_in() is not None:
        time.sleep(2)
        app.step([], 2)
    return app


def drill() -> App:
    """The fly-by drill, failed."""
    app = opened(screen := DrillScreen(lessons(), 1))
    rash = play_deeds(screen.judge.start, ("move G11", "attack Goblin archer 1"))
    screen.give(*(record.command for record in rash.records))
    for _ in range(5):
        app.step([], 2)
    return app


def review() -> App:
    """The rookie's battle, at the turn that it played second worst."""
    setup = bundled_setup("tavern-brawl")
    battle, seats = play_out(setup.scenario, SEED), {"thugs": Seat("rookie")}
    match = Match(SavedBattle(setup.scenario.name, battle, setup.art, setup.pictures, seats))
    app = opened(screen := ReviewScreen(match, BattleScreen(match).scene, match.rewind))
    wait(screen.model.judging.waiting)
    screen.model.judging.collect()
    screen.model.compare(screen.model.side_summary().worst[1])
    return app


SHOTS: dict[str, Callable[[], App]] = {
    "battle": partial(hovering, "tavern-brawl", "Ranger", 2),
    "hexes": partial(hovering, "river-ford", "Ranger 1", 3),
    "practice": practice,
    "skirmish": lambda: opened(SkirmishScreen()),
    "builder": builder,
    "campaign": campaign,
    "editor": editor,
    "review": review,
    "drill": drill,
    "testing": trial,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - SHOTS.keys():
        sys.exit(f"There is no picture {min(unknown)}. There are: {', '.join(SHOTS)}")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", BATTLEMAT_HOME=home)
        for name in names or SHOTS:
            app = SHOTS[name]()
            app.redraw()
            app.step([], 10)
            pygame.image.save(app.surface, IMAGES / f"{name}.jpg")
            app.quit()
            app.destroy()
        if not names:
            rule_pictures.main()


if __name__ == "__main__":
    main(sys.argv[1:])
