"""Many battles of one scenario, for `battlemat simulate` and `game.simulate`."""

import hashlib
import multiprocessing
import signal
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from game.ai.simulation import ROUND_LIMIT, play_out
from game.cli.finding import find_subject
from game.files.errors import FileError
from game.files.opening import Setup, open_file
from game.files.saves import SAVE_SUFFIX, SavedBattle, Seat, write_save
from game.rules.common.commands import RollInitiative
from game.rules.rule_sets import RULE_SETS

DEFAULT_LEVEL = "rookie"


@dataclass(frozen=True)
class Series:
    setup: Setup
    battles: int
    seed: int
    chosen_levels: dict[str, str] = field(default_factory=dict)
    keep: Path | None = None
    """The folder in which to save each battle."""

    def __post_init__(self) -> None:
        if self.battles < 1:
            raise ValueError(f"battles cannot be {self.battles}: it must be at least 1")

    @property
    def levels(self) -> dict[str, str]:
        sides = self.setup.scenario.setup.sides
        return {side.name: self.chosen_levels.get(side.name, DEFAULT_LEVEL) for side in sides}


class Result(NamedTuple):
    winner: str | None
    rounds: int
    fallen: Counter[str]
    """By side."""


def open_for_simulation(file: str) -> Setup:
    path = find_subject(file)
    setup = open_file(path)
    if not isinstance(setup, Setup):
        raise FileError(path, "it is not a scenario, and only a scenario can be simulated")
    state = setup.scenario.setup
    if refusal := RULE_SETS[state.rules].check(state, RollInitiative()):
        raise FileError(path, refusal.reason)
    return setup


def play(series: Series, number: int) -> Result:
    """A battle's dice depend on the seed and its number alone, and not on who plays it."""
    digest = hashlib.blake2b(f"{series.seed}:{number}".encode(), digest_size=6).digest()
    setup, levels = series.setup, series.levels
    battle = play_out(setup.scenario, int.from_bytes(digest), levels)
    if series.keep:
        seats = {side: Seat(level) for side, level in levels.items()}
        saved = SavedBattle(setup.scenario.name, battle, setup.art, setup.pictures, seats)
        digits = max(4, len(str(series.battles)))
        write_save(series.keep / f"battle-{number:0{digits}}{SAVE_SUFFIX}", saved)
    state = battle.state
    fallen = Counter(
        f.side for f in state.figures.values() if f.status not in ("standing", "removed")
    )
    winner = state.outcome.winner if state.outcome else None
    return Result(winner, min(state.round, ROUND_LIMIT), fallen)


def results(series: Series, jobs: int) -> Iterator[Result]:
    numbers = range(1, series.battles + 1)
    if jobs == 1:
        yield from (play(series, number) for number in numbers)
        return
    # Spawning is all that Windows has, so every system does it.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _take_on, (series,))
    try:
        yield from pool.map(_play_taken_on, numbers, chunksize=min(8, len(numbers) // jobs or 1))
    finally:
        pool.shutdown(cancel_futures=True)


_taken_on: list[Series] = []
"""A worker is sent the series once, since it holds the map's pictures."""


def _take_on(series: Series) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _taken_on.append(series)


def _play_taken_on(number: int) -> Result:
    return play(_taken_on[0], number)


def tally(series: Series, played: Iterable[Result]) -> dict[str, Any]:
    wins: Counter[str | None] = Counter()
    fallen: Counter[str] = Counter()
    rounds = 0
    for result in played:
        wins[result.winner] += 1
        fallen += result.fallen
        rounds += result.rounds
    return {
        "battles": series.battles,
        "wins": {side: wins[side] for side in series.levels},
        "draws": wins[None],
        "mean_rounds": rounds / series.battles,
        "mean_fallen": {side: fallen[side] / series.battles for side in series.levels},
        "scenario": series.setup.scenario.name,
        "seed": series.seed,
        "ai": series.levels,
    }
