"""What is drawn in this frame, and what waits for a later one."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from game.draw.primitives.paint_queue import PaintQueue
from game.ui.kit.budget import Budget
from game.ui.kit.side_windows import Present, SideShow, SideWindow

_OVERDUE, _LONG_OVERDUE = 2, 8
"""In frames."""


class Schedule:
    """The main window comes first, then the side windows, then the chores."""

    def __init__(self, side_windows: list[SideWindow], present: Present) -> None:
        self.chores: PaintQueue | None = None
        """With None, nothing waits."""
        self.a_panel_waits = False
        self._side_windows, self._present = side_windows, present
        self._shows: dict[SideWindow, SideShow] = {}
        self._budget = Budget()
        self._began = 0.0
        self._panels_may_wait = self._took_a_late_panel = False

    @property
    def is_busy(self) -> bool:
        has_chores = self.chores is not None and not self.chores.are_done
        return has_chores or any(show.is_busy for show in self._side_shows())

    @property
    def _now(self) -> float:
        return self.chores.clock() - self._began if self.chores else 0

    def begin_frame(self) -> None:
        self._began = self.chores.clock() if self.chores else 0

    @contextmanager
    def showing_main(self, *, panels_may_wait: bool) -> Iterator[None]:
        if self.chores:
            self.chores.clear()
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
        chores, shows = self.chores, self._side_shows()
        self._budget.main_took(self._now)
        for show in () if self._budget.lets_sides_wait(self._now) else shows:
            with guarded():
                show.carry_on(chores.clock, self._began, self._budget) if chores else show.at_once()
        if chores is None:
            return False
        with guarded():
            deadline = self._began + self._budget.chores_end(self._now)
            chores.work_until(deadline, *filter(None, (show.chores for show in shows)))
        return chores.are_worth_a_frame

    def _side_shows(self) -> list[SideShow]:
        self._shows = {
            side: self._shows.get(side) or SideShow(side, self._present)
            for side in self._side_windows
        }
        return list(self._shows.values())
