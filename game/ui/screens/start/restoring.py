"""Restoring an earlier version of a file, asking first if another has taken its place."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.files.restoring import restoration
from game.files.user_files import Version
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.screen import ScreenHost


def restore(app: ScreenHost, version: Version, then: Callable[[Path], object]) -> None:
    """`then` gets the file that it has become. Raises FileError."""
    plan = restoration(version)

    def put(way: Callable[[], Path]) -> None:
        path = way()
        app.toast(f"Restored as {path.name} in {path.parent}", "good")
        then(path)

    if not (names := [path.name for path in plan.replaced]):
        put(plan.put_back)
        return
    answers = [
        Answer("Cancel"),
        Answer("Replace", partial(put, plan.put_back), "danger"),
        Answer("Keep both", partial(put, plan.put_beside), "primary"),
    ]
    message = (
        f"There is a later {' and a later '.join(names)} in {version.origin.parent}. "
        "What you replace is kept in this list."
    )
    if plan.changes_a_map:
        message += " Replacing a map changes every scenario that is played on it."
    app.push(Confirm(f"Restore {version.origin.name}?", message, answers))
