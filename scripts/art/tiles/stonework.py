"""Props for crypts and ruins."""

import math
from functools import partial

from game.files.maps.painting.pieces import CELL
from game.files.maps.painting.tiled_xml import (
    DIFFICULT,
    EASY_GOING,
    HALF_COVER,
    HEAVY_COVER,
    IMPASSABLE,
    LIGHT_COVER,
    WALL,
)
from scripts.art.paint.canvas import Canvas
from scripts.art.paint.shapes import box, chunk, disc, leaf, oval, polar, rod, rosette, spokes
from scripts.art.paint.surfaces import (
    GOLD,
    INK,
    IRON,
    LIMESTONE,
    RED_CLOTH,
    SHADOW,
    SLATE,
    STEEL,
    STONE,
    WALNUT,
    Surface,
)
from scripts.art.tiles import oddments as odd
from scripts.art.tiles.floors import crack
from scripts.art.tiles.walls import lay_stones, weather
from scripts.art.tileset import Piece

_BRONZE = STEEL.dyed((96, 138, 122))


def _plinth(canvas: Canvas, stone: Surface) -> None:
    canvas.solid(box(0, 0, 116, 116, corner=4).rough(0.5), stone, 7, 6, tone=0.8, facets=0.8)


def _pillar(stone: Surface, mossy: bool, canvas: Canvas) -> None:
    _plinth(canvas, stone)
    canvas.shadow(rod(0, 0, 30, 50, 46), 12, 0.7)
    canvas.solid(disc(0, 0, 55), stone, 3, 9, tone=0.95)
    canvas.solid(rosette(0, 0, 47, 18, 4), stone, 6, 10, tone=1.05, ink=1)
    canvas.solid(disc(0, 0, 35), stone, 2, 3, tone=1.16, ink=0.5)
    crack(canvas, -8, -6, 4)
    if mossy:
        weather(canvas)


def _broken_column(canvas: Canvas) -> None:
    canvas.solid(disc(0, 0, 48).rough(1.2), LIMESTONE, 3, 6, tone=0.72)
    canvas.solid(rosette(0, 0, 37, 18, 4), LIMESTONE, 4, 4, tone=0.85)
    canvas.solid(chunk(canvas.random, -7, -6, 25).rough(1.5), LIMESTONE, 4, 18, ink=0.4, facets=0.6)
    for angle in spokes(canvas.random, 5, 1):
        odd.stone(canvas, *polar(52, angle), canvas.between(5, 11), LIMESTONE)
    weather(canvas)


def _fallen_column(canvas: Canvas) -> None:
    for x, length in ((-84, 70), (-4, 74), (76, 60)):
        y, angle = canvas.between(-8, 8), canvas.between(-9, 9)
        drum = box(x, y, length, 72, angle, 3).rough(0.6)
        canvas.solid(drum, LIMESTONE, 10, 3, tone=0.95, ink=1)
        for across in range(-30, 31, 10):
            flute = box(*polar(across, angle + 90, x, y), length - 3, 9.5, angle, 3)
            canvas.solid(flute, LIMESTONE, 0, 4, tone=1.02 - (across + 12) ** 2 / 4200, ink=0.2)
    canvas.solid(box(112, 0, 20, 90, 4).rough(0.6), LIMESTONE, 8, 4, ink=1)
    for x in range(-110, 120, 36):
        odd.stone(canvas, x, canvas.random.choice((-48, 48)), canvas.between(4, 9), LIMESTONE)
    weather(canvas)


def _rubble(stone: Surface, canvas: Canvas) -> None:
    canvas.flat(disc(0, 0, 52).rough(4, 20), (52, 46, 40), 0.5, 14)
    for _ in range(44):
        odd.stone(canvas, *canvas.spot(62), canvas.between(2.5, 7), stone)
    for angle in spokes(canvas.random, 7):
        place = polar(canvas.between(12, 46), angle)
        fallen = box(*place, canvas.between(20, 32), 18, canvas.between(0, 180), 3).rough(0.9, 8)
        canvas.solid(fallen, stone, 4, 3, tone=canvas.between(0.8, 1.05))


def _low_wall(canvas: Canvas) -> None:
    for x in range(-56, 57, 9):
        odd.stone(canvas, x, canvas.between(-44, 44), canvas.between(4, 9), LIMESTONE)
    for y in (-13, 13):
        for x in (-42, 0, 42):
            place = x + y / 3, y + canvas.between(-2, 2)
            course = box(*place, 39, 24, canvas.between(-6, 6), 4).rough(0.8)
            canvas.solid(course, LIMESTONE, 6, 3, tone=canvas.between(0.72, 0.9))
    for x in (-24, 26):
        top = box(x, canvas.between(-6, 6), 36, 24, canvas.between(-25, 25), 4).rough(0.8)
        canvas.solid(top, LIMESTONE, 5, 3)
    weather(canvas)


