"""The most memory that a battle takes with both windows and a 48×27 Universal VTT map.

The map is made in another process. Windows has no `resource` module, so it cannot run there.
"""

import base64
import io
import json
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import pygame

from benchmarks.timing import print_table, verdict
from benchmarks.windows import SEED, open_battle
from game.board.warm_up import warm_up
from game.draw.primitives.paint_queue import PaintQueue
from game.files.maps.open_map import open_map
from game.rules.commands import EndTurn
from game.ui.features.table.table import table_of
from game.ui.screens.battle.screen import BattleScreen
from game.ui.shell.app import App

TARGET = 700e6
CELLS = 48, 27
PIXELS_A_CELL = 128
FIGURES = 20


def _write_export(path: Path) -> None:
    """A mottled picture, and rooms six cells across with a door in each wall."""
    width, height = (cells * PIXELS_A_CELL for cells in CELLS)
    noise = np.random.default_rng(SEED).integers(40, 200, (width // 12, height // 12, 3), np.uint8)
    picture = pygame.transform.smoothscale(pygame.surfarray.make_surface(noise), (width, height))
    pygame.image.save(picture, file := io.BytesIO(), "map.jpg")
    walls, doors = [], []
    for x, y, (dx, dy) in product(range(0, CELLS[0], 6), range(0, 24, 6), ((1, 0), (0, 1))):
        a, b, c, d = ({"x": x + dx * step, "y": y + dy * step} for step in (0, 2, 3, 6))
        walls += [[a, b], [c, d]]
        doors.append({"position": b, "bounds": [b, c], "closed": (x + y) % 12 == 0})
    size, origin = dict(zip("xy", CELLS, strict=True)), {"x": 0, "y": 0}
    export = {
        "format": 0.3,
        "resolution": {"map_origin": origin, "map_size": size, "pixels_per_grid": PIXELS_A_CELL},
        "line_of_sight": walls,
        "portals": doors,
        "image": base64.b64encode(file.getvalue()).decode(),
    }
    path.write_text(json.dumps(export), encoding="utf-8")


def _settle(app: App) -> None:
    app.redraw()
    while app.is_busy:
        app.step([], 0)


def _play(screen: BattleScreen) -> None:
    """Looks all over the map at every zoom, moves the table, and passes a round of turns."""
    app, view, table = screen.app, screen.map_view, table_of(screen.app)
    for notches in [1] * 12 + [-1] * 12:
        view.zoom(notches)
        for corner in product((0, CELLS[0]), (0, CELLS[1])):
            view.reveal(corner)
            _settle(app)
    for corner in product((0, CELLS[0]), (0, CELLS[1])):
        table.place(table.placement.near(corner))
        for _ in range(FIGURES // 4):
            screen.give(EndTurn())
            _settle(app)


def _row(name: str) -> list[str]:
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    return [name, f"{peak / 1e6:.0f} MB", f"{TARGET / 1e6:.0f} MB", verdict(peak <= TARGET)]


def _rows(path: Path) -> Iterator[list[str]]:
    warm_up()
    screen = open_battle(open_map(path), FIGURES)
    screen.app.paint_queue = PaintQueue(time.thread_time)
    _settle(screen.app)
    yield _row("Opened on both windows")
    _play(screen)
    yield _row("After every zoom, all over the map, and a round")
    screen.app.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["BATTLEMAT_HOME"]:
        export_path = Path(os.environ["BATTLEMAT_HOME"], "keep.dd2vtt")
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(_write_export, [export_path])
        print_table(("A 48×27 export", "Peak resident", "Target", "Met"), _rows(export_path))
