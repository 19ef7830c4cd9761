"""Battlemat's public API. Everything inside the package's modules is internal."""

import os
from collections.abc import Mapping
from typing import Any

from game.battle.model.levels import DEFAULT_LEVEL
from game.files.errors import FileError

__all__ = ["FileError", "__version__", "ask", "simulate"]
__version__ = "0.1.0"

# These must be set before pygame is first imported, and its banner would break `--json`.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
# Or Windows shows no candidates for Chinese and Japanese.
os.environ.setdefault("SDL_IME_SHOW_UI", "1")
# On macOS a table with a Space of its own can blank the laptop.
os.environ.setdefault("SDL_VIDEO_MAC_FULLSCREEN_SPACES", "0")


def ask(file: str | os.PathLike[str], question: str) -> dict[str, Any]:
    """What `battlemat ask --json` prints. Raises FileError, or ValueError for a bad question."""
    from game.cli import referee
    from game.files.opening import open_file, state_of

    return referee.answer(state_of(open_file(os.fspath(file))), referee.words_of(question))


def simulate(
    file: str | os.PathLike[str],
    battles: int = 100,
    seed: int = 0,
    *,
    level: str = DEFAULT_LEVEL,
    ai: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """What `battlemat simulate --json` prints. `level` plays the sides that `ai` gives none.

    Raises FileError, or ValueError for no battles or an unknown side or level.
    """
    from game.cli.simulate import simulated

    return simulated(os.fspath(file), battles, seed, level, ai or {})