def _slanting_wall(across: int, down: int, canvas: Canvas) -> None:
    """From one corner of the piece to the opposite one."""
    run = box(0, 0, math.hypot(across, down) * CELL, 42, math.degrees(math.atan2(down, across)))
    canvas.shadow(box(0, 0, run.half_length * 2 - 20, 62, run.angle, 20), 14, 0.55)
    canvas.flat(run.outline(2), INK)
    lay_stones(canvas, run, LIMESTONE, 2, 32)
    weather(canvas)


def _effigy(canvas: Canvas, stone: Surface) -> None:
    for side in (-1, 1):
        canvas.solid(rod(4, side * 10, 66, 0, 10, 6), stone, 2, 8, ink=0.5)
        canvas.solid(oval(78, side * 10, 9, 7), stone, 3, 6, ink=0.5)
    canvas.solid(box(-22, 0, 66, 42, corner=14), stone, 3, 14, ink=0.5)
    canvas.solid(box(-74, 0, 30, 50, corner=7), stone, 1, 6, tone=0.85, ink=0.4)
    canvas.solid(oval(-70, 0, 15, 13), stone, 3, 12, ink=0.6)
    canvas.solid(rod(-28, 0, 92, 0, 4, 1.5), stone, 2, tone=1.15, ink=0.5)
    canvas.solid(box(-10, 0, 5, 26), stone, 2, tone=1.15, ink=0.5)
    for side in (-1, 1):
        canvas.solid(rod(-48, side * 21, 24, side * 6, 7, 6), stone, 2, 6, ink=0.5)
        canvas.solid(rod(-24, side * 23, 19, -side * 92, 5.5, 4.5), stone, 2, 5, ink=0.5)


def _sarcophagus(robbed: bool, canvas: Canvas) -> None:
    canvas.solid(box(0, 0, 236, 104, corner=5), STONE, 12, 7, tone=0.85, ink=1, facets=0.8)
    if not robbed:
        canvas.solid(box(0, 0, 212, 82), LIMESTONE, 3, 5, tone=0.85, facets=0.8)
        _effigy(canvas, LIMESTONE)
        return
    canvas.solid(box(0, 0, 200, 70), SLATE, 0, 9, tone=0.45, facets=-1.2)
    odd.skull(canvas, -74, -2)
    for x in range(-56, 10, 9):
        odd.bone(canvas, x, canvas.between(-18, -4), 22, canvas.between(50, 120))
    canvas.solid(box(58, 6, 118, 82, 12).rough(1, 14), LIMESTONE, 7, 5, tone=0.88, facets=0.8)
    canvas.flat(box(58, 6, 92, 56, 12).outline(2), INK, 0.3)
    crack(canvas, 50, 0, 5)


def _altar(tended: bool, canvas: Canvas) -> None:
    canvas.solid(box(0, 0, 236, 108), SLATE, 5, 5, facets=0.8)
    canvas.solid(box(0, 0, 210, 84), LIMESTONE, 9, 5, ink=1, facets=0.8)
    if not tended:
        canvas.flat(box(0, 0, 180, 56).outline(2), INK, 0.3)
        canvas.solid(rosette(0, 0, 24, 12, 3), LIMESTONE, 0, 12, tone=0.8, facets=-0.6)
        for x in (-60, 50):
            crack(canvas, x, 0, 4)
        weather(canvas)
        return
    canvas.solid(box(0, 0, 92, 76, 90), RED_CLOTH, 1, 3)
    canvas.flat(box(0, 0, 64, 80).outline(2), GOLD.colour, 0.8)
    canvas.solid(disc(0, 0, 20), GOLD, 4, 4)
    canvas.solid(disc(0, 0, 14), STEEL.dyed((92, 22, 24)), 0, 5, facets=-0.6)
    for x, y in ((-82, -18), (-64, 14), (82, 18), (66, -14)):
        odd.candle(canvas, x, y)


def _statue(canvas: Canvas) -> None:
    """A winged guardian in old bronze, facing down the picture."""
    _plinth(canvas, STONE)
    canvas.solid(disc(0, 0, 50), STONE, 3, 4)
    canvas.solid(rosette(0, 2, 29, 11, 5), _BRONZE, 12, 22, tone=0.85)
    for side in (-1, 1):
        for angle, length in ((58, 38), (40, 48), (22, 56), (4, 58)):
            feather = leaf(side * 6, -6, length, -90 + side * (90 - angle), 15, side * 3)
            canvas.solid(feather, _BRONZE, 5, 7, facets=0.6)
        canvas.solid(rod(side * 20, 2, 27, 90 + side * 40, 7, 5), _BRONZE, 4, 6)
    canvas.solid(rod(0, 22, 32, 90, 4, 1), STEEL, 6)
    canvas.solid(box(0, 29, 22, 4), GOLD, 2)
    canvas.solid(oval(0, 0, 26, 12), _BRONZE, 4, 11)
    canvas.solid(disc(0, 3, 12), _BRONZE, 5, 12, tone=1.15)


