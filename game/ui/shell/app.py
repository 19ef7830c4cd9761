"""The main window: its stack of screens, its input and its frames."""

import math
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.draw.primitives import theme
from game.draw.primitives.paint_queue import PaintQueue
from game.files.errors import FileError
from game.files.settings import LARGEST_UI_SCALE, SMALLEST_UI_SCALE, SettingsFile
from game.ui.kit.dialogs import KeyList, Message
from game.ui.kit.gui import Gui
from game.ui.kit.host import Tone
from game.ui.kit.menu import Menu
from game.ui.kit.menu_item import MenuItem
from game.ui.kit.notices import Toasts, draw_tooltip
from game.ui.kit.screen import Screen
from game.ui.shell import faults
from game.ui.shell.router import Router
from game.ui.shell.routes import Routes
from game.ui.shell.schedule import Schedule, SideWindow
from game.ui.shell.windows import (
    attached_displays,
    open_main_window,
    present_parts,
    restart_video,
    ui_scale,
    use_input_method,
)

_WAKE = pygame.event.custom_type()
_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
_TEXTS = (pygame.TEXTINPUT, pygame.TEXTEDITING)
_AIMED = (*_PRESSES, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, *_TEXTS)
_ROVING = (pygame.MOUSEMOTION, pygame.MOUSEWHEEL)
_ARROWS = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN)
_COMMANDING = pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT
_POINTED = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)


