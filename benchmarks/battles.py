"""Whole battles of 6 against 6 on a 40×30 map, as `battlemat simulate` plays them."""

import argparse
import time

from benchmarks.armies import SIDES, face_off
from benchmarks.maps import KINDS
from benchmarks.timing import duration, print_table, verdict
from game.ai.trials.series import Series
from game.ai.trials.workers import in_processes
from game.board.warm_up import warm_up
from game.grid.grid import Grid

CORES = 2
SEED = 2024
TARGETS = {"rookie": (1000, 20), "veteran": (200, 60)}
"""So many battles in so many seconds."""


def _row(level: str, kind: str) -> list[str]:
    battles, allowed = TARGETS[level]
    scenario = face_off(KINDS[kind](Grid("square", 40, 30), SEED))
    series = Series((scenario,), SEED, dict.fromkeys(SIDES, level))
    start = time.perf_counter()
    results = list(in_processes(series.play, range(1, battles + 1), CORES))
    seconds = time.perf_counter() - start
    rounds = sum(result.rounds for result in results) / battles
    return [
        f"{battles:,} between {level}s",
        kind,
        f"{rounds:.0f}",
        duration(seconds),
        f"{allowed} s",
        verdict(seconds <= allowed),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=TARGETS, help="only this computer player")
    only = parser.parse_args().level
    warm_up()  # The processes load the compiled kernels, as on any run but a user's first.
    print_table(
        ("Battles", "Map", "Mean rounds", "Time", "Target", "Met"),
        (_row(level, kind) for level in ([only] if only else TARGETS) for kind in KINDS),
    )


if __name__ == "__main__":
    main()
