"""Frames of a 1080p window and a 4K table, with a 100×100 map, 100 figures and the fog on.

It opens real windows. With `--cpu`, frames are timed and budgeted by their thread's CPU time.
"""

import argparse
import math
import os
import random
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
import pygame

from benchmarks.timing import duration, print_table, verdict
from benchmarks.windows import LAPTOP, SEED, by_night, open_battle, town
from game.ai.computer_view import view_for
from game.ai.players import LEVELS, next_command
from game.battle.model.questions import Roll, Verdict
from game.board.warm_up import warm_up
from game.draw.primitives.paint_queue import PaintJob, PaintQueue
from game.rules.combat.flames import HandleFlame
from game.rules.commands import EndTurn, Move
from game.rules.rounds.reordering import GiveTurn
from game.ui.screens.battle.screen import BattleScreen
from game.ui.shell.app import App

TARGET = 0.016
FRAMES = 400
_FRAME_SECONDS = 1 / 60
_MIDDLE = LAPTOP[0] // 2, LAPTOP[1] // 2

Script = Iterator[list[pygame.Event]]
"""The input of each frame."""


class Frame(NamedTuple):
    seconds: float
    presenting: float
    is_sharp: bool
    table_lag: int
    """The frames since the table's picture was begun, if it is shown in this one."""


class Stopwatch:
    def __init__(self, app: App, clock: Callable[[], float]) -> None:
        self._app, self._clock, self._presenting = app, clock, 0.0
        self._frames, self._begun, self._lag = 0, 0, 0
        present, table = app.present, app.side_windows[0]
        drawing = table.drawing

        def begun(surface: pygame.Surface, queue: PaintQueue | None) -> PaintJob[list[pygame.Rect]]:
            self._begun = self._frames
            return drawing(surface, queue)

        def timed(window: pygame.Window, parts: Sequence[pygame.Rect] = ()) -> None:
            began = clock()
            present(window, parts)
            self._presenting += clock() - began
            if window is table.window:
                self._lag = self._frames - self._begun

        app.present, table.drawing = timed, begun  # type: ignore[method-assign]

    def frame(self, events: list[pygame.Event]) -> Frame:
        pygame.event.clear()
        self._frames, self._lag = self._frames + 1, 0
        began, self._presenting = self._clock(), 0
        self._app.step(events, _FRAME_SECONDS)
        return Frame(self._clock() - began, self._presenting, not self._app.is_busy, self._lag)

    def until_sharp(self) -> list[Frame]:
        frames = [self.frame([])]
        while not frames[-1].is_sharp:
            frames.append(self.frame([]))
        return frames


def _event(screen: BattleScreen, kind: int, **details: Any) -> pygame.Event:
    return pygame.Event(kind, {"window": screen.app.window, **details})


def _pointing(screen: BattleScreen, at: tuple[float, float], held: int = 0) -> pygame.Event:
    return _event(screen, pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, held, 0))


def _wheel(screen: BattleScreen, notches: int) -> pygame.Event:
    return _event(screen, pygame.MOUSEWHEEL, x=0, y=notches)


def zooming(screen: BattleScreen) -> Script:
    """From the whole map to 130 pixels a cell and back: by a wheel, and then by a touchpad."""
    yield [_pointing(screen, _MIDDLE)]
    for pause in (3, 0):
        for way in (1, -1, 1, -1):
            for _ in range(16):
                yield [_wheel(screen, way)]
                yield from [[]] * pause
    for _ in range(12):
        yield [_wheel(screen, 1)]


def panning(screen: BattleScreen) -> Script:
    """Dragged in a widening spiral at 64 pixels a cell, so that new ground keeps coming."""
    yield [
        _pointing(screen, _MIDDLE),
        _event(screen, pygame.MOUSEBUTTONDOWN, pos=_MIDDLE, button=2),
    ]
    for frame in range(FRAMES):
        reach, angle = 1800 * math.sin(math.pi * frame / FRAMES), frame / 50
        at = _MIDDLE[0] + reach * math.cos(angle), _MIDDLE[1] + reach * math.sin(angle)
        yield [_pointing(screen, at, held=1)]
    yield [_event(screen, pygame.MOUSEBUTTONUP, pos=_MIDDLE, button=2)]


