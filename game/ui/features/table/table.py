"""The table screen and its window. It belongs to the app, and shows one battle at a time."""

import os
from collections.abc import Callable
from typing import Any

import pygame
from msgspec import structs
from pygame import Rect

from game.draw.figures.tokens import centre_of
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera, Pixel
from game.draw.primitives.damage import mirroring
from game.draw.primitives.paint_queue import PaintJob, PaintQueue
from game.draw.table.edges import clear_of_edges
from game.draw.table.miniature_moves import MiniatureMove
from game.draw.table.painter import TableFrame
from game.draw.table.placement import Placement, draw_gauge
from game.files.settings import MM_PER_INCH, TableSettings
from game.grid.cells import Point
from game.ui.battle.context import BattleContext
from game.ui.features.table.showing import Showing
from game.ui.features.table.touches import touch_of
from game.ui.kit.screen import Screen
from game.ui.shell.app import App
from game.ui.shell.windows import Display, displays, give_icon, place_of, rect_at

_GUESSED_DIAGONAL = 40
_TITLE = "Battlemat table"
_GONE = "The table's display has gone."
_KEYS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)
_UNCOVERED = (pygame.WINDOWEXPOSED, pygame.WINDOWSHOWN, pygame.WINDOWSIZECHANGED)


def table_of(app: App) -> "Table":
    table: Table = app.services.get(Table) or app.services.setdefault(Table, Table(app))
    return table


