"""Slow painting, done a little at a time between frames so that no frame waits for it."""

import math
import time
from collections import deque
from collections.abc import Callable, Generator
from inspect import GEN_CLOSED, getgeneratorstate
from typing import Any, TypeAlias, TypeVar
from weakref import WeakSet

T = TypeVar("T")

LONG_STEP = "long step"
"""Yielded before work that cannot be cut up, which is then begun only early in a frame."""
PaintJob: TypeAlias = Generator[Any, None, T]
"""It yields every millisecond or so, where it may be paused or dropped, and returns its result."""

_TURN_SECONDS = 0.0005
_SPELLS_A_FRAME = 4


def finish(work: PaintJob[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def unfinished(work: PaintJob[T] | None) -> PaintJob[T] | None:
    """The work, unless it has ended or raised."""
    return work if work and getgeneratorstate(work) != GEN_CLOSED else None


class PaintQueue:
    """What a frame left undone. Each frame asks afresh, so work that no one wants is dropped."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self.clock = clock
        self._wanted: deque[PaintJob[None]] = deque()
        self._spare: deque[PaintJob[None]] = deque()
        self._at_long: WeakSet[PaintJob[None]] = WeakSet()
        """The jobs whose next step is a long one."""
        self._spells = 0
        self._finished_one = False

    @property
    def is_empty(self) -> bool:
        return not (self._wanted or self._spare)

    @property
    def is_worth_a_frame(self) -> bool:
        """Showing each little step would leave no time for the next."""
        return self._finished_one or (bool(self._wanted) and self._spells >= _SPELLS_A_FRAME)

    def add(self, work: PaintJob[None], *, spare: bool = False) -> None:
        """`spare` work changes nothing in view, and waits for the rest."""
        queue = self._spare if spare else self._wanted
        if work not in queue:
            queue.append(work)

    def clear(self) -> None:
        self._wanted.clear()
        self._spare.clear()
        self._spells, self._finished_one = 0, False

    def work_until(
        self, deadline: float, *others: "PaintQueue", long_steps_end: float = math.inf
    ) -> None:
        """They take turns, with those of other windows too, so that a long one holds up none."""
        everyone = (self, *others)
        for each in everyone:
            each._spells += 1
        while busy := [c for c in everyone if c._wanted] or [c for c in everyone if c._spare]:
            is_stuck = True
            for each in busy:
                if (now := self.clock()) >= deadline:
                    return
                jobs = each._wanted or each._spare
                ready = (job for job in jobs if now < long_steps_end or job not in each._at_long)
                if job := next(ready, None):
                    each._take_a_turn(job, min(deadline, now + _TURN_SECONDS))
                    is_stuck = False
            if is_stuck:
                return

    def take_long_steps(self, deadline: float) -> None:
        """Those that an earlier frame had no time for. None is begun after the deadline."""
        for job in tuple(self._wanted or self._spare):
            if job in self._at_long and (now := self.clock()) < deadline:
                self._take_a_turn(job, now)

    def _take_a_turn(self, job: PaintJob[None], until: float) -> None:
        queue = self._wanted or self._spare
        queue.remove(job)
        self._at_long.discard(job)
        for pause in job:
            if pause == LONG_STEP:
                self._at_long.add(job)
            if pause == LONG_STEP or self.clock() >= until:
                queue.append(job)
                return
        self._finished_one |= queue is self._wanted


class JobSlot:
    """Holds one job, which is asked for in every frame and is begun afresh when its key changes."""

    def __init__(self) -> None:
        self._key: object = None
        self._job: PaintJob[None] | None = None

    def ask(
        self,
        queue: PaintQueue,
        key: object,
        begin: Callable[[], PaintJob[None]],
        *,
        spare: bool = False,
    ) -> bool:
        """Returns whether it is still to be finished."""
        if self._job is None or (key is not self._key and key != self._key):
            self._key, self._job = key, begin()
        if job := unfinished(self._job):
            queue.add(job, spare=spare)
        return job is not None