def moving_the_table(screen: BattleScreen) -> Script:
    """A cell at a time round a square, as fast as a held key repeats."""
    for key in (pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT, pygame.K_UP) * 2:
        for _ in range(20):
            details = {"key": key, "mod": pygame.KMOD_LSHIFT, "unicode": "", "scancode": 0}
            yield [_event(screen, kind, **details) for kind in (pygame.KEYDOWN, pygame.KEYUP)]
            yield []


def animating(screen: BattleScreen) -> Script:
    """Each figure in turn walks as far as it can, or fights as the rookie would."""
    rng, match = random.Random(SEED), screen.match
    yield [_pointing(screen, _MIDDLE)]
    for _ in range(2 * FRAMES):
        if match.battle.question:
            match.answer()
        elif (options := screen.orders.options) and not screen.playback.busy:
            if options.paths and match.state.current()[1].is_fresh and rng.random() < 0.5:
                screen.give(Move(max(options.paths.values(), key=len)), EndTurn())
            else:
                screen.give(next_command(match.battle, LEVELS["rookie"](view_for(match.battle))))
        yield []


def carrying_torches(screen: BattleScreen) -> Script:
    """Five of the party each light a torch, and take turns to walk as far as they can."""
    match, party = screen.match, screen.match.state.party
    bearers = [figure.id for figure in match.state.standing() if figure.side == party][:5]
    for key in bearers:
        screen.give(HandleFlame(key, "torch", by_gm=True))
        yield []
    turns = cycle(bearers)
    for _ in range(2 * FRAMES):
        if match.battle.question:
            match.answer(Verdict(False) if isinstance(match.battle.question, Roll) else None)
        elif (options := screen.orders.options) and not screen.playback.busy:
            is_due = options.figure.flame and match.state.current()[1].is_fresh and options.paths
            screen.give(
                Move(max(options.paths.values(), key=len)) if is_due else GiveTurn(next(turns))
            )
        yield []


_SCRIPTS = {
    "Zooming": zooming,
    "Panning": panning,
    "Moving the table's map": moving_the_table,
    "Animating": animating,
}


def _rows(clock: Callable[[], float]) -> Iterator[list[str]]:
    yield from _rows_of(open_battle(town(100), 100), _SCRIPTS, clock)
    scripts = {"30 lights and five moving torches": carrying_torches}
    yield from _rows_of(open_battle(by_night(town(100), 30), 100), scripts, clock)


def _rows_of(
    screen: BattleScreen,
    scripts: Mapping[str, Callable[[BattleScreen], Script]],
    clock: Callable[[], float],
) -> Iterator[list[str]]:
    screen.app.paint_queue = PaintQueue(clock)
    stopwatch = Stopwatch(screen.app, clock)
    print(f"The first frame of both windows: {duration(stopwatch.until_sharp()[0].seconds)}\n")
    for name, script in scripts.items():
        frames = [stopwatch.frame(events) for events in script(screen)]
        settling = [] if screen.playback.animating else stopwatch.until_sharp()
        median, worst, most = np.percentile([f.seconds for f in frames + settling], (50, 99, 100))
        yield [
            name,
            str(len(frames + settling)),
            *map(duration, (median, worst, TARGET)),
            verdict(worst <= TARGET),
            duration(most),
            duration(np.percentile([frame.presenting for frame in frames], 99)),
            f"{np.percentile([frame.table_lag for frame in frames], 99):.0f}",
            str(len(settling) or ""),
        ]
    screen.app.quit()
    screen.app.destroy()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true")
    timer = time.thread_time if parser.parse_args().cpu else time.perf_counter
    warm_up()
    with tempfile.TemporaryDirectory() as os.environ["BATTLEMAT_HOME"]:
        headings = ("While", "Frames", "Median", "99th percentile", "Target", "Met", "Longest")
        more = ("Presenting (99th)", "Table's lag in frames (99th)", "Frames to come to rest")
        print_table((*headings, *more), list(_rows(timer)))
