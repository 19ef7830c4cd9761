"""Leaves out the drawing that is most of what an input costs."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from unittest.mock import patch

import pygame

from game.draw.primitives import theme
from game.draw.primitives.paint_queue import PaintJob
from game.draw.table.painter import TablePainter
from game.ui.kit.frame import Frame, Hit
from game.ui.kit.gui import Gui
from game.ui.kit.menu_item import Action
from game.ui.kit.screen import Screen
from game.ui.shell.app import App

_PAINTERS = (
    "game.draw.compositor.scene.Scene.draw_map",
    "game.draw.compositor.scene.Scene.draw_figures",
    "game.ui.screens.battle.screen.draw_field",
    "game.ui.kit.frame.Frame.box",
    "game.ui.kit.frame.Frame.icon",
    "game.ui.features.hints.feature.HintsFeature.draw_under_figures",
    "game.ui.forms.thumbnails.Thumbnails._ready",
    "game.ui.features.table.feature.TableFeature.draw_under_figures",
)
_NOTHING = pygame.Surface((0, 0))
_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
_ENDS = (pygame.KEYUP, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, pygame.WINDOWSIZECHANGED)


@contextmanager
def unpainted() -> Iterator[None]:
    """Frames are laid out and take input as ever, but have next to no pixels."""
    with ExitStack() as stack:
        for painter in _PAINTERS:
            stack.enter_context(patch(painter, lambda *_, **__: None))
        stack.enter_context(patch.object(TablePainter, "painting", _painting_nothing))
        stack.enter_context(patch.object(Frame, "text", _room_for_text))
        stack.enter_context(patch.object(Frame, "text_width", _guessed_width))
        stack.enter_context(patch.object(Gui, "button", _bare_button))
        stack.enter_context(patch("game.draw.figures.tokens.token_picture", lambda *_: _NOTHING))
        yield


def _painting_nothing(*_: object, **__: object) -> PaintJob[list[pygame.Rect]]:
    yield
    return []


def _guessed_width(frame: Frame, line: str, size: float = theme.BODY, bold: bool = False) -> int:
    return int(len(line) * size * frame.scale / 2)


def _bare_button(
    gui: Gui,
    rect: pygame.Rect,
    label: str,
    on_click: Action,
    *,
    key: str | None = None,
    tooltip: str = "",
    disabled: str | None = None,
    **_: object,
) -> bool:
    action = partial(gui.app.toast, disabled, "warning") if disabled else on_click
    if key:
        gui.bind(key, action, label or tooltip)
    return gui.add(Hit(rect, label or tooltip, "", key, action))


def _room_for_text(frame: Frame, rect: pygame.Rect, *_: object, **__: object) -> pygame.Rect:
    return rect.copy()


class Haste:
    """Lays out only the top screen, and only once for each click or key."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._drawn: Screen | None = None
        self._last: pygame.Event | None = None

    @contextmanager
    def made(self) -> Iterator[None]:
        hasty = patch.multiple(
            self._app, step=self._step, take=self._take,
            _draw=self._draw, _draw_screen=self._draw_screen,
        )  # fmt: skip
        with unpainted(), hasty:
            yield

    def _want_a_frame(self) -> None:
        self._drawn = None
        self._app.redraw()

    def _step(self, events: Sequence[pygame.Event], seconds: float) -> None:
        self._last = events[-1] if events else None
        if not events:
            self._want_a_frame()
        App.step(self._app, events, seconds)

    def _take(self, event: pygame.Event) -> None:
        top = self._app.top
        if event.type in _PRESSES and top.wake_in() == 0:
            self._want_a_frame()
        App.take(self._app, event)
        mid_word = top.focus and event.dict.get("unicode") and event is not self._last
        if event.type in _ENDS and not mid_word:
            self._want_a_frame()

    def _draw(self) -> None:
        app = self._app
        app._stale = False
        if app.top is not self._drawn:
            self._drawn = app.top
            app._draw_once(app._hot())

    def _draw_screen(self, screen: Screen, gui: Gui) -> None:
        if screen is self._app.top:
            App._draw_screen(self._app, screen, gui)
