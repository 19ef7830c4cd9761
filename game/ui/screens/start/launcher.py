"""Adding a desktop launcher from the start screen."""

import sys

from game.files.errors import FileError
from game.files.launcher import add_launcher
from game.ui.kit.dialogs import Message
from game.ui.shell.app import App

_WHERE = {"win32": "the Start menu", "darwin": "the Applications folder in your home folder"}


def offer_launcher(app: App) -> None:
    """Adds it, and says where it went or why it could not."""
    try:
        paths = add_launcher()
    except FileError as error:
        app.push(Message("The launcher could not be added", str(error), tone="bad"))
        return
    where = _WHERE.get(sys.platform, "your applications menu")
    if len(paths) > 1:
        where += " and on your desktop"
    words = f"Battlemat is now in {where}, and starts with no terminal."
    if len(paths) > 1 and sys.platform not in _WHERE:
        words += " If the desktop icon does not start, right-click it and allow launching."
    app.push(Message("Launcher added", "\n\n".join([words, *map(str, paths)]), tone="good"))