class Table:
    def __init__(self, app: App) -> None:
        self.app = app
        self.showing: Showing | None = None
        self.display: Display | None = None
        """None while the table is closed."""
        self.window: TableWindow | None = None
        """None also while the main window stands in for it."""
        self.black = False
        self.gauge: Pixel | None = None
        """While calibrating, the points an inch that are being tried."""
        self.size = 1, 1
        self.density = 1.0
        self._display_count = 0
        self._drawn: object = None
        self._unflipped: pygame.Surface | None = None

    @property
    def settings(self) -> TableSettings:
        return self.app.settings.values.table

    def change(self, **changes: Any) -> None:
        self.app.change_settings(table=structs.replace(self.settings, **changes))
        self._let_clicks_through()

    def _let_clicks_through(self) -> None:
        """Or SDL would swallow the press that takes the focus from one window to the other."""
        is_handled = self.window is not None and self.settings.players_move
        os.environ["SDL_MOUSE_FOCUS_CLICKTHROUGH"] = str(int(is_handled))

    def shows(self, context: BattleContext) -> bool:
        return bool(self.display and self.showing and self.showing.context is context)

    # Opening and closing

    def open(self, display: Display) -> None:
        """In the way that the settings say."""
        self.close()
        self.display, self._display_count = display, len(displays())
        pygame.display.set_allow_screensaver(False)
        if self.settings.mode == "main-window":
            self.density = self.app.density
            self.size = round(display.size[0] * self.density), round(display.size[1] * self.density)
        else:
            full_screen = self.settings.mode == "full-screen"
            self.window = TableWindow(self, display, full_screen=full_screen)
            self.size = self.window.window.get_surface().size
            self.density = self.size[0] / self.window.window.size[0]
        self._let_clicks_through()
        self.repaint()

    def close(self, why: str = "") -> None:
        if self.display:
            pygame.display.set_allow_screensaver(True)
        if self.window:
            self.window.close()
        self.display = self.window = self._unflipped = None
        self._let_clicks_through()
        if why:
            self.app.toast(f"{why} The battle goes on, and T opens it again.")

    def check_display(self) -> None:
        """SDL moves the window of a lost display to another, where it would cover the GM's."""
        if self.display and self.window and self._has_gone(self.display):
            self.close(_GONE)

    def _has_gone(self, display: Display) -> bool:
        now = displays()
        return display not in now or len(now) == 1 < self._display_count

    def suspend(self) -> Callable[[], None]:
        display = self.display
        assert display
        self.close()
        return lambda: self.close(_GONE) if self._has_gone(display) else self.open(display)

    def show(self, context: BattleContext) -> None:
        if self.showing is None or self.showing.context is not context:
            self.showing = Showing(context)

    # Where the map lies

    @property
    def per_inch(self) -> Pixel:
        """In window points."""
        assert self.display
        guess = self.display.per_inch(_GUESSED_DIAGONAL)
        return self.settings.calibrations.get(self.display.key, guess)

    @property
    def _inch(self) -> float:
        return sum(self.per_inch) / 2 * self.density

    def _camera_for(self, placement: Placement) -> Camera:
        share = self.density * self.settings.cell_mm / MM_PER_INCH
        cell = self.per_inch[0] * share, self.per_inch[1] * share
        return placement.camera(self.size, cell, self.settings.quarter_turns)

    @property
    def placement(self) -> Placement:
        assert self.showing
        placement = self.showing.placement or self._on_the_party(self.showing)
        if self.showing.match.state.party and not self.showing.is_dark:
            self.showing.placement = placement
        return placement

    def _on_the_party(self, showing: Showing) -> Placement:
        state = showing.view.state
        middle = Placement(state.terrain.grid)
        low, high = self._camera_for(middle).bounds(clear_of_edges(self.size, self._inch))
        party = (f for f in state.standing() if f.side == state.party)
        points = [centre_of(state, figure) for figure in party]
        return middle.showing(points, (high[0] - low[0], high[1] - low[1]))

    @property
    def camera(self) -> Camera:
        return self._camera_for(self.placement)

    @property
    def bounds(self) -> tuple[Point, Point]:
        """The part of the mat that is on the table."""
        return self.camera.bounds(Rect((0, 0), self.size))

    def place(self, placement: Placement | None) -> None:
        """With None, on the party."""
        assert self.showing
        self.showing.placement = placement

    def pan(self, across: int, down: int) -> None:
        self.place(self.placement.moved(across, down))

    def turn(self, quarters: int) -> None:
        self.change(quarter_turns=(self.settings.quarter_turns + quarters) % 4)

    def toggle_black(self) -> None:
        self.black = not self.black

    def take_touch(
        self, event: pygame.Event, size: tuple[int, int], top: Screen | None = None
    ) -> None:
        """`size` is as for `touch_of`. `top` is the screen that stands in for the table."""
        showing, settings, touch = self.showing, self.settings, touch_of(event, size)
        if not (showing and touch):
            return
        is_covered = self.black or self.gauge or showing.is_dark or showing.match.state.picture
        if is_covered or not settings.players_move:
            showing.let_go()
            return
        (x, y), (width, height) = touch.share, self.size
        pixel = width * abs(settings.flip_x - x), height * abs(settings.flip_y - y)
        point, inch = self.camera.to_mat(pixel), MM_PER_INCH / settings.cell_mm
        showing.touched(touch, point, inch, is_in_front=self.app.top is (top or showing.context))

    def miniature_moves(self) -> tuple[MiniatureMove, ...]:
        assert self.showing
        if self.showing.is_dark:
            return ()
        return self.showing.miniature_moves(self.camera, Rect((0, 0), self.size))

    # Drawing

    def repaint(self) -> None:
        self._drawn = None
        self.app.redraw()

    def drawing(
        self,
        surface: pygame.Surface,
        density: float,
        queue: PaintQueue | None = None,
        *,
        afresh: bool = False,
    ) -> PaintJob[list[Rect]]:
        """Returns where the picture has changed. The rest of the surface is left as it is."""
        if (surface.size, density) != (self.size, self.density):
            self.size, self.density = surface.size, density
            self.app.redraw()
        if self.showing and not (self.black or self.showing.is_dark):
            yield from self.showing.getting_ready()
        flips = self.settings.flip_x, self.settings.flip_y
        is_dark = self.black or self.gauge or (self.showing and self.showing.is_dark)
        showing = None if is_dark else self.showing
        key = showing and showing.painter, self.gauge, surface.size, flips
        afresh, self._drawn = afresh or key != self._drawn, key
        # A mirror turns the lettering too, so it is the finished picture that is flipped.
        if any(flips) and (self._unflipped is None or self._unflipped.size != surface.size):
            self._unflipped = surface.copy()
        canvas = self._unflipped if any(flips) and self._unflipped else surface
        changes = [canvas.get_rect()] * afresh
        if showing:
            frame = self._frame(showing)
            changes = yield from showing.painter.painting(canvas, frame, queue, afresh=afresh)
        elif afresh and self.gauge:
            draw_gauge(canvas, (self.gauge[0] * density, self.gauge[1] * density))
        elif afresh:
            canvas.fill(theme.BLACK)
        if canvas is not surface:
            changes = yield from mirroring(canvas, surface, changes, *flips)
        return changes

    def _frame(self, showing: Showing) -> TableFrame:
        settings = self.settings
        frame = TableFrame(
            showing.view, self.camera, self._inch, grid_lines=settings.grid_lines,
            cell_names=settings.cell_names, metres=settings.units == "metres",
            miniature_moves=self.miniature_moves(),
        )  # fmt: skip
        return showing.with_the_action(frame)


