"""Opens a file, an autosave or a ready scenario in the screen that suits it."""

import contextlib
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.battle.engine.history import Battle
from game.battle.model.state import State
from game.files.autosaves.battles import battle_in, is_within, later_autosave
from game.files.autosaves.documents import band_in, choices_in, deployment_in, file_of, sketch_in
from game.files.autosaves.entries import JOURNAL_SUFFIX, Contents, read_journal
from game.files.autosaves.store import Autosave, free_autosaves
from game.files.band_files import find_band_or_file, read_band
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError, NewerFormat
from game.files.folders import is_bundled
from game.files.linked_maps import linked
from game.files.maps.game_map import GameMap
from game.files.opening import SCENARIO_SUFFIX, Setup, find, open_file
from game.files.saves import SavedBattle, Seat
from game.files.scenarios.drafts import read_draft
from game.files.scenarios.objective import valued
from game.rules.rule_sets import rules_of
from game.ui.battle.match import Match
from game.ui.forms.bands.picker import BandPicker
from game.ui.forms.picture_grids import once_grid_is_found
from game.ui.forms.seats import SeatsDialog, usual_seat
from game.ui.kit.dialogs import Answer, Confirm, warn_of
from game.ui.presenters.autosaves import listing
from game.ui.screens.bands.builder import Builder
from game.ui.screens.battle.menus import new_seed
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.campaign.camp import CampScreen
from game.ui.screens.campaign.screen import open_if_campaign
from game.ui.screens.editor.saving import recovered_draft
from game.ui.screens.editor.screen import Editor, open_editor
from game.ui.screens.skirmish.deploying import DeployScreen
from game.ui.screens.skirmish.screen import SkirmishScreen, deployment, with_a_rematch
from game.ui.shell.app import App
from game.warbands.band import Band


def open_in_window(app: App, file: Path | str) -> None:
    """Raises FileError."""
    path = find_band_or_file(str(file))
    if path.suffix == JOURNAL_SUFFIX:
        resume(app, Autosave(path))
        return
    if open_if_campaign(app, path):
        return
    map_path = read_draft(path).map_path if path.suffix.lower() == SCENARIO_SUFFIX else path
    if map_path is None:
        app.push(Builder(read_band(path), path))
    else:
        once_grid_is_found(app, map_path, partial(_open, app, file))


def _open(app: App, file: Path | str) -> None:
    opened = open_file(file)
    if isinstance(opened, Setup) and _is_a_gms(opened):
        ask_who_plays(app, opened, Answer("Edit", partial(edit, app, opened)))
    elif isinstance(opened, Setup):
        fight(app, opened)
    elif isinstance(opened, SavedBattle):
        _continue(app, opened, find(file))
    else:
        edit(app, opened)


def _continue(app: App, saved: SavedBattle, path: Path) -> None:
    """A save, or whatever has gone on from it: a battle that is open here, or an autosave."""

    def as_saved() -> None:
        app.push(BattleScreen(Match(saved, path), with_a_rematch if saved.terms else None))
        warn_of(app, saved.warnings)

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
    first = valued(replace(setup.scenario, setup=linked(setup)).first_state(new_seed()))
    battle = Battle(rules_of(first), first)
    seats = seats or {side.name: usual_seat(index) for index, side in enumerate(first.sides)}
    match = Match(
        SavedBattle(setup.scenario.name, battle, setup.art, dict(setup.pictures), dict(seats))
    )
    match.gm = gm
    app.push(BattleScreen(match))
    warn_of(app, setup.warnings)


def ask_who_plays(app: App, setup: Setup, *others: Answer) -> None:
    sides = [side.name for side in setup.scenario.setup.sides]
    app.push(SeatsDialog(sides, partial(fight, app, setup), others))


def _is_a_gms(setup: Setup) -> bool:
    """One's own scenario, with a secret in it, with no party, or made for the table."""
    is_own = setup.source is not None and not is_bundled(setup.source)
    first = setup.scenario.first_state(0)
    has_secrets = any(
        f.hidden or f.miniature or f.seen_as or f.group for f in first.figures.values()
    )
    return is_own and (has_secrets or first.party is None)


def edit(app: App, subject: GameMap | Setup | None) -> None:
    open_editor(app, subject, partial(ask_who_plays, app))


