"""Work that is done off the window's thread, so that the window never freezes."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import ClassVar, Generic, TypeVar

T = TypeVar("T")

LOOK_AGAIN_SECONDS = 0.04
"""Between frames that only wait, since drawing takes time from the work."""
_LONG_SECONDS = 0.5


class BackgroundTask(Generic[T]):
    """Work on a thread, which must read nothing that changes. Drop it to discard its answer."""

    patience: ClassVar[float | None] = 0.01
    """How long a frame waits for answers. With None, for as long as they take."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._answer: Future[T] = Future()
        self._began = time.monotonic()
        # A daemon, so that quitting never waits for it.
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._answer.set_result(work())
        except Exception as error:
            self._answer.set_exception(error)

    @property
    def is_done(self) -> bool:
        return self._answer.done()

    @property
    def is_long(self) -> bool:
        """It has gone on for long enough to be worth a word."""
        return not self.is_done and time.monotonic() - self._began > _LONG_SECONDS

    def answer(self, on_fault: Callable[[], object]) -> T | None:
        """None if it is not ready within the frame's patience.

        Raises what the work raised, after `on_fault`, which must stop it being asked again.
        """
        self._thread.join(self.patience)
        if not self.is_done:
            return None
        if self._answer.exception():
            on_fault()
        return self._answer.result()


def while_patient() -> Callable[[], bool]:
    """A test of whether the present frame may go on waiting for more answers."""
    began, patience = time.monotonic(), BackgroundTask.patience
    return lambda: patience is None or time.monotonic() - began < 4 * patience
