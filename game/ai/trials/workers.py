"""Numbered jobs shared among processes.

The standard pools won't do: `Pool` waits for ever on a dead worker, and `ProcessPoolExecutor`
cannot stop a busy one. This module imports nothing of the game, so that a new worker is deaf to
Ctrl+C before it begins its slow imports.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import count, islice
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

R = TypeVar("R")

MOST_JOBS = 60
"""Windows can wait on hardly any more."""
_QUEUED = 2
"""Numbers that a worker holds, so that it never waits for its next."""
_POLL_SECONDS = 0.1
_GC_THRESHOLDS = 20_000, 4, 4
"""Battles make many objects and few cycles, so the collector need seldom look."""


class WorkerLost(Exception):
    """A process died or could not start. The message says so for the user."""


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_processes(
    work: Callable[[int], R], numbers: range, jobs: int, stop: threading.Event | None = None
) -> Generator[R, None, None]:
    """As `map(work, numbers)`, until `stop` is set. Closing it ends the processes at once.

    Results come in order. As they finished, a run cut short would be biased to the quick ones.
    Raises WorkerLost, or whatever `work` raises.
    """
    pool, unsent = _WorkerPool(), iter(numbers)
    finished: dict[int, R] = {}
    try:
        pool.start(min(jobs, len(numbers), MOST_JOBS), work)
        for pipe in [*pool.workers] * _QUEUED:
            pool.give(pipe, unsent)
        for number in numbers:
            while number not in finished:
                if stop and stop.is_set():
                    return
                for pipe in wait(list(pool.workers), _POLL_SECONDS):
                    done, result = pool.take(pipe)
                    finished[done] = result
                    pool.give(pipe, unsent)
            yield finished.pop(number)
    finally:
        pool.dismiss()


class _WorkerPool:
    def __init__(self) -> None:
        self.workers: dict[Any, BaseProcess] = {}
        """By our end of the pipe to each, whose class differs between systems."""

    def start(self, jobs: int, work: Callable[[int], object]) -> None:
        # Spawning is all that Windows has, and a window's process is not safe to fork.
        context = multiprocessing.get_context("spawn")
        try:
            for _ in range(jobs):
                ours, theirs = context.Pipe()
                with theirs:
                    process = context.Process(target=_serve, args=(theirs,), daemon=True)
                    process.start()
                    self.workers[ours] = process
        except OSError as error:
            raise WorkerLost(f"a process could not be started ({error.strerror})") from error
        for pipe in self.workers:
            with self._reporting_loss(pipe):
                pipe.send(work)

    def give(self, pipe: Any, unsent: Iterator[int]) -> None:
        for number in islice(unsent, 1):
            with self._reporting_loss(pipe):
                pipe.send(number)

    def take(self, pipe: Any) -> tuple[int, Any]:
        with self._reporting_loss(pipe):
            number, result = pipe.recv()
        if isinstance(result, Exception):
            raise result
        return number, result

    def dismiss(self) -> None:
        for process in self.workers.values():
            process.kill()
        for pipe, process in self.workers.items():
            process.join()
            pipe.close()

    @contextmanager
    def _reporting_loss(self, pipe: Any) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError) as error:
            process = self.workers[pipe]
            process.join(1)
            cause = f"exit status {process.exitcode}), perhaps for want of memory"
            raise WorkerLost(f"a process that was playing battles died ({cause}") from error


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(*_GC_THRESHOLDS)
    with suppress(EOFError, ConnectionError):
        work = pipe.recv()
        for job in count():
            if job == 1:
                gc.freeze()  # The first has loaded all the libraries, which are here to stay.
            number = pipe.recv()
            try:
                result = work(number)
            except Exception as error:
                error.add_note(f"In job {number}:\n{traceback.format_exc()}")
                result = error
            pipe.send((number, result))


def _end_with_parent() -> None:
    """A parent that is killed has no chance to dismiss anyone."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