def resume(app: App, wanted: Autosave) -> None:
    """One that is damaged beyond use gives way to the one before it. Raises FileError."""
    if wanted.is_in_use():
        raise FileError(wanted.path, "it is still open in another window")
    try:
        show, notes = _opener(app, wanted)
    except FileError as error:
        is_damaged = error.path == wanted.path and not isinstance(error, NewerFormat)
        earlier = _earlier(app, wanted) if is_damaged and wanted.path.exists() else None
        if earlier is None:
            raise
        show, notes = earlier
        notes.insert(0, "The latest autosave cannot be used, so this is the one before it.")
        notes.append(str(error))
        wanted.close()
    show()
    warn_of(app, notes, "\n\n")


_Opening = tuple[Callable[[], object], list[str]]
"""What shows the work, and what to tell the user about it."""


def _earlier(app: App, damaged: Autosave) -> _Opening | None:
    for each in free_autosaves():
        if each != damaged and each.kind == damaged.kind and each.changed_at <= damaged.changed_at:
            with contextlib.suppress(FileError):
                return _opener(app, each)
    return None


def _opener(app: App, autosave: Autosave) -> _Opening:
    contents = read_journal(autosave.path)
    if autosave.kind == "campaign":
        return _campaign(app, autosave, contents)
    if autosave.kind == "skirmish":
        screen = SkirmishScreen(recovered=(choices_in(contents), autosave))
        return partial(app.push, screen), contents.warnings
    if autosave.kind == "deployment":
        return _deployment(app, autosave, contents)
    if autosave.kind == "band":
        builder = Builder(band_in(contents), taken_up=autosave)
        return partial(app.push, builder), contents.warnings
    if autosave.kind == "scenario":
        setup, filed = recovered_draft(*sketch_in(contents))
        editor = Editor(app, setup, partial(ask_who_plays, app), (filed, autosave))
        return partial(app.push, editor), contents.warnings
    return _battle(app, autosave, contents, file_of(contents))


def _battle(app: App, autosave: Autosave, contents: Contents, file: Path | None) -> _Opening:
    saved = battle_in(contents)
    match = Match(saved, file)
    # The file may have moved on since, and Ctrl+S must not then replace it unasked.
    match.unsaved, match.as_read, match.played_at = True, contents.about.as_read, time.time()
    screen = BattleScreen(match, with_a_rematch if saved.terms else None)
    screen.taken_up = autosave
    return partial(app.push, screen), [*saved.warnings]


def _deployment(app: App, autosave: Autosave, contents: Contents) -> _Opening:
    """Over the screen that it came from, if that can be had."""
    saved, waiting = deployment_in(contents)
    state, file = saved.battle.state, file_of(contents)
    camp, set_up = CampScreen(CampaignStore(file)) if file else None, None
    for each in free_autosaves():
        if each.name == contents.about.builds_on:
            with contextlib.suppress(FileError):
                set_up = SkirmishScreen(recovered=(choices_in(read_journal(each.path)), each))

    def show() -> None:
        if camp:
            app.push(camp)
            camp.march()
        elif set_up:
            app.push(set_up)
            set_up.open_deployment(saved)
        else:
            app.push(deployment(app, saved))
        screen = next((each for each in app.screens[-2:] if isinstance(each, DeployScreen)), None)
        if screen and (not camp or _troops(screen.state) == _troops(state)):
            screen.take_up(state, waiting, autosave)
        else:
            autosave.close("spare")
            app.toast("The campaign has been saved since this autosave.")

    return show, contents.warnings


def _troops(state: State) -> object:
    return state.terrain, [(key, figure.stats) for key, figure in state.figures.items()]


def _campaign(app: App, autosave: Autosave, contents: Contents) -> _Opening:
    """The campaign finds its own latest autosave, as it does however it is opened."""
    file = file_of(contents)
    if file is None:
        raise FileError(contents.path, "open its campaign to carry on with this battle")
    try:
        store = CampaignStore(file)
        why_not = None if _leads_on(store, contents) else "Its campaign has gone on without it."
    except FileError as error:
        why_not = f"Its campaign cannot be opened: {error}."
    if why_not:
        show_alone, notes = _battle(app, autosave, contents, None)
        return show_alone, [f"{why_not} So this is the battle by itself.", *notes]
    camp = CampScreen(store)

    def show() -> None:
        app.push(camp)
        camp.march()
        if store.battle_key != contents.about.builds_on:
            autosave.close("spare")
            app.toast("The campaign has been saved since this autosave.")

    return show, []


def _leads_on(store: CampaignStore, contents: Contents) -> bool:
    """Whether the campaign's battle is the autosave's, at an earlier or a later moment."""
    return store.is_fighting and (
        store.battle_key == contents.about.builds_on
        or is_within(contents, store.battle(seed=0).battle)
    )
