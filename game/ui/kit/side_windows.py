"""Other windows than the main one, drawn in the time that it leaves."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

import pygame
from pygame import Rect

from game.draw.primitives.paint_queue import PaintJob, PaintQueue, finish, unfinished
from game.ui.kit.budget import Budget

Present: TypeAlias = Callable[[pygame.Window, Sequence[Rect]], None]

_LONGEST_WAIT = 2
"""Frames for which a finished picture may wait for one with time to show it."""


class SideWindow(Protocol):
    """Such as the table screen. Add it to `App.side_windows`."""

    window: pygame.Window

    def handle(self, event: pygame.Event) -> None:
        """Any event of this window's. To close, leave `App.side_windows` and destroy it."""

    def check_display(self) -> None:
        """Called at every step, to close it if its display has gone."""

    def drawing(self, surface: pygame.Surface, queue: PaintQueue | None) -> PaintJob[list[Rect]]:
        """Begun after a frame of the main window. Returns where it drew anything new."""


class SideShow:
    """One side window's next picture. It may take several frames, and is shown when whole."""

    def __init__(self, side: SideWindow, present: Present) -> None:
        self._side, self._present = side, present
        self.is_behind = True
        """A picture is to be begun."""
        self.paint_queue: PaintQueue | None = None
        self._job: PaintJob[None] | None = None
        self._changes: list[Rect] = []
        self._waited = 0

    @property
    def is_busy(self) -> bool:
        queue = self.paint_queue
        has_jobs = queue is not None and (queue.is_worth_a_frame or not queue.is_empty)
        return bool(self.is_behind or unfinished(self._job) or self._changes or has_jobs)

    def at_once(self) -> None:
        self.paint_queue = None
        if job := unfinished(self._job):
            finish(job)
        if self.is_behind:
            finish(self._drawing())
        self._hand_over()

    def carry_on(self, clock: Callable[[], float], began: float, budget: Budget) -> None:
        """In the frame that began at this time."""
        if not self._changes:
            self.paint_queue = self.paint_queue or PaintQueue(clock)
            self.is_behind |= self.paint_queue.is_worth_a_frame
            self._job = unfinished(self._job) or (self._drawing() if self.is_behind else None)
            deadline, self._waited = began + budget.sides_end(clock() - began), 0
            for _ in self._job or ():
                if clock() >= deadline:
                    return
        self._waited += 1
        pixels = sum(part.width * part.height for part in self._changes)
        if self._waited > _LONGEST_WAIT or budget.has_time_to_present(clock() - began, pixels):
            self._hand_over()

    def _drawing(self) -> PaintJob[None]:
        self.is_behind = False
        if self.paint_queue:
            self.paint_queue.clear()
        self._changes += yield from self._side.drawing(
            self._side.window.get_surface(), self.paint_queue
        )

    def _hand_over(self) -> None:
        changes, self._changes = self._changes, []
        if changes:
            self._present(self._side.window, changes)
