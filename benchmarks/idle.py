"""The CPU time of the whole process while no one touches it, in the window's own loop."""

import os
import tempfile
import threading
import time
from collections.abc import Iterator

from benchmarks.timing import print_table, verdict
from benchmarks.windows import LAPTOP, open_battle, town
from game.board.warm_up import warm_up
from game.ui.routes.routes import AppRoutes
from game.ui.screens.battle.autosave import AutosaveFeature
from game.ui.screens.start.screen import StartScreen
from game.ui.shell import loop
from game.ui.shell.app import App

TARGET = 0.03
SETTLING, MOST_SETTLINGS, SECONDS = 4, 8, 12


def _share_of_a_core(app: App) -> float:
    shares = []

    def watch() -> None:
        # Thumbnails and queued jobs end in a frame each, so it has settled once frames stop.
        for _ in range(MOST_SETTLINGS):
            frame = app.frame
            time.sleep(SETTLING)
            if app.frame is frame and not app.is_busy:
                break
        began, cpu = time.monotonic(), time.process_time()
        time.sleep(SECONDS)
        shares.append((time.process_time() - cpu) / (time.monotonic() - began))
        app.quit()

    threading.Thread(target=watch).start()
    loop.run(app)
    return shares[0]


def _start_screen() -> App:
    return App(StartScreen(), AppRoutes, size=LAPTOP)


def _battle() -> App:
    screen = open_battle(town(100), 100)
    assert any(
        isinstance(feature, AutosaveFeature) and feature.saver for feature in screen.features
    )
    screen.app.step([], 0)
    return screen.app


def _rows() -> Iterator[list[str]]:
    for name, make in (
        ("The start screen", _start_screen),
        ("A battle on both windows, autosaving", _battle),
    ):
        share = _share_of_a_core(make())
        yield [name, f"{share:.1%}", f"{TARGET:.0%}", verdict(share < TARGET)]


if __name__ == "__main__":
    warm_up()
    with tempfile.TemporaryDirectory() as os.environ["BATTLEMAT_HOME"]:
        print_table(("Idle in", "Of one core", "Target", "Met"), _rows())
