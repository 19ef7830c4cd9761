"""Runs the app by the clock, and sleeps while there is nothing to do."""

import gc
import threading
import time

import pygame

from game.draw.primitives.paint_queue import PaintQueue
from game.ui.shell.app import App

_FRAME_SECONDS = 1 / 60
_LONGEST_WAIT = 1
"""Seconds between updates when idle, for the autosave and for a display that has gone."""


def run(app: App) -> None:
    """Until the user quits. Then it destroys the windows."""
    last = time.monotonic()
    usual_hook = threading.excepthook
    threading.excepthook = lambda about: app.report(about.exc_value or about.exc_type())
    try:
        app.paint_queue = PaintQueue()
        app.step([], 0)
        while app.running:
            time.sleep(max(0, last + _FRAME_SECONDS - time.monotonic()))
            events, before = _wait(app), _whole_screens(app)
            now = time.monotonic()
            app.step(events, now - last)
            last = now
            if app.running and before - _whole_screens(app):
                gc.collect()
    finally:
        threading.excepthook = usual_hook
        app.destroy()


def _whole_screens(app: App) -> set[int]:
    """By identity, so as not to keep one alive."""
    return {id(screen) for screen in app.screens if not screen.overlay}


def _wait(app: App) -> list[pygame.Event]:
    # pygame's own wait looks every millisecond, which costs 2% of a core.
    until = time.monotonic() + (0 if app.is_busy else min(_LONGEST_WAIT, app.wake_in()))
    while not (events := pygame.event.get()) and (left := until - time.monotonic()) > 0:
        time.sleep(min(left, _FRAME_SECONDS))
    return events
