"""The list of drills."""

from game.ui.app import App
from game.ui.kit.dialogs import Message


def open_drills(app: App) -> None:
    app.push(Message("Drills", "No drills were found."))
