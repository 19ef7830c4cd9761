"""The questions asked before a file is replaced, to which Enter answers with a copy."""

from collections.abc import Mapping
from pathlib import Path

from game.files.user_files import DAYS_KEPT, has_changed
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.menu_item import Action
from game.ui.kit.screen import ScreenHost

WAY_BACK = f"For {DAYS_KEPT} days you can get it back from Autosaves, on the start screen."
"""Said of whatever is deleted or left unsaved."""


def ask_to_replace(
    app: ScreenHost, title: str, message: str, write: Action, save_copy: Action, *others: Answer
) -> None:
    answers = [
        Answer("Cancel"),
        *others,
        Answer("Replace", write, "danger"),
        Answer("Save a copy…", save_copy, "primary"),
    ]
    app.push(Confirm(title, message, answers, tone="warning"))


def once_unchanged(
    app: ScreenHost,
    as_read: Mapping[Path, str | None],
    write: Action,
    save_copy: Action,
    open_newer: Action | None = None,
) -> None:
    """`as_read` has the fingerprint of each file that `write` replaces, from when it was read.

    `open_newer` leaves the work to its autosave, and opens the file as it is.
    """
    changed = [path.name for path, seen in as_read.items() if has_changed(path, seen)]
    if not changed:
        write()
        return
    message = (
        f"{' and '.join(changed)} {'has' if len(changed) == 1 else 'have'} changed since you "
        "opened this, in another window or another program. "
        f"{'The version that you give up' if open_newer else 'What you replace'} "
        "is kept under Autosaves, on the start screen."
    )
    others = [Answer("Open the newer", open_newer)] if open_newer else []
    ask_to_replace(app, "Replace the newer file?", message, write, save_copy, *others)
