"""Big unmarked pictures: tree crowns, rugs, inlays and pools of light."""

from functools import partial

import numpy as np

from scripts.art.paint.canvas import Canvas
from scripts.art.paint.noise import ramp
from scripts.art.paint.shapes import box, disc, leaf, polar, rod, rosette
from scripts.art.paint.surfaces import BONE, FIRELIGHT, INK, LIMESTONE, RED_CLOTH, STONE, Colour
from scripts.art.tiles.floors import crack
from scripts.art.tiles.nature import crown
from scripts.art.tileset import Piece, Sheet

_THREAD = (184, 148, 88)


def _glow(colour: Colour, half: bool, canvas: Canvas) -> None:
    """Half a glow is for a light on a wall, which must not shine through it."""
    strength = np.clip(1 - np.hypot(canvas.x, canvas.y) / 240, 0, 1) ** 1.9 * 0.5
    if half:
        dx, dy = polar(1, canvas.turn + 90)
        strength *= ramp(canvas.x * dx + canvas.y * dy, -8, 0)
    canvas.wash(colour, strength)


def _rug(field: Colour, border: Colour, canvas: Canvas) -> None:
    for y in range(-102, 103, 6):
        for side in (-1, 1):
            tassel = rod(side * 170, y, 12, 90 - side * canvas.between(78, 102), 1.2)
            canvas.flat(tassel, BONE.colour, 0.75)
    canvas.solid(box(0, 0, 344, 216).rough(0.5, 30), RED_CLOTH.dyed(border), 1, 2)
    canvas.solid(box(0, 0, 288, 160), RED_CLOTH.dyed(field), 0, 1, ink=0.3)
    for length, width in ((332, 204), (288, 160)):
        canvas.flat(box(0, 0, length, width).outline(2.5), _THREAD, 0.8)
    studs = [(x, y) for x in range(-154, 155, 22) for y in (-91, 91)]
    for x, y in studs + [(x, y) for x in (-155, 155) for y in range(-66, 67, 22)]:
        canvas.flat(box(x, y, 9, 9, 45, 0), _THREAD, 0.7)
    for x, size in ((-96, 44), (96, 44), (0, 92)):
        canvas.flat(box(x, 0, size, size, 45), border, 0.9)
        canvas.flat(box(x, 0, size, size, 45).outline(2.5), _THREAD, 0.8)
        for angle in range(0, 360, 45):
            canvas.flat(leaf(x, 0, size * 0.42, angle, size / 8), _THREAD, 0.75)
    canvas.stain((70, 54, 44), ramp(canvas.noise(50) + canvas.noise(2.5) * 0.7, -1, 3) * 0.4)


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
        Piece("crown", partial(crown, 138), variants=3),
        Piece("great-crown", partial(crown, 192), variants=2),
        Piece("firelight", partial(_glow, FIRELIGHT, False)),
        *Piece("firelight", partial(_glow, FIRELIGHT, True)).facing("nesw"),
        Piece("cold-light", partial(_glow, (96, 214, 220), False)),
        Piece("red-rug", partial(_rug, (122, 46, 42), (52, 54, 72))),
        Piece("green-rug", partial(_rug, (56, 82, 72), (96, 46, 40))),
        Piece("mosaic", _mosaic),
    ),
)
