"""From starting `python -m game` until the start screen has answered a key.

Every launch has an empty home folder and no numba cache.
"""

import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import game
from benchmarks.timing import duration, print_table, verdict

TARGET = 2.0
RUNS = 3
_LAUNCH = """
import os, runpy, sys, time
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
import game, pygame

class Window(pygame.Window):
    presented = 0

    def flip(self):
        super().flip()
        self.presented += 1
        if self.presented == 1:
            key = dict(key=pygame.K_RIGHT, mod=0, unicode="", scancode=0, window=self)
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key))
        elif not pygame.event.peek(pygame.KEYDOWN):
            print(time.time(), time.thread_time(), flush=True)
            os._exit(0)

pygame.Window = Window
sys.argv = ["battlemat"]
runpy.run_module("game", run_name="__main__")
"""
"""Presses a key when the first frame is up, and reports the first frame after it is taken."""


def _launch(caches: Path) -> tuple[float, float]:
    """Seconds by the clock, and of the main thread's CPU time."""
    with tempfile.TemporaryDirectory() as home:
        settings = {
            "BATTLEMAT_HOME": home,
            "BATTLEMAT_WINDOW": "1920x1080",
            "NUMBA_CACHE_DIR": str(Path(home, "numba")),
            "PYTHONPYCACHEPREFIX": str(caches),
            "PYTHONDONTWRITEBYTECODE": "",
        }
        began = time.time()
        report = subprocess.run(
            [sys.executable, "-c", _LAUNCH], env=os.environ | settings,
            capture_output=True, text=True, check=True,
        )  # fmt: skip
    ended, cpu = map(float, report.stdout.split())
    return ended - began, cpu


def _without(caches: Path, folders: Sequence[Path]) -> tuple[float, float]:
    """With no .pyc for the modules in these."""
    for folder in folders:
        shutil.rmtree(caches.joinpath(*folder.parts[1:]), ignore_errors=True)
    return _launch(caches)


def _rows(caches: Path) -> Iterator[list[str]]:
    own, libraries = Path(game.__file__).parent, Path(sysconfig.get_path("purelib"))
    _launch(caches)
    for name, folders in (
        ("All there, as pip leaves them", ()),
        ("None for Battlemat, as in a fresh clone", (own,)),
        ("None for its libraries either, as uv leaves them", (own, libraries)),
    ):
        runs = [_without(caches, folders) for _ in range(RUNS)]
        clock, cpu = map(statistics.median, zip(*runs, strict=True))
        yield [name, duration(clock), duration(TARGET), verdict(clock <= TARGET), duration(cpu)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        headings = ("First launch, with .pyc files", "Responds after", "Target", "Met")
        print_table((*headings, "Main thread's CPU"), _rows(Path(scratch)))
