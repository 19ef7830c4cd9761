"""Props for houses and yards. Each stands with its back to the top of the picture."""

from functools import partial

from game.files.maps.painting.pieces import CELL
from game.files.maps.painting.tiled_xml import (
    EASY_GOING,
    HALF_COVER,
    HEAVY_COVER,
    IMPASSABLE,
    LIGHT_COVER,
)
from scripts.art.paint.canvas import Canvas
from scripts.art.paint.shapes import box, disc, oval, polar, rod, rosette, spokes
from scripts.art.paint.surfaces import (
    BARK,
    CLAY,
    DRIFTWOOD,
    GOLD,
    INK,
    IRON,
    OAK,
    PINE,
    RED_CLOTH,
    SACKING,
    SHADOW,
    SLATE,
    STEEL,
    STONE,
    STRAW,
    WALNUT,
)
from scripts.art.tiles import oddments as odd
from scripts.art.tiles.walls import lay_stones
from scripts.art.tileset import Piece

_WATER = (52, 96, 112)


def _round_table(canvas: Canvas) -> None:
    for angle in (45, 135, 225, 315):
        odd.stool(canvas, *polar(canvas.between(57, 63), angle + canvas.between(-12, 12)))
    canvas.solid(disc(0, 0, 47), OAK, 10, 4, tone=1.05, ink=1)
    for y, length in ((-27, 74), (-9, 90), (9, 90), (27, 74)):
        canvas.flat(box(0, y, length, 1.2, corner=0), INK, 0.4)
    for place in spokes(canvas.random, 4):
        canvas.random.choice((odd.mug, odd.mug, odd.plate, odd.bottle))(canvas, *polar(29, place))
    odd.candle(canvas)


def _long_table(cells: int, laid: bool, canvas: Canvas) -> None:
    length = cells * CELL - 20
    places = [(n + 0.5) * length / (cells * 2) - length / 2 for n in range(cells * 2)]
    for side in (-1, 1):
        if not laid:
            odd.boards(canvas, canvas.between(-4, 4), side * 52, (length - 22, 19), OAK, 5)
            continue
        for x in places:
            canvas.solid(box(x, side * 46, 32, 32, corner=5), RED_CLOTH, 5, 7)
            canvas.solid(box(x, side * 62, 37, 7, corner=3), WALNUT, 4)
    odd.boards(canvas, 0, 0, (length, 74), OAK.dyed((170, 120, 70)), 9)
    if laid:
        canvas.solid(box(0, 0, length + 2, 24), RED_CLOTH.dyed((196, 184, 152)), 0.5, ink=0.4)
    for n, x in enumerate(places):
        for side in (-1, 1):
            if laid or canvas.random.random() < 0.55:
                odd.plate(canvas, x - 5, side * 22)
            if canvas.random.random() < 0.7:
                odd.mug(canvas, x + 18, side * canvas.between(15, 25))
        (odd.loaf, odd.candle, odd.bottle)[n % 3](canvas, x + 8, 0)


def _bar(canvas: Canvas) -> None:
    length = 5 * CELL - 12
    for x in range(-256, 257, 128):
        odd.stool(canvas, x + canvas.between(-20, 20), 50)
    canvas.solid(rod(-length / 2 + 8, 32, length - 16, 0, 2.5), GOLD, 3)
    canvas.solid(box(0, -14, length, 82, corner=8), WALNUT, 14, 5, ink=1)
    odd.boards(canvas, 0, -14, (length - 18, 62), OAK.dyed((150, 88, 50)), 0)
    for x in range(-280, 290, 43):
        thing = canvas.random.choice((odd.mug, odd.mug, odd.bottle, odd.plate))
        (odd.candle if x in (-194, 193) else thing)(canvas, x, canvas.between(-32, 2))


