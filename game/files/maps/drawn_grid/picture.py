"""The grids that may be drawn on a picture file of any size."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.files.images import as_rgba, opened
from game.files.maps.drawn_grid.find import find_grids
from game.files.maps.drawn_grid.lines import Reading

_MOST_PIXELS, _LONGEST_SIDE = 5_000_000, 4000
"""A larger picture is shrunk before it is searched, which bounds the time that that takes."""
_STRIP = 64
"""Rows of the shrunk picture that are made at a time, so that a huge one is never copied whole."""


@lru_cache(maxsize=1)
def grids_drawn_on(content: bytes) -> tuple[Reading, ...]:
    """The likeliest first. Raises PictureError."""
    grey, by = _shrunk(content)
    return tuple(
        Reading(shape, (across * by, down * by), (x * by, y * by), confidence)
        for shape, (across, down), (x, y), confidence in find_grids(grey)
    )


def _shrunk(content: bytes) -> tuple[NDArray[np.uint8], int]:
    """In grey, and how many times smaller it is."""
    with opened(content) as picture:
        width, height = picture.size
        by = math.ceil(
            max(math.sqrt(width * height / _MOST_PIXELS), max(width, height) / _LONGEST_SIDE)
        )
        picture.draft("L", None)
        strips = []
        for top in range(0, height, _STRIP * by):
            strip = picture.crop((0, top, width, min(height, top + _STRIP * by)))
            if strip.mode not in ("L", "RGB"):
                # Lines on a clear ground may differ from it only in their alpha.
                strip = Image.alpha_composite(Image.new("RGBA", strip.size, "grey"), as_rgba(strip))
            strips.append(np.asarray(strip.convert("L").reduce(by)))
    return np.concatenate(strips), by
