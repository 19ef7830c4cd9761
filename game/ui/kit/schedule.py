"""What is drawn in this frame, and what waits for a later one."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from game.draw.primitives.paint_queue import PaintQueue
from game.ui.kit.budget import Budget
from game.ui.kit.side_windows import Present, SideShow, SideWindow

_OVERDUE, _LONG_OVERDUE = 2, 8
"""In frames."""


class Schedule:
    """The main window comes first, then the side windows, then the paint queue."""

    def __init__(self, side_windows: list[SideWindow], present: Present) -> None:
        self.paint_queue: PaintQueue | None = None
        """With None, nothing waits."""
        self.a_panel_waits = False
        self._side_windows, self._present = side_windows, present
        self._shows: dict[SideWindow, SideShow] = {}
        self._budget = Budget()
        self._began = 0.0
        self._panels_may_wait = self._took_a_late_panel = False

    @property
    def is_busy(self) -> bool:
        has_jobs = self.paint_queue is not None and not self.paint_queue.is_empty
        return has_jobs or any(show.is_busy for show in self._side_shows())

    @property
    def _now(self) -> float:
        return self.paint_queue.clock() - self._began if self.paint_queue else 0

    def begin_frame(self) -> None:
        self._began = self.paint_queue.clock() if self.paint_queue else 0

    @contextmanager
    def showing_main(self, *, panels_may_wait: bool) -> Iterator[None]:
        if self.paint_queue:
            self.paint_queue.clear()
        self._panels_may_wait, self.a_panel_waits = panels_may_wait, False
        self._took_a_late_panel = False
        try:
            yield
        finally:
            self._panels_may_wait = False
        for show in self._side_shows():
            show.is_behind = True

    def lets_a_panel_wait(self, frames: int) -> bool:
        """Whether one that is so many frames behind may stay so. Another frame then follows.

        A late frame takes one panel that is overdue, and no more.
        """
        if not self._panels_may_wait or self._budget.has_time_for_a_panel(self._now):
            return False
        if frames >= _LONG_OVERDUE or (frames >= _OVERDUE and not self._took_a_late_panel):
            self._took_a_late_panel = True
            return False
        self.a_panel_waits = True
        return True

    def use_spare_time(self, guarded: Callable[[], AbstractContextManager[None]]) -> bool:
        """Returns whether the main window has something new to show."""
        queue, shows = self.paint_queue, self._side_shows()
        self._budget.main_took(self._now)
        for show in () if self._budget.lets_sides_wait(self._now) else shows:
            with guarded():
                show.carry_on(queue.clock, self._began, self._budget) if queue else show.at_once()
        if queue is None:
            return False
        with guarded():
            deadline = self._began + self._budget.queue_end(self._now)
            queue.work_until(deadline, *filter(None, (show.paint_queue for show in shows)))
        return queue.is_worth_a_frame

    def _side_shows(self) -> list[SideShow]:
        self._shows = {
            side: self._shows.get(side) or SideShow(side, self._present)
            for side in self._side_windows
        }
        return list(self._shows.values())
