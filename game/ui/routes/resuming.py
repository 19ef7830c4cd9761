"""From an autosave to the screen that it was written in."""

import contextlib
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.battle.model.state import State
from game.files.autosaves.battles import battle_in, is_within
from game.files.autosaves.documents import band_in, choices_in, deployment_in, file_of, sketch_in
from game.files.autosaves.entries import Contents, read_journal
from game.files.autosaves.store import Autosave, free_autosaves
from game.files.campaigns.store import CampaignStore
from game.files.errors import FileError, NewerFormat
from game.files.opening import Setup
from game.ui.battle.match import Match
from game.ui.kit.dialogs import Message
from game.ui.screens.bands.builder import Builder
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.campaign.camp import CampScreen
from game.ui.screens.editor.saving import recovered_draft
from game.ui.screens.editor.screen import Editor
from game.ui.screens.skirmish.deploying import DeployScreen
from game.ui.screens.skirmish.launching import deployment, with_a_rematch
from game.ui.screens.skirmish.screen import SkirmishScreen
from game.ui.shell.app import App


def resume(app: App, wanted: Autosave, on_fight: Callable[[Setup], None]) -> None:
    """One that is damaged beyond use gives way to the one before it. Raises FileError."""
    if wanted.is_in_use():
        raise FileError(wanted.path, "it is still open in another window")
    opener = partial(_opener, app, on_fight)
    try:
        show, notes = opener(wanted)
    except FileError as error:
        is_damaged = error.path == wanted.path and not isinstance(error, NewerFormat)
        earlier = _earlier(wanted, opener) if is_damaged and wanted.path.exists() else None
        if earlier is None:
            raise
        show, notes = earlier
        notes.insert(0, "The latest autosave cannot be used, so this is the one before it.")
        notes.append(str(error))
        wanted.close()
    show()
    if notes:
        app.push(Message("It opened, with a problem", "\n\n".join(notes), tone="warning"))


_Opening = tuple[Callable[[], object], list[str]]
"""What shows the work, and what to tell the user about it."""


def _earlier(damaged: Autosave, opener: Callable[[Autosave], _Opening]) -> _Opening | None:
    for each in free_autosaves():
        if each != damaged and each.kind == damaged.kind and each.changed_at <= damaged.changed_at:
            try:
                return opener(each)
            except FileError:
                continue
    return None


def _opener(app: App, on_fight: Callable[[Setup], None], autosave: Autosave) -> _Opening:
    contents = read_journal(autosave.path)
    if autosave.kind == "campaign":
        return _campaign(app, autosave, contents)
    if autosave.kind == "skirmish":
        return partial(app.push, _set_up(autosave, contents)), contents.warnings
    if autosave.kind == "deployment":
        return _deployment(app, autosave, contents)
    if autosave.kind == "band":
        builder = Builder(band_in(contents), taken_up=autosave)
        return partial(app.push, builder), contents.warnings
    if autosave.kind == "scenario":
        setup, filed = recovered_draft(*sketch_in(contents))
        return partial(app.push, Editor(app, setup, on_fight, (filed, autosave))), contents.warnings
    return _battle(app, autosave, contents, file_of(contents))


def _battle(app: App, autosave: Autosave, contents: Contents, file: Path | None) -> _Opening:
    saved = battle_in(contents)
    match = Match(saved, file)
    # The file may have moved on since, and Ctrl+S must not then replace it unasked.
    match.unsaved, match.as_read, match.played_at = True, contents.about.as_read, time.time()
    screen = BattleScreen(match, with_a_rematch if saved.terms else None)
    screen.taken_up = autosave
    return partial(app.push, screen), [*saved.warnings]


def _set_up(autosave: Autosave, contents: Contents) -> SkirmishScreen:
    return SkirmishScreen(recovered=(choices_in(contents), autosave))


def _deployment(app: App, autosave: Autosave, contents: Contents) -> _Opening:
    """Over the screen that it came from, if that can be had."""
    saved, waiting = deployment_in(contents)
    state, file = saved.battle.state, file_of(contents)
    camp, set_up = CampScreen(CampaignStore(file)) if file else None, None
    for each in free_autosaves():
        if each.name == contents.about.builds_on:
            with contextlib.suppress(FileError):
                set_up = _set_up(each, read_journal(each.path))

    def show() -> None:
        if camp:
            app.push(camp)
            camp.march()
        elif set_up:
            app.push(set_up)
            set_up.open_deployment(saved)
        else:
            app.push(deployment(app, saved, with_a_rematch))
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
