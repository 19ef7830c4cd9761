"""From a file, or a scenario that is ready, to the screen that suits it."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from game.battle.engine.history import Battle
from game.files.autosaves.battles import later_autosave
from game.files.autosaves.entries import JOURNAL_SUFFIX
from game.files.autosaves.store import Autosave
from game.files.band_files import find_band_or_file, read_band
from game.files.folders import is_bundled
from game.files.maps.game_map import GameMap
from game.files.opening import SCENARIO_SUFFIX, Setup, find, open_file
from game.files.saves import SavedBattle, Seat
from game.files.scenarios.drafts import read_draft
from game.files.scenarios.objective import valued
from game.rules.rule_sets import rules_of
from game.ui.battle.match import Match
from game.ui.forms.bands.picker import BandPicker
from game.ui.forms.seats import SeatsDialog, usual_seat
from game.ui.kit.dialogs import Answer, Confirm, Message
from game.ui.presenters.autosaves import listing
from game.ui.routes.resuming import resume
from game.ui.screens.bands.builder import Builder
from game.ui.screens.battle.menus import new_seed
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.campaign.screen import open_if_campaign
from game.ui.screens.editor.screen import open_editor
from game.ui.screens.skirmish.launching import with_a_rematch
from game.ui.shell.app import App
from game.warbands.band import Band


def open_in_window(app: App, file: Path | str) -> None:
    """Raises FileError."""
    path = find_band_or_file(str(file))
    if path.suffix == JOURNAL_SUFFIX:
        resume(app, Autosave(path), partial(ask_who_plays, app))
        return
    if open_if_campaign(app, path):
        return
    if path.suffix.lower() == SCENARIO_SUFFIX and read_draft(path).map_path is None:
        app.push(Builder(read_band(path), path))
        return
    opened = open_file(file)
    if isinstance(opened, Setup):
        (ask_who_plays if _is_a_gms(opened) else fight)(app, opened)
    elif isinstance(opened, SavedBattle):
        _continue(app, opened, find(file))
    else:
        edit(app, opened)


def _continue(app: App, saved: SavedBattle, path: Path) -> None:
    """A save, or whatever has gone on from it: a battle that is open here, or an autosave."""

    def as_saved() -> None:
        app.push(BattleScreen(Match(saved, path), with_a_rematch if saved.terms else None))
        _warn(app, saved.warnings)

    if waiting := next((each for each in app.screens if each.is_playing(path)), None):
        app.bring_forward(waiting)
    elif later := later_autosave(path, saved.battle):
        answers = [
            Answer("Open the save", as_saved),
            Answer("Continue from there", partial(open_in_window, app, later.path), "primary"),
        ]
        message = f"You played on after saving {path.name}, and the autosave has that play: "
        app.push(Confirm("There is later play", f"{message}{listing(later).detail}.", answers))
    else:
        as_saved()


def choose_band(app: App) -> None:
    def build(band: Band | None = None, path: Path | None = None) -> None:
        app.push(Builder(band, path))

    app.push(BandPicker(build, title="War bands", verb="Open", on_new=build))


def fight(
    app: App, setup: Setup, seats: Mapping[str, Seat] | None = None, gm: bool = False
) -> None:
    first = valued(setup.scenario.first_state(new_seed()))
    battle = Battle(rules_of(first), first)
    seats = seats or {side.name: usual_seat(index) for index, side in enumerate(first.sides)}
    match = Match(
        SavedBattle(setup.scenario.name, battle, setup.art, dict(setup.pictures), dict(seats))
    )
    match.gm = gm
    app.push(BattleScreen(match))
    _warn(app, setup.warnings)


def ask_who_plays(app: App, setup: Setup) -> None:
    sides = [side.name for side in setup.scenario.setup.sides]
    app.push(SeatsDialog(sides, partial(fight, app, setup)))


def _is_a_gms(setup: Setup) -> bool:
    """One's own scenario, with a secret in it, with no party, or made for the table."""
    is_own = setup.source is not None and not is_bundled(setup.source)
    first = setup.scenario.first_state(0)
    has_secrets = any(f.hidden or f.miniature or f.seen_as for f in first.figures.values())
    return is_own and (has_secrets or first.party is None)


def edit(app: App, subject: GameMap | Setup | None) -> None:
    open_editor(app, subject, partial(ask_who_plays, app))


def _warn(app: App, warnings: tuple[str, ...]) -> None:
    if warnings:
        app.push(Message("It opened, with a problem", "\n".join(warnings), tone="warning"))
