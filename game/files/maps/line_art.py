"""Tells a map that is only dark ink on a clear ground, which the dark mat would hide."""

import numpy as np
from PIL import Image

from game.files.images import PictureError, as_rgba, opened

_SAMPLES = 499
"""Along each side. A prime, so that they do not all fall between the lines of a grid."""
_INK = 80
"""The lightest grey that counts."""


def is_line_art(content: bytes) -> bool:
    """Whether it is mostly clear, and the rest nearly all dark."""
    try:
        with opened(content) as picture:
            if not picture.has_transparency_data:
                return False
            small = as_rgba(picture.resize((_SAMPLES, _SAMPLES), Image.Resampling.NEAREST))
    except PictureError:
        return False
    grey, alpha = np.asarray(small.convert("LA"), float).reshape(-1, 2).T
    return bool(alpha.mean() < 128 and alpha[grey <= _INK].sum() > 0.8 * alpha.sum())
