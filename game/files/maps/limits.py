"""How much a map may hold. A few bytes of a file can stand for a great deal of work."""

from pathlib import Path

from game.files.errors import FileError

LARGEST_MAP_FILE = 300_000_000
DEEPEST = 100
MOST_IN_XML = {b",": 20_000_000, b"<": 3_000_000, b"=": 5_000_000}
"""Numbers, tags and attributes, by the signs that they can be counted by."""

MOST = {
    "tiles": 64_000_000,
    "different tiles": 300_000,
    # The editor writes an object for each hex that is painted.
    "objects": 300_000,
    "corners": 2_000_000,
    "walls, doors and windows": 20_000,
    "cells in named areas": 1_500_000,
    "cells under shapes": 100_000_000,
}


def refuse_over(path: Path, count: float, things: str) -> None:
    if count > MOST[things]:
        raise FileError(path, f"it has more than {MOST[things]:,} {things}, which is the most")
