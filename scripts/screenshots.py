"""Takes the manual's screenshots from the real screens: `python -m scripts.screenshots`."""

import os
import tempfile
import time
from concurrent.futures import wait
from pathlib import Path

import pygame

from game.ai.players import computer_command
from game.ai.simulation import play_out
from game.battle.history import Battle
from game.draw.scene import centre_of
from game.files.drills import commands_for, lessons
from game.files.opening import Setup, open_file
from game.files.saves import SavedBattle, Seat
from game.rules.common.commands import RollInitiative
from game.rules.rule_sets import RULE_SETS
from game.ui.app import App
from game.ui.battle.match import Match
from game.ui.battle.screen import BattleScreen
from game.ui.drills.playing import DrillScreen
from game.ui.practice.desk import PracticeDesk
from game.ui.review.screen import ReviewScreen
from game.ui.skirmish.screen import SkirmishScreen
from game.ui.trials.screen import TrialScreen
from game.ui.trials.subjects import Fight

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SIZE = (1440, 810)
SEED = 3


def in_mid_fight(scenario: str, figure: str, round_: int) -> Match:
    """Played by the computer up to this figure's turn."""
    setup = open_file(scenario)
    assert isinstance(setup, Setup)
    battle = Battle(RULE_SETS[setup.scenario.setup.rules], setup.scenario.first_state(SEED))
    battle.play(RollInitiative())
    while battle.state.round < round_ or battle.state.current()[0].name != figure:
        battle.play(computer_command(battle, "rookie"))
    return Match(SavedBattle(setup.scenario.name, battle, setup.art, setup.pictures, {}))


def shoot(match: Match, name: str) -> None:
    """With the pointer on the enemy whose attack has the most to explain."""
    screen = BattleScreen(match)
    app = App(screen, size=SIZE, strict=True)
    app.step([], 0)
    options = screen.orders.options
    assert options is not None
    plans = [options.attack(enemy, None).attack for enemy in options.in_range]
    plan = max(filter(None, plans), key=lambda plan: (len(plan.bystanders), len(plan.modifiers)))
    x, y = screen.map_view.camera.to_screen(
        centre_of(match.state, match.state.figures[plan.target])
    )
    pointer = {"window": app.window, "pos": (round(x), round(y)), "rel": (0, 0), "buttons": (0,)}
    app.step([pygame.Event(pygame.MOUSEMOTION, pointer)], 10)
    pygame.image.save(app.surface, IMAGES / f"{name}.jpg")
    app.destroy()


def shoot_practice() -> None:
    """A hint, over the threats."""
    screen = BattleScreen(in_mid_fight("river-ford", "Ranger 1", 2))
    app = App(screen, size=SIZE, strict=True)
    desk = next(desk for desk in screen.desks if isinstance(desk, PracticeDesk))
    desk.hint.toggle()
    desk.threats.toggle()
    app.step([], 0)
    while screen.wake_in() is not None:
        app.step([], 2)
    app.step([], 10)
    pygame.image.save(app.surface, IMAGES / "practice.jpg")
    app.destroy()


def shoot_skirmish() -> None:
    app = App(SkirmishScreen(), size=SIZE, strict=True)
    app.step([], 0)
    pygame.image.save(app.surface, IMAGES / "skirmish.jpg")
    app.destroy()


def shoot_trial() -> None:
    setup = open_file("tavern-brawl")
    assert isinstance(setup, Setup)
    screen = TrialScreen(Fight((setup.scenario,), setup.art, setup.pictures))
    app = App(screen, size=SIZE, strict=True)
    app.step([], 0)
    while screen.wake_in() is not None:
        time.sleep(2)
        app.step([], 2)
    pygame.image.save(app.surface, IMAGES / "testing.jpg")
    app.destroy()


def shoot_drill() -> None:
    """The fly-by drill, failed."""
    screen = DrillScreen(lessons(), 1)
    app = App(screen, size=SIZE, strict=True)
    screen.give(*commands_for(screen.drill.setup, ("move G11", "attack Goblin archer 1")))
    for _ in range(5):
        app.step([], 2)
    pygame.image.save(app.surface, IMAGES / "drill.jpg")
    app.destroy()


def shoot_review() -> None:
    """The rookie's battle, at the turn that it played second worst."""
    setup = open_file("tavern-brawl")
    assert isinstance(setup, Setup)
    battle, seats = play_out(setup.scenario, SEED), {"thugs": Seat("rookie")}
    match = Match(SavedBattle(setup.scenario.name, battle, setup.art, setup.pictures, seats))
    screen = ReviewScreen(match, BattleScreen(match).scene, match.rewind)
    app = App(screen, size=SIZE, strict=True)
    wait(screen.study.judging.waiting)
    screen.study.judging.collect()
    screen.study.compare(screen.study.standing().worst[1])
    app.step([], 0)
    pygame.image.save(app.surface, IMAGES / "review.jpg")
    app.destroy()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", BATTLEMAT_HOME=home)
        shoot(in_mid_fight("tavern-brawl", "Ranger", 2), "battle")
        shoot(in_mid_fight("river-ford", "Ranger 1", 3), "hexes")
        shoot_practice()
        shoot_skirmish()
        shoot_review()
        shoot_drill()
        shoot_trial()


if __name__ == "__main__":
    main()
