"""Saving a battle from the window, and never dropping one unasked."""

import time
from functools import partial
from pathlib import Path

from game.files.autosaves.battles import retire_within
from game.files.disk import changed_at, make_folder
from game.files.names import file_title, unused
from game.files.saves import SAVE_SUFFIX, read_save, saves_folder
from game.ui.battle.context import open_battles
from game.ui.battle.match import Match
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.menu_item import Action
from game.ui.kit.replacing import WAY_BACK, once_unchanged
from game.ui.shell.app import App


def save(app: App, match: Match, then: Action | None = None, *, ask: bool = False) -> None:
    def write(path: Path) -> None:
        match.save(path)
        note_where_it_is_left(app, match)
        retire_within(path, match.battle)
        app.toast(f"Saved as {path.name}")
        if then:
            then()

    if match.keep and not ask:
        match.keep(then or partial(app.toast, "Saved"))
        return
    if match.path and not ask:
        save_copy = partial(save, app, match, then, ask=True)
        newer = None if then or not match.path.exists() else partial(_reopen, app, match)
        as_read = {match.path: match.as_read}
        once_unchanged(app, as_read, partial(write, match.path), save_copy, newer)
        return
    make_folder(saves_folder())
    name = unused(saves_folder() / (file_title(match.saved.name, "Battle") + SAVE_SUFFIX)).name
    app.push(
        FileBrowser(
            "Save the battle", write, suffixes=[SAVE_SUFFIX], save_as=name,
            folder=saves_folder(), purpose="saves",
        )
    )  # fmt: skip


def _reopen(app: App, match: Match) -> None:
    """Closes the battle, which its autosave keeps, and opens its file. Raises FileError."""
    assert match.path and app.on_file_dropped
    read_save(match.path)  # The battle stays open if the file is of no use.
    match.unsaved = True  # Even with no play since, the file has ceased to hold it.
    for context in open_battles(app):
        if context.match is match:
            context.close()
    app.on_file_dropped(match.path)


def once_safe(app: App, match: Match, proceed: Action) -> None:
    """Offers to save a battle in progress, or a GM's evening, before going on."""
    if match.keep:
        match.keep(proceed)
        return
    if not match.unsaved or match.is_over:
        proceed()
        return
    answers = [
        Answer("Don't save", proceed, "danger"),
        Answer("Cancel"),
        Answer("Save", lambda: save(app, match, proceed), "primary"),
    ]
    stage = "has play that is not saved" if match.state.outcome else "is not finished"
    way_back = "It is kept under Autosaves, on the start screen." if match.had_gm else WAY_BACK
    message = (
        f"{match.saved.name} {stage}. If you don't save it, {way_back[0].lower()}{way_back[1:]}"
    )
    for context in open_battles(app)[1:]:
        if context.match is match:
            app.bring_forward(context)
    app.push(Confirm("Save this battle?", message, answers))


def note_where_it_is_left(app: App, match: Match) -> None:
    """For the start screen to offer: of all the saves, the one that was played last."""
    if match.path is None or match.keep:
        return
    name, before = str(match.path.absolute()), app.settings.latest()
    is_beaten = match.played_at < before.left_off_at <= time.time() and changed_at(
        Path(before.left_off)
    )
    if match.is_over and name == before.left_off:
        app.change_settings(left_off="", left_off_at=0)
    elif not (match.is_over or is_beaten):
        app.change_settings(left_off=name, left_off_at=match.played_at)