class App:
    """The application, for `loop.run`. With `strict`, faults are raised rather than shown."""

    def __init__(
        self,
        first: Screen,
        routes: Callable[["App"], Routes],
        *,
        size: tuple[int, int] | None = None,
        strict: bool = False,
    ) -> None:
        self.settings = SettingsFile()
        self.window = open_main_window(size, self.settings.values.table)
        self._attached = attached_displays()
        self._video_lock = threading.Lock()
        """No event can be posted while SDL restarts."""
        self.screens: list[Screen] = []
        self.side_windows: list[SideWindow] = []
        self.routes = routes(self)
        self.services: dict[type, Any] = {}
        """What outlives every screen, such as the table, by its class."""
        self.on_file_dropped: Callable[[Path], object] | None = None
        """Gets the files that are dropped on any screen that does not take them itself."""
        self.frame = Gui(self, self.surface)
        """The top screen's latest frame."""
        self.texts: list[str] = []
        """Every line that was drawn through a `Gui` in the latest frame."""
        self.schedule = Schedule(self.side_windows, lambda *picture: self.present(*picture))
        self.paint_queue: PaintQueue | None = None
        """Takes the painting that a frame has no time for. With None, every frame is complete."""
        self.edition = 0
        """Counts the changes that may reach a panel: not hovering, panning or an animation."""
        self._strict = strict
        self._router = Router()
        self._toasts = Toasts()
        self._edition_shown = 0
        self._framed: Screen | None = None
        self._stale = True
        self._unshown = True
        self._is_typing = False
        self._has_field: bool | None = None
        """As the input method was last told. SDL turns it on whenever a window gets the focus."""
        self._faults: set[Hashable] = set()
        self._thread_faults: deque[BaseException] = deque()
        self._quit_question: Screen | None = None
        self.push(first)
        if self.settings.problem:
            self.push(
                Message("A problem with your settings", self.settings.problem, tone="warning")
            )

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """Surface pixels to a window point."""
        return self.surface.width / self.window.size[0]

    @property
    def scale(self) -> float:
        """Surface pixels to a unit."""
        return ui_scale(self.surface.size, self.density, self.settings.values.ui_scale)

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    @property
    def running(self) -> bool:
        return bool(self.screens)

    @property
    def is_busy(self) -> bool:
        """There is a frame to show or painting to do, even with no input."""
        return self._unshown or self.schedule.is_busy

    def lets_a_panel_wait(self, frames: int) -> bool:
        return self.schedule.lets_a_panel_wait(frames)

    def push(self, screen: Screen) -> None:
        """Open a screen, dialog or menu on top."""
        screen.app = self
        self.screens.append(screen)
        self.redraw()
        screen.opened()

    def remove(self, screen: Screen) -> None:
        """Close a screen wherever it is in the stack. Closing the last one quits."""
        if screen in self.screens:
            self.screens.remove(screen)
            self.redraw()
            screen.closed()

    def bring_forward(self, screen: Screen) -> None:
        """Show an open screen again. Those that were over it stay open, under it."""
        self.screens.remove(screen)
        self.screens.append(screen)
        self.redraw()

    def replace(self, screen: Screen) -> None:
        """Open a screen in place of the one that is showing, and of the dialogs over it."""
        for old in reversed(self._showing()):
            self.remove(old)
        self.push(screen)

    def open_menu(self, items: Sequence[MenuItem | None], at: pygame.Rect) -> None:
        self.push(Menu(items, at))

    def toast(self, message: str, tone: Tone = "info") -> None:
        self._toasts.add(message, tone)
        self.redraw()

    def withdraw_toast(self, message: str) -> None:
        self._toasts.withdraw(message)

    def show_keys(self, more: Sequence[tuple[str, str]] = ()) -> None:
        """List `more` (key, meaning) pairs, then the labelled keys of the screen in view."""
        gui = Gui(self, self.surface)
        self._showing()[0].draw(gui)
        _bind_scale_keys(self, gui)
        keys = {b.shortcut: b.label for b in gui.bindings if b.label not in ("", b.shortcut)}
        self.push(KeyList([*more, *keys.items()]))

    def change_settings(self, **changes: Any) -> None:
        try:
            self.settings.change(**changes)
        except FileError as error:
            self.toast(str(error), "warning")

    def redraw(self) -> None:
        """Ask for a new frame. Input and a due `wake_in` already do."""
        self.edition += 1
        self._request_frame()

    def _request_frame(self) -> None:
        self._stale = self._unshown = True

    def wake(self) -> None:
        """Ask for an update and a new frame, from any thread."""
        with self._video_lock:
            pygame.event.post(pygame.Event(_WAKE))

    def report(self, error: BaseException) -> None:
        """Have a fault shown and written to the report, from any thread."""
        self._thread_faults.append(error)
        self.wake()

    def place_input_method(self, caret: pygame.Rect) -> None:
        """Tell the system where to offer candidates for composed text."""
        pygame.key.set_text_input_rect([round(each / self.density) for each in caret])

    def request_quit(self) -> None:
        """Quit if every screen agrees."""
        if self.running and self._quit_question not in self.screens:
            before = self.top
            self._ask_to_quit(self.screens.copy())
            if self.running and self.top is not before:
                self._quit_question = self.top

    def _ask_to_quit(self, unasked: list[Screen]) -> None:
        if unasked:
            unasked[-1].confirm_quit(partial(self._ask_to_quit, unasked[:-1]))
        else:
            self.quit()

    def quit(self) -> None:
        while self.running:
            with self._guarded():
                self.remove(self.top)

    def destroy(self) -> None:
        for window in (*(side.window for side in self.side_windows), self.window):
            window.destroy()

    def wake_in(self) -> float:
        waits = [self._toasts.wake_in(), self._router.wake_in()]
        with self._guarded(recurring=True):
            waits.append(self.top.wake_in())
        return min((wait for wait in waits if wait is not None), default=math.inf)

    def step(self, events: Iterable[pygame.Event], seconds: float) -> None:
        """Let time pass, then take the events, then draw if anything has changed."""
        self.schedule.begin_frame(self.paint_queue)
        if self.running and self.wake_in() <= seconds:
            self._request_frame() if self.top.is_playing_back else self.redraw()
        self._toasts.tick(seconds)
        self._router.tick(seconds)
        # Time comes first, or an animation that an event starts would lose the idle wait.
        self._update(seconds)
        for side in self.side_windows.copy():
            with self._guarded(recurring=True):
                side.check_display()
        while self._thread_faults and self.running:
            with self._guarded(recurring=True):
                raise self._thread_faults.popleft()
        for event in events:
            if self.running:
                with self._guarded():
                    self._route(event)
        if self.running:
            with self._guarded(recurring=True):
                self._follow_displays()
        if self._unshown:
            self._update(0)
        if self.running and self._unshown:
            self._show()
        if self.running:
            self._offer_input_method()
            has_news = self.schedule.use_spare_time(partial(self._guarded, recurring=True))
            self._unshown |= has_news

    def _follow_displays(self) -> None:
        attached = attached_displays()
        # A new window takes the focus, so it waits while the user is in another program.
        if attached == self._attached or not (self.side_windows or pygame.key.get_focused()):
            return
        self._attached = attached
        reopenings = [side.suspend() for side in self.side_windows.copy()]
        self.frame.discard()
        with self._video_lock:
            self.window = restart_video(self.window, self.settings.values.table)
        self.frame, self._router, self._has_field = Gui(self, self.surface), Router(), None
        for reopen in reopenings:
            reopen()
        self.redraw()

    def _offer_input_method(self) -> None:
        if (has_field := self.top.focus in self.frame.fields) != self._has_field:
            self._has_field = has_field
            use_input_method(has_field)

    def _update(self, seconds: float) -> None:
        if self.running:
            with self._guarded(recurring=True):
                self.top.update(seconds)

    def _route(self, event: pygame.Event) -> None:
        # pygame repeats each notch of the wheel as a click, which would skip an animation.
        if event.dict.get("button") in _WHEEL_BUTTONS:
            return
        if event.type == pygame.WINDOWFOCUSGAINED:
            self._has_field = None
        window = getattr(event, "window", None)
        for side in self.side_windows.copy():
            if window is side.window:
                self.redraw()
                side.handle(event)
        if window is self.window or (window is None and event.type not in _POINTED):
            self.take(event)

    def take(self, event: pygame.Event) -> None:
        """Treat an event as the main window's."""
        if event.type in _PRESSES:
            self._stale |= self.wake_in() == 0
            self.top.interrupt()
        # A touchpad sends several turns of the wheel a frame.
        rolls_on = event.type == pygame.MOUSEWHEEL and self.screens[-1:] == [self._framed]
        if event.type in _AIMED and self.running:
            # Letters that come together go to the same field, wherever it has moved to.
            types_on = self._is_typing and self._goes_to_a_field(event)
            if self._stale and not (rolls_on or types_on):
                self._draw()
            self._is_typing = self._goes_to_a_field(event)
        is_roving = event.type in _ROVING or event.dict.get("key") in _ARROWS
        self._request_frame() if is_roving and self._hot() is None else self.redraw()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.request_quit()
        elif event.type == pygame.DROPFILE:
            self.top.file_dropped(Path(event.file))
        elif self.running:
            self._router.dispatch(self._in_pixels(event), self.frame, self.top)

    def _goes_to_a_field(self, event: pygame.Event) -> bool:
        letter = event.type == pygame.KEYDOWN and not event.mod & _COMMANDING and event.unicode
        is_text = event.type in _TEXTS or bool(letter and letter.isprintable())
        is_framed = self.screens[-1:] == [self._framed]
        return is_text and is_framed and self.top.focus in self.frame.fields

    def _in_pixels(self, event: pygame.Event) -> pygame.Event:
        density = self.density
        scaled = {
            name: (round(value[0] * density), round(value[1] * density))
            for name, value in event.dict.items()
            if name in ("pos", "rel")
        }
        return pygame.Event(event.type, event.dict | scaled)

    def _showing(self) -> list[Screen]:
        first = max((i for i, screen in enumerate(self.screens) if not screen.overlay), default=0)
        return self.screens[first:]

    def _show(self) -> None:
        # What the user has just done is shown at once.
        with self.schedule.showing_main(panels_may_wait=self.edition == self._edition_shown):
            self._draw()
            self.present(self.window)
        self._edition_shown = self.edition
        self._unshown = self._stale = self._stale or self.schedule.a_panel_waits

    def present(self, window: pygame.Window, parts: Sequence[pygame.Rect] = ()) -> None:
        """Hands these parts of its picture to the system, or else the whole."""
        if not (parts and present_parts(window, parts)):
            window.flip()

    def _draw(self) -> None:
        # What is hovered is known from the frame before, so draw again if the layout has moved.
        for _ in range(2):
            hot = self._hot()
            self._stale = False
            self._draw_once(hot)
            if not self.running or (self._hot() == hot and not self._stale):
                break

    def _hot(self) -> pygame.Rect | None:
        hit = self._router.hot(self.frame)
        return hit.rect if hit else None

    def _draw_once(self, hot: pygame.Rect | None) -> None:
        surface, router = self.surface, self._router
        *under, top = showing = self._showing()
        if self._faults or not showing[0].fills_window:
            surface.fill(theme.BACKDROP)
        behind, above = Gui(self, surface), Gui(self, surface)
        for screen in under:
            self._draw_screen(screen, behind)
        self.frame.discard()
        self.frame = Gui(self, surface, router.pointer, hot, router.pressed is not None)
        self._framed = top
        self._draw_screen(top, self.frame)
        with self._guarded(recurring=True):
            self._toasts.draw(above, above.px(showing[0].toast_top))
            if hit := router.tooltip(self.frame):
                draw_tooltip(above, hit)
        self.texts = [line for gui in (behind, self.frame, above) for line, _ in gui.texts]

    def _draw_screen(self, screen: Screen, gui: Gui) -> None:
        _bind_scale_keys(self, gui)
        if not screen.overlay:
            gui.bind("?", self.show_keys)
        is_drawn = False
        with self._guarded(recurring=True):
            screen.draw(gui)
            is_drawn = True
        gui.surface.set_clip(None)
        if not is_drawn and screen is self.top:
            faults.draw_way_out(gui, screen)

    @contextmanager
    def _guarded(self, *, recurring: bool = False) -> Iterator[None]:
        """Show an error and carry on. One that would recur with every frame is shown once."""
        try:
            yield
        except Exception as error:
            if self._strict and not isinstance(error, FileError):
                raise
            if not (recurring and faults.identity(error) in self._faults):
                self._faults.add(faults.identity(error))
                self.push(faults.explain(error))


class AppScreen(Screen):
    """A screen that needs more of the app than a dialog does."""

    app: App


def _bind_scale_keys(app: App, gui: Gui) -> None:
    gui.bind("Ctrl++", partial(_step_scale, app, 0.1), "Larger interface")
    gui.bind("Ctrl+-", partial(_step_scale, app, -0.1), "Smaller interface")
    gui.bind("Ctrl+0", partial(_set_scale, app, 1.0), "Usual interface size")


def _step_scale(app: App, change: float) -> None:
    preference = app.settings.values.ui_scale
    while SMALLEST_UI_SCALE <= (preference := round(preference + change, 1)) <= LARGEST_UI_SCALE:
        if ui_scale(app.surface.size, app.density, preference) != app.scale:
            _set_scale(app, preference)
            return
    limit = "large as this window allows" if change > 0 else "small as it goes"
    app.toast(f"The interface is as {limit}")


def _set_scale(app: App, preference: float) -> None:
    app.withdraw_toast(_size_text(app))
    app.change_settings(ui_scale=preference)
    app.toast(_size_text(app))


def _size_text(app: App) -> str:
    return f"Interface size {app.settings.values.ui_scale:.0%}"
