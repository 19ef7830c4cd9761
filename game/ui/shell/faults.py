"""Telling the user about an error that no screen dealt with."""

import platform
import time
import traceback
from collections.abc import Hashable
from functools import partial

import pygame

from game.draw.primitives import theme
from game.files.errors import FileError
from game.files.folders import user_folder
from game.ui.kit.dialogs import Message
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, cut_right, padded
from game.ui.kit.screen import Screen

_LONGEST_QUOTE = 300


def explain(error: BaseException) -> Message:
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
        where = f"No report could be written to {report}, so here it is:\n\n{details}"
    quote = traceback.format_exception_only(error)[0].strip()[:_LONGEST_QUOTE]
    words = (
        f"This is a fault in Battlemat. Your work is still here, and you can carry on.\n\n{quote}"
    )
    drawable = (c if c.isprintable() or c == "\n" else "?" for c in f"{words}\n\n{where}")
    return Message("Something went wrong", "".join(drawable), tone="bad")


def identity(error: BaseException) -> Hashable:
    """The same each time a fault recurs, even if its message has a changing number in it."""
    if isinstance(error, FileError):
        return str(error)
    steps = traceback.walk_tb(error.__traceback__)
    return type(error), *[(frame.f_code, number) for frame, number in steps][-1:]


def draw_way_out(gui: Gui, screen: Screen) -> None:
    """Over a screen that failed to draw, and so may have no buttons and no keys."""
    bar = centred(gui.rect, gui.px(620), gui.px(60)).move_to(top=gui.px(60))
    gui.panel(bar, border=theme.BAD)
    inside, label = padded(bar, gui.px(12)), "Close this screen"
    leave = partial(screen.confirm_quit, screen.close)
    place = cut_right(inside, gui.button_width(label), gui.gap)
    gui.button(place, label, leave, key="Esc", tooltip="You can save your work first.")
    gui.icon("warning", cut_left(inside, gui.px(24), gui.gap).center, 20, theme.BAD)
    gui.text(inside, "A fault keeps part of this screen from being drawn.")
