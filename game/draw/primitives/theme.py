"""The palette, the type scale and the spacing unit. Sizes are in units: pixels at UI scale 1."""

from fractions import Fraction
from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int] | tuple[int, int, int, int]

BACKDROP: Colour = (16, 18, 23)
WELL: Colour = (19, 21, 27)
"""Sunk into a panel: text fields, lists, tracks."""
PANEL: Colour = (29, 32, 40)
RAISED: Colour = (44, 48, 60)
HOVER: Colour = (58, 64, 79)
BORDER: Colour = (62, 68, 83)

TEXT: Colour = (236, 233, 226)
MUTED: Colour = (162, 167, 180)
FAINT: Colour = (109, 115, 130)
INK: Colour = (22, 19, 16)
"""Text on a bright ground, and outlines on the map."""
WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)

ACCENT: Colour = (240, 180, 84)
GOOD: Colour = (104, 211, 170)
WARNING: Colour = (245, 208, 92)
BAD: Colour = (244, 110, 98)

# Spread in lightness as well as hue, so that they stay apart under colour blindness.
SIDE_COLOURS: tuple[Colour, ...] = (
    (58, 142, 232),
    (222, 84, 44),
    (240, 216, 72),
    (22, 140, 116),
    (226, 228, 234),
    (112, 62, 170),
)

SMALL = 12
BODY = 14
LARGE = 17
TITLE = 22
HUGE = 40

SPACE = 8
RADIUS = 8
CONTROL = 34
"""The height of a button, a field or a row."""


def side_colour(side: int) -> Colour:
    return SIDE_COLOURS[side % len(SIDE_COLOURS)]


def trend(change: Fraction | int) -> Colour:
    """The colour of a gain, a loss or no change."""
    return GOOD if change > 0 else BAD if change < 0 else MUTED


def opacity(colour: Colour) -> int:
    return (*colour, 255)[3]


def faded(colour: Colour, alpha: float) -> Colour:
    """The colour, this opaque (0 to 1)."""
    return colour[0], colour[1], colour[2], round(255 * min(1.0, max(0.0, alpha)))


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """The opaque colour that is this share of the way from `a` to `b`."""
    red, green, blue = (round(a[i] + (b[i] - a[i]) * share) for i in range(3))
    return red, green, blue
