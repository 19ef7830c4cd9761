"""Keeps a window that is clicked at random from harming the machine, and makes it repeatable."""

import errno
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from game.ai.trials.tally import Tally
from game.files.folders import bundled
from game.files.maps.game_map import GameMap
from game.files.maps.open_map import _read
from game.ui.kit.file_browser import FileBrowser
from game.ui.screens.trials.screen import Run

_HOMES = ("HOME", "USERPROFILE", "APPDATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR")
_CHANGES = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.chmod": 1, "os.rename": 2}
"""Audit events, with how many of their arguments are paths."""
_TRIAL_BATTLES, _TRIAL_ROUNDS, _SMALL_MAP = 2, 4, 100
_writable: list[Path] = []
_read_once = cache(_read)


@contextmanager
def enclosed(home: Path, rng: Random) -> Iterator[None]:
    """The rest of the disk is read-only, no process is started, and new seeds come from `rng`."""
    home = home.resolve()
    enter = FileBrowser._enter
    environment = dict.fromkeys(_HOMES, str(home)) | {"BATTLEMAT_HOME": str(home / "battlemat")}

    def enter_within(browser: FileBrowser, folder: Path) -> None:
        enter(browser, folder if folder.resolve().is_relative_to(home) else home)

    _watch_the_disk()
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, environment))
        stack.enter_context(patch("secrets.randbits", rng.getrandbits))
        stack.enter_context(patch.object(FileBrowser, "_enter", enter_within))
        stack.enter_context(patch.object(Run, "__init__", _awaited(Run.__init__)))
        stack.enter_context(patch("game.ui.screens.trials.screen.in_processes", _a_few_here))
        stack.enter_context(patch("game.files.maps.open_map._read", _read_bundled_once))
        _writable.append(home)
        stack.callback(_writable.clear)
        yield


@cache
def _watch_the_disk() -> None:
    """Once only, since an audit hook cannot be removed."""
    sys.addaudithook(_refuse_writes_elsewhere)


def _refuse_writes_elsewhere(event: str, details: tuple[Any, ...]) -> None:
    if not _writable:
        return
    is_write = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    for name in details[: 1 if is_write else _CHANGES.get(event, 0)]:
        if not isinstance(name, int):
            path = Path(os.fsdecode(name)).resolve()
            if not (path.is_relative_to(_writable[0]) or "__pycache__" in path.parts):
                raise PermissionError(errno.EACCES, "Outside the scratch folder", str(path))


def _read_bundled_once(path: Path, content: bytes, picture: Path | None) -> GameMap:
    read = _read_once if path.is_relative_to(bundled("maps")) else _read
    return read(path, content, picture)


def _awaited(begin: Callable[[Run, Tally, int], None]) -> Callable[[Run, Tally, int], None]:
    def begin_and_wait(run: Run, tally: Tally, goal: int) -> None:
        """On a large map the battles are called off at once."""
        is_small = len(tally.series.layouts[0].setup.terrain.ground) <= _SMALL_MAP
        with patch("game.ai.players.ROUND_LIMIT", _TRIAL_ROUNDS * is_small):
            begin(run, tally, goal)
            run._thread.join()

    return begin_and_wait


def _a_few_here(
    work: Callable[[int], object], numbers: range, jobs: int, stop: threading.Event
) -> Iterator[object]:
    yield from map(work, numbers[:_TRIAL_BATTLES])
