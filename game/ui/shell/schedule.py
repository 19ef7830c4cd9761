"""The frame schedule: the main window first, then the side windows, then the paint queue."""

import gc
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol, TypeAlias

import pygame
from pygame import Rect

from game.draw.primitives.paint_queue import LONG_STEP, PaintJob, PaintQueue, finish, unfinished

_PANELS_UNTIL, _OVERDUE_PANELS_UNTIL = 0.0045, 0.0075
_LONG_STEPS_UNTIL = 0.007
_SIDES_UNTIL = 0.009
_QUEUE_UNTIL = 0.0115
"""Seconds into a frame, which leaves time for the last piece of work to overrun."""
_PRESENT_BY = 0.014
_FRAME = 0.016
_LEAST_FOR_SIDES, _LEAST_FOR_QUEUE = 0.001, 0.0003
_PRESENTING_A_PIXEL = 1e-9
_MOST_IN_A_ROW, _LATELY = 4, 12
_SHARE_OF_A_LATE_FRAME = 0.4
_SHARE_OF_GARBAGE = 0.6
Present: TypeAlias = Callable[[pygame.Window, Sequence[Rect]], None]

_LONGEST_WAIT = 2
"""Frames for which a finished picture may wait for one with time to show it."""
_OVERDUE, _LONG_OVERDUE = 2, 5
"""In frames."""