def barrel(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.solid(disc(x, y, radius), OAK, radius / 3, 8, tone=0.85, ink=1)
    for angle in spokes(canvas.random, 16, 0.1):
        canvas.flat(rod(x, y, radius - 1, angle, 0.5), INK, 0.5)
    canvas.solid(disc(x, y, radius * 0.86).outline(3), IRON, 0, ink=0.4)
    angle = canvas.between(0, 180)
    lid = radius * 0.68
    canvas.solid(oval(x, y, lid, lid, angle), PINE, 0, 3, tone=0.85, facets=-1)
    for across, length in ((-0.5, 1.7), (0, 2), (0.5, 1.7)):
        seam = box(*polar(across * lid, angle + 90, x, y), length * lid, 1, angle, 0)
        canvas.flat(seam, INK, 0.4)
    canvas.solid(disc(*polar(lid / 2, angle + 30, x, y), 2.5), WALNUT, 0)


def _barrels(canvas: Canvas) -> None:
    for angle in spokes(canvas.random, 3, 0.03):
        barrel(canvas, *polar(33, angle), canvas.between(26, 29))


def _kegs(canvas: Canvas) -> None:
    for y in (-26, 22):
        canvas.solid(box(0, y, 124, 11), WALNUT, 4)
    for x in (-29, 29):
        canvas.solid(rod(x, 36, 19, 90, 3), GOLD, 4)
        canvas.solid(box(x, -2, 88, 54, 90, 17), OAK, 10, 24, ink=1)
        for stave in (-17, -6, 6, 17):
            canvas.flat(box(x + stave, -2, 1, 80, corner=0), INK, 0.35)
        for y, width in ((-34, 48), (-17, 55), (13, 55), (30, 48)):
            canvas.solid(box(x, y, width, 4), IRON, 0, ink=0.3)


def crate(canvas: Canvas, x: float, y: float, size: float, angle: float) -> None:
    tone = canvas.between(0.85, 1.05)
    canvas.solid(box(x, y, size, size, angle), PINE, size / 6, tone=tone * 0.8, ink=1)
    for across in (-0.2, 0, 0.2):
        canvas.flat(box(*polar(across * size, angle + 90, x, y), size, 1.2, angle, 0), INK, 0.5)
    canvas.solid(box(x, y, size * 1.15, 9, angle + 45), PINE, 1.5, tone=tone, ink=0.5)
    for side in range(0, 360, 90):
        batten = box(*polar(size / 2 - 4.5, angle + side, x, y), size, 9, angle + side + 90, 1)
        canvas.solid(batten, PINE, 1, 1.5, tone=tone, ink=0.5)


def _crates(canvas: Canvas) -> None:
    for x, y, size in ((-28, 26, 56), (30, 24, 52), (-22, -30, 50), (14, -10, 60)):
        crate(canvas, x, y, size, canvas.between(-14, 14))


def sack(canvas: Canvas, x: float, y: float, angle: float) -> None:
    tone = canvas.between(0.85, 1.12)
    canvas.solid(rosette(*polar(31, angle, x, y), 9, 5, 3), SACKING, 3, 5, tone=tone)
    canvas.solid(box(x, y, 54, 40, angle, 16).rough(0.9, 16), SACKING, 6, 18, tone=tone)
    for fold in (-24, 0, 24):
        canvas.flat(rod(*polar(26, angle, x, y), 15, angle + 180 + fold, 0.9, 0.2), INK, 0.45)


def _sacks(canvas: Canvas) -> None:
    for angle in spokes(canvas.random, 4, 0.1):
        sack(canvas, *polar(29, angle), angle + 70)


def _shelves(canvas: Canvas) -> None:
    odd.boards(canvas, 0, -8, (122, 78), WALNUT, 12)
    for x in range(-46, 50, 18):
        odd.bottle(canvas, x, canvas.between(-32, -25))
    for x in (-40, 0, 40):
        canvas.random.choice((odd.pot, odd.pot, odd.loaf, odd.mug))(canvas, x, 6)


def _hearth(canvas: Canvas) -> None:
    canvas.shadow(box(0, 0, 244, 116), 3)
    lay_stones(canvas, box(0, 2, 246, 118), SLATE, 3, 48)
    canvas.flat(box(0, -14, 160, 70, corner=20), (24, 18, 18), 0.85, 12)
    for x in (-24, 24):
        odd.log_fire(canvas, x, 2, 33)
    for run in (box(-102, -6, 104, 42, 90), box(102, -6, 104, 42, 90), box(0, -42, 246, 34)):
        canvas.shadow(run, 9)
        lay_stones(canvas, run, STONE, 2, 36)


def _stove(canvas: Canvas) -> None:
    canvas.shadow(box(0, -2, 120, 106), 10)
    lay_stones(canvas, box(0, -2, 122, 108), STONE.dyed((146, 92, 70)), 6, 30)
    canvas.solid(box(0, 2, 88, 78, corner=12), SLATE, 0, 5, tone=0.35, facets=-1)
    odd.flames(canvas, 0, 4, 42)
    canvas.solid(disc(0, 2, 27), IRON, 3, 6)
    canvas.solid(disc(0, 2, 20), CLAY.dyed((150, 104, 48)), 0, 3, facets=-1)
    for _ in range(9):
        canvas.flat(disc(*canvas.spot(14), 2.4), (214, 156, 76))
    canvas.solid(rod(6, 6, 36, 40, 2), PINE, 2)


def _worktop(canvas: Canvas) -> None:
    odd.boards(canvas, 0, 0, (236, 88), PINE, 10)
    canvas.solid(box(-56, 4, 64, 44, -6, 6), OAK, 2)
    canvas.solid(rod(-50, 2, 28, 10, 2.5), CLAY.dyed((216, 204, 176)), 1)
    canvas.solid(oval(-62, 0, 19, 13, 10), CLAY.dyed((158, 72, 54)), 2, 12)
    canvas.solid(box(4, 16, 30, 9, 70), STEEL, 1)
    canvas.solid(rod(-2, 0, 15, 250, 2.5), WALNUT, 1)
    odd.pot(canvas, 90, -18)
    odd.loaf(canvas, 40, -20)
    for x, y in ((50, 20), (68, 14), (84, 24)):
        canvas.solid(rosette(x, y, 9, 6, 1.5), CLAY.dyed((124, 156, 78)), 2, 8)


def _stairs(canvas: Canvas) -> None:
    for step in range(10):
        tread = box(-112 + step * 25, 0, 104, 28, 90)
        canvas.shadow(box(-120 + step * 25, 0, 100, 20, 90), 0.5)
        canvas.solid(tread, OAK, 0, tone=0.68 + step * 0.05)
    for y in (-52, 52):
        canvas.solid(box(0, y, 250, 9), WALNUT, 7)
        for x in (-120, 0, 120):
            canvas.solid(disc(x, y, 8), WALNUT, 3, 7, tone=1.2)


def _well(canvas: Canvas) -> None:
    canvas.solid(disc(0, 0, 56), SLATE, 10, tone=0.5)
    canvas.flat(disc(0, 0, 38), SHADOW)
    canvas.flat(disc(5, 6, 24), _WATER, 0.8, 8)
    for angle in spokes(canvas.random, 12, 0.04):
        block = box(*polar(46, angle), 24, 21, angle + 90, 4).rough(0.5)
        canvas.solid(block, STONE, 1, 4, tone=canvas.between(0.9, 1.15))
    canvas.solid(rod(-58, 0, 116, 0, 5), OAK, 10, 5)
    for x in range(-12, 13, 5):
        canvas.solid(rod(x, -6, 12, 85, 2.2), STRAW, 0, ink=0.5)
    for x in (-52, 52):
        canvas.solid(box(x, 0, 14, 20), WALNUT, 3)


def _trough(canvas: Canvas) -> None:
    canvas.solid(box(0, 0, 118, 62, corner=4), DRIFTWOOD, 8, 3, ink=1)
    canvas.solid(box(0, 0, 100, 44), STEEL.dyed(_WATER), 0, 5, facets=-0.8)
    for radius in (7, 15):
        canvas.flat(disc(14, 0, radius).outline(1), (170, 204, 210), 0.4)


def _hay(canvas: Canvas) -> None:
    for _ in range(70):
        canvas.flat(rod(*canvas.spot(54), 14, canvas.between(0, 360), 0.7), STRAW.colour, 0.8)
    for y in (-26, 26):
        x = canvas.between(-8, 8)
        canvas.solid(box(x, y, 96, 48, canvas.between(-4, 4), 9).rough(0.8, 4), STRAW, 8, 8)
        for band in (-24, 24):
            canvas.flat(box(x + band, y, 2.4, 47, corner=0), WALNUT.colour, 0.85)


def _woodpile(canvas: Canvas) -> None:
    for rows, lift in ((range(-44, 45, 22), 6), (range(-33, 34, 22), 5), ((-11, 11), 5)):
        for y in rows:
            split = canvas.random.choice((BARK, BARK, PINE))
            log = box(canvas.between(-7, 7), y, 96, 20, canvas.between(-3, 3), 4)
            canvas.solid(log, split, lift, 9, tone=canvas.between(0.9, 1.2))


FURNITURE = (
    Piece("round-table", _round_table, HALF_COVER, 4),
    *Piece("long-table", partial(_long_table, 2, False), HALF_COVER, 2, (2, 1)).facing("ne"),
    Piece("dining-table", partial(_long_table, 4, True), HALF_COVER, size=(4, 1)),
    Piece("bar", _bar, HEAVY_COVER, size=(5, 1)),
    Piece("barrels", _barrels, HALF_COVER, 2),
    Piece("kegs", _kegs, HALF_COVER),
    Piece("crates", _crates, HEAVY_COVER, 2),
    Piece("sacks", _sacks, LIGHT_COVER, 2),
    *Piece("shelves", _shelves, HALF_COVER).facing("nesw"),
    *Piece("hearth", _hearth, IMPASSABLE, size=(2, 1), light=20).facing("ns"),
    Piece("stove", _stove, IMPASSABLE, light=10),
    Piece("worktop", _worktop, HALF_COVER, size=(2, 1)),
    Piece("stairs", _stairs, EASY_GOING, size=(2, 1)),
    Piece("well", _well, IMPASSABLE),
    *Piece("trough", _trough, LIGHT_COVER).facing("ne"),
    Piece("hay", _hay, HALF_COVER),
    Piece("woodpile", _woodpile, HALF_COVER),
)
