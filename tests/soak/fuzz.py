"""Feeds the readers changed copies of sound files. Each must be refused cleanly, or be usable.

python -m tests.soak.fuzz [--runs N] [--seed S] [--keep DIR] [READER...]
"""

import argparse
import contextlib
import os
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.opening import open_scenario
from game.files.saves import write_save
from tests.soak import first_use, journals
from tests.soak.mutations import BY_SUFFIX, in_bytes

MOST_SECONDS = 10
"""Of processor time for one input, beyond which it counts as a hang."""

_TESTS = Path(__file__).parent.parent
_SEEDS = (
    *Path(__file__).with_name("seeds").iterdir(),
    *(_TESTS / "released/1").glob("*.battle"),
    *(_TESTS / "released/1" / name for name in ("band.toml", "house-rules.toml", "settings.json")),
    _TESTS / "files/campaigns/format-1.campaign",
)


class Reader(NamedTuple):
    use: Callable[[Path], None]
    seeds: tuple[str, ...]
    """The file to change, and after a colon the one to open, if that is another."""


READERS = {
    "scenarios": Reader(first_use.use_scenario, ("brawl.toml",) * 3 + ("hall.tmx:brawl.toml",)),
    "saves": Reader(
        first_use.use_save,
        ("fresh.battle", "waiting.battle") * 4 + ("random-1.battle", "random-6.battle"),
    ),
    "maps": Reader(
        first_use.use_map,
        ("hall.tmx", "tiles.tsx:hall.tmx", "door.tx:hall.tmx", "field.tmj", "loose.tsj:field.tmj",
         "crypt.uvtt", "floor.png"),
    ),
    "exports": Reader(first_use.use_map, ("scene.json", "old-scene.json", "traced.json")),
    "collisions": Reader(first_use.use_map, ("village.tmx",)),
    "dice": Reader(first_use.use_dice, ("sword.dice",)),
    "bands": Reader(first_use.use_band, ("band.toml",)),
    "books": Reader(first_use.use_book, ("chapter.txt", "module.txt")),
    "campaigns": Reader(first_use.use_campaign, ("format-1.campaign", "fresh.campaign")),
    "adventures": Reader(first_use.use_adventure, ("quest.toml", "brawl.toml:quest.toml")),
    "house-rules": Reader(first_use.use_house_rules, ("house-rules.toml",)),
    "settings": Reader(first_use.use_settings, ("settings.json",)),
    "autosaves": Reader(journals.use_journal, journals.SEEDS),
}  # fmt: skip


class Outcome(NamedTuple):
    verdict: str
    """"used", "refused" or "failed"."""
    seed: str
    content: bytes
    fault: str = ""


class _Hang(BaseException):
    pass


@contextlib.contextmanager
def _time_limit() -> Iterator[None]:
    def stop(*_: object) -> None:
        raise _Hang

    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def lay_out(folder: Path) -> None:
    user_folder().mkdir(parents=True, exist_ok=True)
    for seed in _SEEDS:
        shutil.copy(seed, folder)
    # With no history, a change to it cannot be caught by replaying, and so goes deepest.
    write_save(
        folder / "fresh.battle", first_use.fresh_battle(open_scenario(folder / "brawl.toml"))
    )
    shutil.move(first_use.fresh_campaign(folder / "quest.toml").path, folder / "fresh.campaign")
    journals.lay_out(folder)


def try_one(reader: Reader, folder: Path, seed: str, content: bytes) -> Outcome:
    changed, opened = (folder / seed.split(":")[end] for end in (0, -1))
    originals = {path: path.read_bytes() for path in (changed, opened)}
    changed.write_bytes(content)
    try:
        with _time_limit():
            reader.use(opened)
    except FileError:
        return Outcome("refused", seed, content)
    except (Exception, _Hang):
        return Outcome("failed", seed, content, traceback.format_exc(limit=-4, chain=False))
    finally:
        for path, original in originals.items():
            path.write_bytes(original)
    return Outcome("used", seed, content)


def fuzz(reader: Reader, folder: Path, runs: int, dice: Random) -> Iterator[Outcome]:
    """`folder` must have been laid out."""
    for _ in range(runs):
        seed = dice.choice(reader.seeds)
        path = folder / seed.split(":")[0]
        mutation = BY_SUFFIX.get(path.suffix, in_bytes) if dice.random() < 0.9 else in_bytes
        yield try_one(reader, folder, seed, mutation(path.read_bytes(), dice))


def _report(name: str, outcomes: Iterator[Outcome], keep: Path | None) -> int:
    """Prints each kind of failure once, and gives the number of failures."""
    start, verdicts, places = time.process_time(), Counter[str](), set()
    for number, (verdict, seed, content, fault) in enumerate(outcomes):
        verdicts[verdict] += 1
        if fault and (place := fault.rpartition("File ")[2].partition("\n")[0]) not in places:
            places.add(place)
            kept = f"{name}-{number}-{seed.split(':')[0]}"
            print(f"{kept}\n{fault}", flush=True)
            if keep:
                keep.mkdir(parents=True, exist_ok=True)
                (keep / kept).write_bytes(content)
    counts = ", ".join(f"{verdicts[each]} {each}" for each in ("used", "refused", "failed"))
    print(f"{name}: {counts} in {time.process_time() - start:.0f} s", flush=True)
    return verdicts["failed"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help=", ".join(READERS))
    parser.add_argument("--runs", type=int, default=1000, help="for each reader")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the inputs that fail")
    given, failures = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["BATTLEMAT_HOME"] = str(Path(scratch, "home"))
        lay_out(folder := Path(scratch))
        for name in given.readers or READERS:
            reader = READERS[name]
            # The seeds themselves come first, which also gets the board's kernels compiled.
            for seed in dict.fromkeys(reader.seeds):
                reader.use(folder / seed.split(":")[-1])
                lay_out(folder)
            outcomes = fuzz(reader, folder, given.runs, Random(given.seed))
            failures += _report(name, outcomes, given.keep)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
