"""The failures of a run of many seeds."""

import traceback
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from game.ui.shell.faults import identity


class Failures:
    """Each kind of fault is printed in full the first time, and the run goes on."""

    def __init__(self) -> None:
        self.seeds: list[int] = []
        self._kinds: set[Hashable] = set()

    @contextmanager
    def noted(self, seed: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.seeds.append(seed)
            is_new = identity(error) not in self._kinds
            self._kinds.add(identity(error))
            told = (
                "".join(traceback.format_exception(error, limit=-8))
                if is_new
                else f"{error!r:.150}"
            )
            print(f"Seed {seed} fails: {told}", flush=True)

    def __str__(self) -> str:
        return f"these seeds failed: {self.seeds}" if self.seeds else "no failures"
