"""Battles that are being played while the window goes on."""

import threading
from contextlib import closing

from game.ai.trials.tally import Tally
from game.ai.trials.workers import in_processes, usable_cores


class Run:
    """Carries a tally on until it holds `goal` battles.

    They are played in other processes even on one core, where a thread would slow the window.
    """

    def __init__(self, tally: Tally, goal: int) -> None:
        self.tally, self.goal = tally, goal
        self.error: Exception | None = None
        self._over = threading.Event()
        self._thread = threading.Thread(target=self._play, daemon=True)
        self._thread.start()

    @property
    def is_going(self) -> bool:
        return not self._over.is_set()

    def stop(self) -> None:
        self._over.set()

    def _play(self) -> None:
        numbers = range(self.tally.battles + 1, self.goal + 1)
        results = in_processes(self.tally.series.play, numbers, usable_cores(), self._over)
        try:
            with closing(results):
                for result in results:
                    if self.is_going:
                        self.tally = self.tally.plus(result)
        except Exception as error:
            self.error = error
        finally:
            self._over.set()
