"""Battlemat."""

import os

# Both must be set before pygame is first imported, and its banner would break `--json`.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