class Budget:
    """Shares out a frame's time. Times are seconds since the frame began.

    The main window never waits. Where it leaves no time frame after frame, the rest get a little
    all the same, in the lighter of those frames. Where it alone is too slow, no frame is to be
    saved, and they get a fair share.
    """

    def __init__(self) -> None:
        self._late_frames = 0
        self._frames_without_jobs = 0
        self._sides_waited = 0
        self._full_frames = 0
        """In a row, with no room for a long step."""
        self._lately: deque[float] = deque(maxlen=_LATELY)
        self.long_steps_end = 0.0
        """No long step is begun after this."""

    def main_took(self, now: float) -> None:
        self._lately.append(now)
        self._late_frames = self._late_frames + 1 if now > _FRAME else 0
        self._full_frames = self._full_frames + 1 if now > _SIDES_UNTIL else 0
        patience = _MOST_IN_A_ROW * (1 if now < _QUEUE_UNTIL else 3)
        if self._full_frames > patience or self._stretch > 1:
            self._full_frames = 0
        end = max(_LONG_STEPS_UNTIL, now + _LEAST_FOR_SIDES, now * self._stretch)
        self.long_steps_end = 0 if self._full_frames else end

    def has_time_for_a_panel(self, now: float, *, is_overdue: bool) -> bool:
        return now < (_OVERDUE_PANELS_UNTIL if is_overdue else _PANELS_UNTIL)

    def lets_sides_wait(self, now: float) -> bool:
        """For longer in frames that are still on time, and that their work would make late."""
        most = _MOST_IN_A_ROW if _QUEUE_UNTIL < now < _FRAME else int(now > _SIDES_UNTIL)
        most *= 2 if self._is_heavy else 1
        self._sides_waited = self._sides_waited + 1 if self._sides_waited < most else 0
        return self._sides_waited > 0

    def sides_end(self, now: float) -> float:
        return max(_SIDES_UNTIL, now + _LEAST_FOR_SIDES, now * self._stretch)

    def queue_end(self, now: float) -> float:
        self._frames_without_jobs = self._frames_without_jobs + 1 if now > _QUEUE_UNTIL else 0
        least = _LEAST_FOR_QUEUE * (
            self._frames_without_jobs > _MOST_IN_A_ROW and not self._is_heavy
        )
        return max(_QUEUE_UNTIL, now + least, now * self._stretch)

    def has_time_to_present(self, now: float, pixels: int) -> bool:
        return now + pixels * _PRESENTING_A_PIXEL <= max(_PRESENT_BY, self.sides_end(now))

    @property
    def _is_heavy(self) -> bool:
        """The main window took long, and longer than it mostly has of late."""
        times = self._lately
        return bool(times) and times[-1] > max(_QUEUE_UNTIL, sorted(times)[len(times) // 4])

    @property
    def _stretch(self) -> float:
        return 1 + _SHARE_OF_A_LATE_FRAME * (self._late_frames > _MOST_IN_A_ROW)


class SideWindow(Protocol):
    """Another window than the main one, such as the table screen. Add it to `App.side_windows`."""

    window: pygame.Window

    def handle(self, event: pygame.Event) -> None:
        """Any event of this window's. To close, leave `App.side_windows` and destroy it."""

    def check_display(self) -> None:
        """Called at every step, to close it if its display has gone."""

    def suspend(self) -> Callable[[], None]:
        """Close while SDL restarts. Returns what opens it again."""

    def drawing(self, surface: pygame.Surface, queue: PaintQueue | None) -> PaintJob[list[Rect]]:
        """Begun after a frame of the main window. Returns where it drew anything new."""


class SideFrame:
    """One side window's next picture. It may take several frames, and is shown when whole."""

    def __init__(self, side: SideWindow, present: Present) -> None:
        self._side, self._present = side, present
        self.is_behind = True
        """A picture is to be begun."""
        self.queue: PaintQueue | None = None
        self._job: PaintJob[None] | None = None
        self._changes: list[Rect] = []
        self._waited = 0
        self._is_at_a_long_step = False

    @property
    def is_busy(self) -> bool:
        queue = self.queue
        has_jobs = queue is not None and (queue.is_worth_a_frame or not queue.is_empty)
        return bool(self.is_behind or unfinished(self._job) or self._changes or has_jobs)

    def at_once(self) -> None:
        self.queue = None
        if job := unfinished(self._job):
            finish(job)
        if self.is_behind:
            finish(self._drawing())
        self._hand_over()

    def carry_on(self, clock: Callable[[], float], began: float, budget: Budget) -> None:
        """In the frame that began at this time."""
        if not self._changes:
            self.queue = self.queue or PaintQueue(clock)
            self.is_behind |= self.queue.is_worth_a_frame
            self._job = unfinished(self._job) or (self._drawing() if self.is_behind else None)
            deadline, self._waited = began + budget.sides_end(clock() - began), 0
            long_steps_end = began + budget.long_steps_end
            if self._job and self._is_at_a_long_step and clock() >= long_steps_end:
                return
            for pause in self._job or ():
                self._is_at_a_long_step = pause == LONG_STEP
                if clock() >= (long_steps_end if self._is_at_a_long_step else deadline):
                    return
        self._waited += 1
        pixels = sum(part.width * part.height for part in self._changes)
        if self._waited > _LONGEST_WAIT or budget.has_time_to_present(clock() - began, pixels):
            self._hand_over()

    def _drawing(self) -> PaintJob[None]:
        self.is_behind = self._is_at_a_long_step = False
        if self.queue:
            self.queue.clear()
        self._changes += yield from self._side.drawing(self._side.window.get_surface(), self.queue)

    def _hand_over(self) -> None:
        changes, self._changes = self._changes, []
        if changes:
            self._present(self._side.window, changes)


class Schedule:
    """Decides what is drawn in this frame, and what waits for a later one."""

    def __init__(self, side_windows: list[SideWindow], present: Present) -> None:
        self._queue: PaintQueue | None = None
        self.a_panel_waits = False
        self._side_windows, self._present = side_windows, present
        self._shows: dict[SideWindow, SideFrame] = {}
        self._budget = Budget()
        self._began = 0.0
        self._panels_may_wait = self._took_a_panel = False

    @property
    def is_busy(self) -> bool:
        has_jobs = self._queue is not None and not self._queue.is_empty
        return has_jobs or any(show.is_busy for show in self._side_shows())

    @property
    def _now(self) -> float:
        return self._queue.clock() - self._began if self._queue else 0

    def begin_frame(self, queue: PaintQueue | None) -> None:
        """With no queue, nothing waits."""
        self._queue, self._began = queue, queue.clock() if queue else 0

    @contextmanager
    def showing_main(self, *, panels_may_wait: bool) -> Iterator[None]:
        if self._queue:
            self._queue.clear()
        self._panels_may_wait, self.a_panel_waits = panels_may_wait, False
        self._took_a_panel = False
        try:
            yield
        finally:
            self._panels_may_wait = False
        for show in self._side_shows():
            show.is_behind = True

    def lets_a_panel_wait(self, frames: int) -> bool:
        """Whether one that is so many frames behind may stay so. Another frame then follows.

        Late in a frame it takes only a panel that is overdue, and only as the first.
        """
        if not self._panels_may_wait:
            return False
        frames *= not self._took_a_panel
        has_time = self._budget.has_time_for_a_panel(self._now, is_overdue=frames >= _OVERDUE)
        if has_time or frames >= _LONG_OVERDUE:
            self._took_a_panel = True
            return False
        self.a_panel_waits = True
        return True

    def use_spare_time(self, guarded: Callable[[], AbstractContextManager[None]]) -> bool:
        """Returns whether the main window has something new to show."""
        queue, shows = self._queue, self._side_shows()
        if queue is None:
            for show in shows:
                with guarded():
                    show.at_once()
            return False
        budget, began = self._budget, self._began
        budget.main_took(self._now)
        if self._now < _SIDES_UNTIL:
            _collect_garbage()
        for each in filter(None, (queue, *(show.queue for show in shows))):
            with guarded():
                each.take_long_steps(began + budget.long_steps_end)
        for show in () if budget.lets_sides_wait(self._now) else shows:
            with guarded():
                show.carry_on(queue.clock, began, budget)
        with guarded():
            queue.work_until(
                began + budget.queue_end(self._now), *filter(None, (show.queue for show in shows)),
                long_steps_end=began + budget.long_steps_end,
            )  # fmt: skip
        return queue.is_worth_a_frame

    def _side_shows(self) -> list[SideFrame]:
        self._shows = {
            side: self._shows.get(side) or SideFrame(side, self._present)
            for side in self._side_windows
        }
        return list(self._shows.values())


def _collect_garbage() -> None:
    """A little before Python would, which might be in the middle of a frame that is full."""
    (young, middle, _), (most_young, most_middle, _) = gc.get_count(), gc.get_threshold()
    if young > most_young * _SHARE_OF_GARBAGE or middle > most_middle * _SHARE_OF_GARBAGE:
        gc.collect(int(middle > most_middle * _SHARE_OF_GARBAGE))
