"""The palette. It keeps to middle values, so that tokens and overlays stand out on any map."""

from dataclasses import dataclass, replace
from typing import TypeAlias

Colour: TypeAlias = tuple[float, float, float]

INK: Colour = (26, 20, 20)
SHADOW: Colour = (12, 12, 22)
FIRELIGHT: Colour = (255, 168, 70)


@dataclass(frozen=True)
class Surface:
    colour: Colour
    mottle: float = 0.04
    grain: tuple[float, float] = (9, 9)
    """The size of a blotch along the shape and across it."""
    bump: float = 0
    gloss: float = 0

    def dyed(self, colour: Colour) -> "Surface":
        return replace(self, colour=colour)


def blend(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


OAK = Surface((158, 110, 62), 0.06, (70, 3.5), 0.1)
PINE = OAK.dyed((184, 146, 96))
WALNUT = OAK.dyed((98, 60, 38))
DRIFTWOOD = Surface((132, 112, 86), 0.09, (60, 3), 0.2)
BARK = Surface((98, 74, 52), 0.13, (30, 4), 0.9)
STONE = Surface((142, 138, 130), 0.045, (16, 16), 0.5)
LIMESTONE = STONE.dyed((178, 170, 150))
SLATE = STONE.dyed((88, 90, 98))
ROCK = Surface((134, 128, 118), 0.05, (20, 20), 0.9)
IRON = Surface((72, 74, 82), gloss=0.35)
STEEL = Surface((166, 172, 178), gloss=0.5)
GOLD = Surface((208, 162, 62), gloss=0.6)
CLAY = Surface((166, 98, 62), gloss=0.2)
CHINA = Surface((212, 204, 184), 0.015, gloss=0.2)
BONE = Surface((204, 194, 166))
SACKING = Surface((172, 148, 106), 0.04, (16, 7), 0.7)
RED_CLOTH = Surface((132, 44, 42), 0.04, (22, 7), 0.5)
STRAW = Surface((178, 150, 84), 0.1, (14, 2), 0.4)
LEAF = Surface((92, 132, 58), 0.05)
MOSS = Surface((92, 114, 54), 0.12, (4, 4), 0.4)
