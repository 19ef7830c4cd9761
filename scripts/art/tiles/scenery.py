"""Big unmarked pictures: tree crowns, inlays and pools of light."""

from functools import partial

import numpy as np

from scripts.art.paint.canvas import Canvas
from scripts.art.paint.noise import ramp
from scripts.art.paint.shapes import box, disc, leaf, polar, rosette
from scripts.art.paint.surfaces import FIRELIGHT, INK, LIMESTONE, STONE, Colour
from scripts.art.tiles.floors import crack
from scripts.art.tiles.nature import crown
from scripts.art.tileset import Piece, Sheet


def _glow(colour: Colour, half: bool, canvas: Canvas) -> None:
    """Half a glow is for a light on a wall, which must not shine through it."""
    strength = np.clip(1 - np.hypot(canvas.x, canvas.y) / 240, 0, 1) ** 1.9 * 0.5
    if half:
        dx, dy = polar(1, canvas.turn + 90)
        strength *= ramp(canvas.x * dx + canvas.y * dy, -8, 0)
    canvas.wash(colour, strength)


def _mosaic(canvas: Canvas) -> None:
    canvas.solid(disc(0, 0, 186), STONE, 0, tone=0.5, ink=0.5)
    bands = ((172, 24, (150, 144, 128)), (148, 20, (84, 104, 116)), (128, 16, (142, 136, 120)))
    for radius, width, colour in bands:
        count = round(radius * 5 / width)
        for n in range(count):
            angle = n * 360 / count
            tile = box(*polar(radius, angle), width, width * 1.14, angle)
            canvas.solid(tile, STONE.dyed(colour), 0, 2, tone=canvas.between(0.85, 1.1), ink=0.25)
    canvas.solid(disc(0, 0, 117), STONE.dyed((94, 102, 108)), 0, 2, ink=0.4)
    for first, length, colour in ((22.5, 88, (138, 92, 72)), (0, 114, (170, 148, 98))):
        for n in range(8):
            ray = leaf(0, 0, length, first + n * 45, 28)
            canvas.solid(ray, STONE.dyed(colour), 0, 14, ink=0.4, facets=0.25)
    canvas.solid(rosette(0, 0, 28, 12, 4), LIMESTONE, 0, 3, tone=0.9, ink=0.5)
    canvas.flat(disc(0, 0, 15).outline(2), INK, 0.4)
    for _ in range(9):
        crack(canvas, *canvas.spot(120), 8)


SCENERY = Sheet(
    "scenery",
    480,
    5,
    ("loose",),
    (
        Piece("crown", partial(crown, 146), variants=3),
        Piece("great-crown", partial(crown, 196), variants=2),
        Piece("firelight", partial(_glow, FIRELIGHT, False)),
        *Piece("firelight", partial(_glow, FIRELIGHT, True)).facing("nesw"),
        Piece("cold-light", partial(_glow, (96, 214, 220), False)),
        Piece("mosaic", _mosaic),
        Piece("golden-crown", partial(crown, 146, turning=True)),
    ),
)
