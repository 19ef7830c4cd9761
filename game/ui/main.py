"""Opens the window."""

import gc
import os
import sys

import pygame

from game.board.jit import compile_in_background
from game.board.warm_up import warm_up
from game.files.errors import FileError
from game.ui.routes.routes import AppRoutes
from game.ui.screens.start.screen import StartScreen
from game.ui.shell import faults, loop
from game.ui.shell.app import App

_SWITCH_SECONDS = 0.0003
"""Drawing lets go of the interpreter hundreds of times a frame, and while another thread is
compiling or thinking it waits this long to get it back. Python's own 5 ms would freeze it."""


def tune_interpreter() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    # A full collection takes several frames, so the loop makes one when a screen is left.
    gc.set_threshold(*gc.get_threshold()[:2], 1000)


def _need_a_display() -> None:
    """With none, SDL would quietly open a window that no one can see."""
    pygame.display.init()
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.getenv("SDL_VIDEODRIVER"):
        raise pygame.error("there is no display")


def open_window(file: str | None) -> int:
    """Runs until the user quits. Returns the exit status."""
    tune_interpreter()
    try:
        _need_a_display()
        app = App(StartScreen(), AppRoutes)
    except pygame.error as error:
        print(f"battlemat: the window cannot be opened: {error}", file=sys.stderr)
        return 1
    app.step([], 0)
    compile_in_background(warm_up)
    status = 0
    if file:
        try:
            app.routes.open_file(file)
        except FileError as error:
            print(f"battlemat: {error}", file=sys.stderr)
            app.push(faults.explain(error))
            status = 1
    loop.run(app)
    return status
