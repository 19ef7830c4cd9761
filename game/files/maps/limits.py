"""How much a map may hold. A few bytes of a file can stand for a great deal of work."""

from pathlib import Path

from game.files.errors import FileError

LARGEST_MAP_FILE = 300_000_000
DEEPEST = 100
MOST_MARKUP = 3_000_000
"""XML's tags and attributes."""

MOST = {
    "tiles": 64_000_000,
    "different tiles": 300_000,
    "objects": 50_000,
    "corners": 200_000,
    "walls, doors and windows": 20_000,
    "cells in named areas": 1_500_000,
    "cells under shapes": 100_000_000,
}


def refuse_over(path: Path, count: float, things: str) -> None:
    if count > MOST[things]:
        raise FileError(path, f"it has more than {MOST[things]:,} {things}, which is the most")
