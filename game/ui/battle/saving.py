"""Saving a battle from the window, and never dropping one unasked."""

from functools import partial
from pathlib import Path

from game.files.disk import make_folder
from game.files.names import file_title
from game.files.saves import SAVE_SUFFIX, saves_folder
from game.ui.app import App
from game.ui.battle.match import Match
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.file_browser import FileBrowser
from game.ui.kit.frame import Action


def save(app: App, match: Match, then: Action | None = None, *, ask: bool = False) -> None:
    def write(path: Path) -> None:
        match.save(path)
        app.toast(f"Saved as {path.name}")
        if then:
            then()

    if match.keep and not ask:
        match.keep(then or partial(app.toast, "Saved"))
        return
    if match.path and not ask:
        write(match.path)
        return
    make_folder(saves_folder())
    name = file_title(match.saved.name, "Battle")
    app.push(
        FileBrowser(
            "Save the battle", write, suffixes=[SAVE_SUFFIX], save_as=name + SAVE_SUFFIX,
            folder=saves_folder(), purpose="saves",
        )
    )  # fmt: skip


def once_safe(app: App, match: Match, proceed: Action) -> None:
    """Offers to save a battle in progress before going on."""
    if match.keep:
        match.keep(proceed)
        return
    if not match.unsaved or match.state.outcome:
        proceed()
        return
    answers = [
        Answer("Don't save", proceed, "danger"),
        Answer("Cancel"),
        Answer("Save", lambda: save(app, match, proceed), "primary"),
    ]
    app.push(Confirm("Save this battle?", f"{match.saved.name} is not finished.", answers))
