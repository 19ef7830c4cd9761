"""The sign that a screen is on its way."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from game.draw.primitives import theme
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred
from game.ui.shell.app import App


@contextmanager
def opening_sign(app: App, what: str = "") -> Iterator[None]:
    """Says so at once, since there is no frame until the work is done, which can take seconds."""
    gui, words = Gui(app, app.surface), f"Opening {what}".strip() + "…"
    sign = centred(gui.rect, gui.text_width(words, theme.LARGE, True) + gui.px(64), gui.px(64))
    place = sign.inflate(gui.px(64), gui.px(64)).clip(gui.rect)
    under = gui.surface.subsurface(place).copy()
    gui.panel(sign, theme.RAISED, theme.ACCENT, shadow=18)
    gui.text(sign, words, theme.LARGE, bold=True, align="centre")
    app.present(app.window)
    gui.surface.blit(under, place)
    try:
        yield
    finally:
        # A click in the meantime was aimed at a screen that has gone.
        pygame.event.clear(pygame.MOUSEBUTTONDOWN)
        app.redraw()
