"""What is drawn in this frame, and what waits for a later one."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from game.draw.chores import Chores
from game.ui.kit.budget import Budget
from game.ui.kit.side_windows import Present, SideShow, SideWindow


class Schedule:
    """The main window comes first, then the side windows, then the chores."""

    def __init__(self, side_windows: list[SideWindow], present: Present) -> None:
        self.chores: Chores | None = None
        """With None, nothing waits."""
        self.a_panel_waits = False
        self._side_windows, self._present = side_windows, present
        self._shows: dict[SideWindow, SideShow] = {}
        self._budget = Budget()
        self._began = 0.0
        self._panels_may_wait = False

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
        try:
            yield
        finally:
            self._panels_may_wait = False
        for show in self._side_shows():
            show.is_behind = True

    def lets_a_panel_wait(self) -> bool:
        """Whether it may stay as it was, since this frame is late. Another then follows."""
        waits = self._panels_may_wait and not self._budget.has_time_for_a_panel(self._now)
        self.a_panel_waits |= waits
        return waits

    def use_spare_time(self, guarded: Callable[[], AbstractContextManager[None]]) -> bool:
        """Returns whether the main window has something new to show."""
        chores, shows = self.chores, self._side_shows()
        self._budget.main_took(self._now)
        for show in shows:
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