def _brazier(canvas: Canvas) -> None:
    for angle in (45, 135, 225, 315):
        canvas.solid(rod(0, 0, 52, angle, 7, 4), IRON, 4, 4)
    canvas.solid(rosette(0, 0, 42, 12, 4), GOLD, 10, 6, tone=0.7, ink=1)
    canvas.flat(disc(0, 0, 32), (40, 24, 22))
    for _ in range(26):
        odd.stone(canvas, *canvas.spot(26), 5, STONE.dyed((150, 56, 26)))
    odd.flames(canvas, 0, 0, 27)


def _urns(canvas: Canvas) -> None:
    for angle, radius in zip(spokes(canvas.random, 4, 0.1), (15, 26, 18, 23), strict=True):
        odd.pot(canvas, *polar(55 - radius, angle), radius)


def _chest(canvas: Canvas) -> None:
    for x in (-28, 26):
        odd.coins(canvas, x, 30)
    canvas.solid(box(0, -8, 92, 60, corner=5), WALNUT, 9, 20, tone=1.25, ink=1)
    for y in (-23, -8, 7):
        canvas.flat(box(0, y, 88, 1, corner=0), INK, 0.45)
    for x in (-34, 34):
        canvas.solid(box(x, -8, 9, 62), GOLD, 1, tone=0.8)
    canvas.solid(box(0, 20, 14, 13), GOLD, 2)


def steps(canvas: Canvas) -> None:
    """They go down towards the top of the picture."""
    for step in range(8):
        tread = box(0, -112 + step * 32, 236, 34).rough(0.5)
        canvas.solid(tread, STONE, 0, 3, tone=0.25 + step * 0.1)
    for x in (-118, 118):
        lay_stones(canvas, box(x, 0, 256, 22, 90), STONE, 1, 44)


def _pit(canvas: Canvas) -> None:
    for depth, (size, tone) in enumerate(((256, 0.9), (222, 0.5), (198, 0.32), (178, 0.2))):
        width = 18 if depth == 0 else 13
        for side in range(0, 360, 90):
            run = box(*polar((size - width) / 2, side), size, width + 3, side + 90)
            lay_stones(canvas, run, STONE.dyed((150 * tone, 146 * tone, 142 * tone)), 1, 36)
    canvas.flat(box(0, 0, 158, 158), (14, 13, 18))
    odd.skull(canvas, 18, 12)
    for x in range(-60, 61, 30):
        for y in range(-60, 61, 30):
            spike = chunk(canvas.random, x + canvas.between(-5, 5), y + canvas.between(-5, 5), 7, 4)
            canvas.solid(spike, IRON, 0, 8, tone=1.1, facets=1.4)
    canvas.flat(box(-10, -10, 180, 180), SHADOW, 0.35, 22)


STONEWORK = (
    Piece("pillar", partial(_pillar, STONE, False), WALL, 2),
    Piece("column", partial(_pillar, LIMESTONE, True), WALL, 2),
    Piece("broken-column", _broken_column, HALF_COVER, 2),
    *Piece("fallen-column", _fallen_column, HALF_COVER, size=(2, 1)).facing("ne"),
    Piece("rubble", partial(_rubble, STONE.dyed((160, 154, 142))), DIFFICULT, 2),
    Piece("pale-rubble", partial(_rubble, LIMESTONE), DIFFICULT, 3),
    *Piece("low-wall", _low_wall, HEAVY_COVER, 2).facing("ne"),
    *Piece("sarcophagus", partial(_sarcophagus, False), HALF_COVER, size=(2, 1)).facing("ne"),
    *Piece("robbed-tomb", partial(_sarcophagus, True), HALF_COVER, size=(2, 1)).facing("ne"),
    *Piece("altar", partial(_altar, True), HALF_COVER, size=(2, 1)).facing("ne"),
    *Piece("old-altar", partial(_altar, False), HALF_COVER, size=(2, 1)).facing("ne"),
    *Piece("statue", _statue, WALL).facing("nesw"),
    Piece("brazier", _brazier, IMPASSABLE, light=20),
    Piece("urns", _urns, LIGHT_COVER, 2),
    Piece("chest", _chest, LIGHT_COVER),
    *Piece("steps", steps, EASY_GOING, size=(2, 2)).facing("nw"),
    Piece("spiked-pit", _pit, IMPASSABLE, size=(2, 2)),
    *(
        Piece(f"slant {x},{y}", partial(_slanting_wall, x, y), size=(x, abs(y)))
        for x, y in ((2, 1), (2, -1), (1, 2), (1, -2))
    ),
)
