"""Whole battles of 6 against 6 on a 40×30 map, as `battlemat simulate` plays them."""

import argparse
import time
from functools import partial
from statistics import mean

from benchmarks.armies import SIDES, face_off
from benchmarks.maps import KINDS
from benchmarks.timing import duration, print_table, verdict
from game.ai.trials.series import Series
from game.ai.trials.workers import in_processes
from game.board.warm_up import warm_up
from game.grid.grid import Grid

CORES = 2
SEED = 2024
TARGETS = {"rookie": (1000, 20), "veteran": (200, 20)}
"""So many battles in so many seconds."""


def _rounds_and_cpu(series: Series, number: int) -> tuple[int, float]:
    start = time.process_time()
    return series.play(number).rounds, time.process_time() - start


def _row(level: str, kind: str, quick: bool) -> list[str]:
    full, allowed = TARGETS[level]
    battles = full // 20 if quick else full
    scenario = face_off(KINDS[kind](Grid("square", 40, 30), SEED))
    play = partial(_rounds_and_cpu, Series((scenario,), SEED, dict.fromkeys(SIDES, level)))
    start = time.perf_counter()
    rounds, cpu = zip(*in_processes(play, range(1, battles + 1), CORES), strict=True)
    seconds = time.perf_counter() - start
    return [
        f"{battles:,} between {level}s",
        kind,
        f"{mean(rounds):.0f}",
        duration(mean(cpu[CORES:])),  # A process loads the kernels in its first battle.
        duration(seconds),
        f"{full:,} in {allowed} s",
        "not tried" if quick else verdict(seconds <= allowed),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=TARGETS, help="only this computer player")
    parser.add_argument("--quick", action="store_true", help="a twentieth of the battles")
    chosen = parser.parse_args()
    levels = [chosen.level] if chosen.level else list(TARGETS)
    warm_up()  # The processes find the kernels compiled, as on any run but a user's first.
    print_table(
        ("Battles", "Map", "Mean rounds", "CPU a battle", "Time", "Target", "Met"),
        (_row(level, kind, chosen.quick) for level in levels for kind in KINDS),
    )


if __name__ == "__main__":
    main()
