"""Where a sitting begins. Random clicks alone would hardly ever finish a battle or an adventure."""

from collections.abc import Callable
from pathlib import Path
from random import Random

import pygame

from game.ai.players import LEVELS
from game.battle.engine.history import Battle
from game.battle.model.fog import FogRules
from game.files.autosaves.documents import battle_document
from game.files.autosaves.journal import Journal
from game.files.band_files import bands_folder
from game.files.campaigns.adventures import read_adventure
from game.files.campaigns.store import CampaignStore
from game.files.disk import make_folder
from game.files.folders import user_folder
from game.files.maps.game_map import MapArt
from game.files.opening import open_scenario
from game.files.saves import SavedBattle, Seat, saves_folder, write_save
from game.rules.commands import CallOff, Concede, RollInitiative
from game.rules.rule_sets import RULE_SETS
from game.rules.visibility.fog_of_war import SetFog
from game.ui.battle.match import Match
from game.ui.features.table.table import table_of
from game.ui.routes import opening
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.campaign.battle import open_battle
from game.ui.screens.campaign.screen import CampaignsScreen
from game.ui.screens.drills.screen import open_drills
from game.ui.screens.practice.screen import open_practice
from game.ui.screens.skirmish.screen import open_skirmish
from game.ui.shell.app import App
from game.ui.shell.windows import displays
from tests.campaigns import CELLAR, MAP, small_band, write_adventure
from tests.computer import computer_command
from tests.soak.chance.setups import random_setup
from tests.stored_files import write_band

_HEROES = """
[[figure]]
unit = "orc"
side = "heroes"
at = "B2"
count = 2
"""


def _scenario() -> Path:
    return user_folder() / "scenarios" / "cellar.toml"


def furnish(rng: Random) -> None:
    """A user's folder with a small scenario, a band, a save and, at times, a crash behind it."""
    for folder in (_scenario().parent, bands_folder(), saves_folder()):
        make_folder(folder)
    _scenario().write_text(CELLAR + _HEROES, encoding="utf-8")
    _scenario().with_suffix(".tmx").write_text(MAP, encoding="utf-8")
    pygame.image.save(pygame.Surface((280, 210)), Path.home() / "floor.png")
    write_band(bands_folder() / "ratters.toml", small_band())
    write_save(saves_folder() / "old.battle", saved := _saved(rng, rng.choice([0, 3])))
    if rng.random() < 0.5:
        journal = Journal("battle")
        journal.note(battle_document(saved, None))
        journal.release()


def _saved(rng: Random, commands: int) -> SavedBattle:
    first = random_setup(rng)
    battle = Battle(RULE_SETS[first.rules], first)
    for _ in range(commands):
        if not battle.state.outcome:
            acting = battle.state.acting
            battle.play(computer_command(battle, "rookie") if acting else RollInitiative())
    levels = [None] * 6 + [*LEVELS]
    seats = {side.name: Seat(rng.choice(levels), rng.random() < 0.25) for side in first.sides}
    return SavedBattle("Random", battle, MapArt(), {}, seats, rng.random() < 0.6)


def _battle(app: App, rng: Random) -> None:
    app.push(BattleScreen(Match(_saved(rng, rng.choice([0, 1, 1, 8])))))


def _finished(app: App, rng: Random) -> None:
    saved = _saved(rng, 25)
    if not saved.battle.state.outcome:
        saved.battle.play(CallOff())
    app.push(BattleScreen(Match(saved)))


def _table(app: App, rng: Random) -> None:
    saved, table, display = _saved(rng, rng.choice([0, 1, 8])), table_of(app), displays()[0]
    saved.gm = True
    app.push(screen := BattleScreen(Match(saved)))
    table.change(display=display.key, mode="window", calibrations={display.key: (24, 24)})
    table.open(display)
    table.show(screen)
    if not screen.match.battle.pending:
        screen.give(SetFog(FogRules()))


def _editor(app: App, rng: Random) -> None:
    if (roll := rng.random()) < 0.2:
        opening.open_in_window(app, Path.home() / "floor.png")
    else:
        opening.edit(app, open_scenario(_scenario()) if roll < 0.9 else None)


def _builder(app: App, rng: Random) -> None:
    opening.open_in_window(app, bands_folder() / "ratters.toml")


def _campaign(app: App, rng: Random) -> None:
    adventure = read_adventure(write_adventure(Path.home() / "rats"))
    store = CampaignStore.found("ratters", small_band(), adventure, [b"", b""])
    for _ in range(rng.choice([0, 0, 1, 2])):
        store.keep(saved := store.battle(rng.getrandbits(32), "rookie"))
        battle = saved.battle
        battle.play(RollInitiative())
        battle.play(Concede("rats"))
        store.settle(battle)
    opening.open_in_window(app, store.path)
    if store.campaign.chapter and rng.random() < 0.4:
        open_battle(app, store, app.redraw)


def _start(app: App, rng: Random) -> None:
    if rng.random() < 0.3:
        app.push(CampaignsScreen())


OPENINGS: tuple[Callable[[App, Random], object], ...] = (
    _battle,
    _start,
    _table,
    _editor,
    _finished,
    _builder,
    _battle,
    _campaign,
    lambda app, _: open_skirmish(app),
    _table,
    lambda app, _: open_practice(app),
    _battle,
    lambda app, _: open_drills(app),
)