class TableWindow:
    """A `SideWindow`. Unless players move their own figures, it ignores clicks and touches."""

    def __init__(self, table: Table, display: Display, *, full_screen: bool) -> None:
        self._table, self._full_screen = table, full_screen
        os.environ["SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS"] = "0"
        os.environ["SDL_WINDOW_NO_ACTIVATION_WHEN_SHOWN"] = "1"
        share = 1 if full_screen else 0.6
        size = round(display.size[0] * share), round(display.size[1] * share)
        as_left = None if full_screen else rect_at(table.settings.window)
        self.window = pygame.Window(
            _TITLE, as_left.size if as_left else size,
            as_left.topleft if as_left else display.middle,
            fullscreen_desktop=full_screen, resizable=not full_screen, allow_high_dpi=True,
        )  # fmt: skip
        self._place = self._kept_place = place_of(self.window)
        give_icon(self.window)
        table.app.side_windows.append(self)
        table.app.window.focus()

    def check_display(self) -> None:
        self._table.check_display()
        if self._table.window is self and not self._full_screen:
            self._remember_place()

    def suspend(self) -> Callable[[], None]:
        return self._table.suspend()

    def _remember_place(self) -> None:
        """Once it has come to rest, so that a drag does not write the settings in every frame."""
        was, self._place = self._place, place_of(self.window)
        if was and was == self._place != self._kept_place:
            self._kept_place = was
            self._table.change(window=was)

    def close(self) -> None:
        self._table.app.side_windows.remove(self)
        self.window.destroy()
        pygame.mouse.set_visible(True)

    def handle(self, event: pygame.Event) -> None:
        app, is_handled = self._table.app, self._table.settings.players_move
        if event.type == pygame.WINDOWCLOSE:
            self._table.close("The table screen is closed.")
        elif event.type in (pygame.WINDOWENTER, pygame.WINDOWLEAVE):
            pygame.mouse.set_visible(event.type == pygame.WINDOWLEAVE or is_handled)
        elif event.type in _UNCOVERED:
            self._table.repaint()
        elif event.type in _KEYS:
            app.take(event)
        # A movable window keeps the focus, or it could not be dragged. Nor could a figure.
        elif event.type == pygame.WINDOWFOCUSGAINED and self._full_screen and not is_handled:
            app.window.focus()
        else:
            self._table.take_touch(event, self.window.size)

    def drawing(
        self, surface: pygame.Surface, queue: PaintQueue | None
    ) -> PaintJob[list[pygame.Rect]]:
        return self._table.drawing(surface, surface.width / self.window.size[0], queue)
