"""Sends random clicks, drags, keys and text to the real window, and checks it after each.

    python -m tests.soak.clicks [-n INPUTS] [--seed FIRST]

They come in sittings, each with its own seed and a fresh home folder, so `-n 1 --seed S` goes
through one that has failed again. A run of 50,000 or more fails if it misses any screen.
"""

import argparse
import gc
import importlib
import os
import pkgutil
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from unittest.mock import patch

import game.ui
from game.ui.kit.screen import Screen
from game.ui.screens.start.screen import StartScreen
from tests.soak.clicking.checks import Checks
from tests.soak.clicking.enclosure import enclosed
from tests.soak.clicking.hands import Hands, Tally
from tests.soak.clicking.haste import Haste, unpainted
from tests.soak.clicking.openings import OPENINGS, furnish
from tests.soak.clicking.window import ClumsyWindow
from tests.soak.failures import Failures

SITTING = 300
_FULL_RUN = 50_000
_STRETCH = 150
_MOST_FAILURES = 50
_BASES = {"Dialog", "Popover", "Workshop"}
"""Never opened as themselves."""


def every_screen() -> set[str]:
    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        importlib.import_module(module.name)
    kinds = Screen.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind.__name__ for kind in kinds if kind.__module__.startswith("game.")} - _BASES


def sit(seed: int, tally: Tally, length: int = SITTING) -> None:
    """Raises whatever the window does, or AssertionError."""
    rng = Random(seed)
    with tempfile.TemporaryDirectory() as home, enclosed(Path(home), Random(seed)):
        furnish(rng)
        with unpainted():
            window = ClumsyWindow(StartScreen(), (1280, 720))
        app, hands = window.app, Hands(window, rng, tally)
        with window, patch("threading.excepthook", lambda about: app.report(about.exc_value)):
            try:
                OPENINGS[seed % len(OPENINGS)](app, rng)
                _play(window, hands, length)
            except Exception as error:
                error.add_note("\n    ".join(["After:", *hands.done[-8:]]))
                raise
            finally:
                app.quit()


def _play(window: ClumsyWindow, hands: Hands, length: int) -> None:
    """The last input of each stretch has every frame drawn and painted, as for a user."""
    checks, haste = Checks(window.app), Haste(window.app)

    def act(times: int) -> None:
        window.send()
        for _ in range(times):
            if window.app.running:
                hands.act()
                checks.after_an_input()

    for done in range(0, length, _STRETCH):
        with haste.made():
            act(min(length - done, _STRETCH) - 1)
        window.redraw()
        act(1)
        checks.now_and_then()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=5000, help="inputs, at least")
    parser.add_argument("--seed", type=int, default=0, help="of the first sitting")
    options, failures, tally = parser.parse_args(), Failures(), Tally()
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    gc.set_threshold(100_000, 20, 20)
    seed = options.seed
    while tally.inputs.total() < options.n and len(failures.seeds) < _MOST_FAILURES:
        with failures.noted(seed):
            sit(seed, tally)
        seed += 1
    missed = sorted(every_screen() - set(tally.screens))
    for counts in (tally.screens, tally.inputs):
        print(", ".join(f"{name} {count:,}" for name, count in counts.most_common()))
    print(f"{len(tally.screens)} screens reached. Missed: {', '.join(missed) or 'none'}")
    print(
        f"{tally.inputs.total():,} inputs in seeds {options.seed} to {seed - 1}, "
        f"in {time.process_time():.0f} s of CPU time: {failures}"
    )
    return bool(failures.seeds or (missed and options.n >= _FULL_RUN))


if __name__ == "__main__":
    sys.exit(main())
