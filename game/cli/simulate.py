"""`battlemat simulate`."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.progress import track

from game.ai.players import LEVELS
from game.cli.series import Result, Series, open_for_simulation, results, tally
from game.cli.terminal import counted, refuse_call, say, say_json, warn
from game.files.disk import make_folder
from game.files.scenarios.values import folded, one_of

BATTLES_WORTH_A_PROCESS = 100
MOST_JOBS = 61
"""Windows can wait on no more processes."""


def simulate_file(
    file: str,
    battles: int,
    seed: int,
    jobs: int | None,
    ai: list[str],
    keep: Path | None,
    as_json: bool,
) -> None:
    setup = open_for_simulation(file)
    warn(file, setup.warnings)
    sides = [side.name for side in setup.scenario.setup.sides]
    series = Series(setup, battles, seed, dict(_level(choice, sides) for choice in ai), keep)
    if keep:
        make_folder(keep)
    jobs = jobs or min(os.cpu_count() or 1, battles // BATTLES_WORTH_A_PROCESS) or 1
    played: Iterable[Result] = results(series, min(jobs, battles, MOST_JOBS))
    if sys.stderr.isatty():
        played = track(played, "Fighting", battles, console=Console(stderr=True), transient=True)
    (say_json if as_json else _tell)(tally(series, played))


def _level(choice: str, sides: list[str]) -> tuple[str, str]:
    side, equals, level = choice.rpartition("=")
    problem = f"--ai cannot be {choice!r}"
    if not equals:
        refuse_call(f"{problem}: write SIDE=LEVEL, where the sides are: {', '.join(sides)}")
    if folded(level) not in LEVELS:
        refuse_call(f"{problem}: the levels in this Battlemat are: {', '.join(LEVELS)}")
    try:
        return one_of(side, sides), folded(level)
    except ValueError as error:
        refuse_call(f"{problem}: there is no side {side!r}: {error}")


def _tell(counts: dict[str, Any]) -> None:
    battles = counts["battles"]
    length = f"{counts['mean_rounds']:.1f} rounds on average"
    say(f"{counts['scenario']}: {counted(battles, 'battle')}, {length}", bold=True)
    width = max(cell_len(name) for name in (*counts["wins"], "draws"))

    def row(name: str, count: int) -> str:
        return (
            f"  {set_cell_size(name, width)}  {count:>{len(str(battles))}}  {count / battles:4.0%}"
        )

    for side, wins in counts["wins"].items():
        cost = f"{counts['mean_fallen'][side]:.1f} fall on average"
        say(f"{row(side, wins)}  {counts['ai'][side]}, {cost}")
    say(row("draws", counts["draws"]))
