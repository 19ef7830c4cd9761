"""Timing work, and printing the figures."""

import gc
import math
import time
from collections.abc import Callable, Iterable, Sequence

_LEAST_SECONDS = 0.02
"""Short work is repeated for this long at a time, since some CPU clocks tick coarsely."""


def in_turn(*works: Callable[[], object], rounds: int = 5) -> list[float]:
    """The least CPU seconds that each takes. They take turns, so a busy spell slows them alike."""
    for work in works:
        work()  # Compiles kernels and builds the map's tables.
    best = [math.inf] * len(works)
    for _ in range(rounds):
        best = [min(least, _seconds(work)) for least, work in zip(best, works, strict=True)]
    return best


def _seconds(work: Callable[[], object]) -> float:
    gc.disable()
    try:
        start, runs = time.process_time(), 0
        while (spent := time.process_time() - start) < _LEAST_SECONDS:
            work()
            runs += 1
        return spent / runs
    finally:
        gc.enable()


def duration(seconds: float) -> str:
    """To about three figures."""
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size or unit == "µs":
            break
    return f"{seconds / size:.{0 if seconds >= 100 * size else 1}f} {unit}"


def verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """As Markdown, a row at a time as they are measured."""
    for row in (headings, ["---"] * len(headings)):
        print("|", " | ".join(row), "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
    print()
