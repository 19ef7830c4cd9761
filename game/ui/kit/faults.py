"""Telling the user about an error that no screen dealt with."""

import platform
import time
import traceback

import pygame

from game.files.errors import FileError
from game.files.folders import user_folder
from game.ui.kit.dialogs import Message


def explain(error: Exception) -> Message:
    """A dialog about the error. One that is not a bad file is also added to the report file."""
    if isinstance(error, FileError):
        return Message("That file cannot be used", str(error), tone="bad")
    report = user_folder() / "error-report.txt"
    system = f"{platform.platform()}, Python {platform.python_version()}, pygame {pygame.ver}"
    details = "".join(traceback.format_exception(error))
    try:
        report.parent.mkdir(parents=True, exist_ok=True)
        with report.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}, {system}\n{details}\n")
        where = f"The details are in {report}"
    except OSError:
        where = details
    return Message(
        "Something went wrong",
        "This is a fault in Battlemat. You can carry on, but save your work soon.\n\n"
        f"{type(error).__name__}: {error}\n\n{where}",
        tone="bad",
    )
