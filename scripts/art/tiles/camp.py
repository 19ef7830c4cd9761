"""Props for travellers: carts, tents and fires."""

from game.files.maps.painting.pieces import RUT_ANGLES
from game.files.maps.painting.tiled_xml import HALF_COVER, HEAVY_COVER, IMPASSABLE, LIGHT_COVER
from scripts.art.paint.canvas import Canvas
from scripts.art.paint.noise import ramp
from scripts.art.paint.shapes import box, disc, polar, rod, spokes
from scripts.art.paint.surfaces import (
    BARK,
    DRIFTWOOD,
    INK,
    IRON,
    OAK,
    PINE,
    RED_CLOTH,
    SACKING,
    SHADOW,
    STRAW,
    WALNUT,
)
from scripts.art.tiles import oddments as odd
from scripts.art.tiles.furniture import barrel, crate, sack
from scripts.art.tileset import Piece


def wheel(canvas: Canvas, x: float = 0, y: float = 0, radius: float = 36, lift: float = 2) -> None:
    for angle in spokes(canvas.random, 10, 0):
        canvas.solid(rod(x, y, radius - 3, angle, 2.4), PINE, lift, ink=0.6)
    canvas.solid(disc(x, y, radius - 3).outline(8), OAK, lift)
    canvas.solid(disc(x, y, radius + 1).outline(2.5), IRON, 0)
    canvas.solid(disc(x, y, radius / 4), OAK, 2, 4)
    canvas.solid(disc(x, y, radius / 10), IRON, 0)


def _overturned_cart(canvas: Canvas) -> None:
    """Upside down, with its axles in the air and its load crushed beneath."""
    sack(canvas, -120, 86, 150)
    sack(canvas, -56, 92, 40)
    barrel(canvas, 24, 92, 27)
    crate(canvas, 120, 84, 52, 24)
    sack(canvas, 150, -92, -20)
    for y, angle in ((-40, -6), (40, 14)):
        canvas.solid(rod(110, y, 84, angle, 6, 4), OAK, 7, 4)
    odd.boards(canvas, -26, -6, (296, 164), DRIFTWOOD, 18)
    for y in (-52, 40):
        canvas.solid(box(-26, y, 308, 15), WALNUT, 5, tone=1.2)
    for x in (-166, -26, 114):
        canvas.solid(box(x, -6, 176, 12, 90), OAK, 4, tone=0.85)
    for x in (-112, 58):
        canvas.solid(box(x, -6, 204, 13, 90), IRON, 9, 5)
    canvas.solid(box(58, 88, 104, 13, 3, 6), OAK, 16, 5, tone=0.8, ink=1)
    canvas.solid(box(58, 88, 104, 6, 3, 3), IRON, 0)
    wheel(canvas, -112, -76, 50, 10)
    wheel(canvas, 58, -78, 48, 10)


def _wagon(canvas: Canvas) -> None:
    for y in (-54, 54):
        canvas.solid(box(-30, y, 88, 12, corner=5), IRON, 6, 5)
        canvas.solid(rod(50, y * 0.55, 78, -y / 12, 4), OAK, 6)
    odd.boards(canvas, -30, 0, (180, 92), DRIFTWOOD, 12)
    canvas.solid(box(-30, 0, 178, 90).outline(8), OAK, 4)
    crate(canvas, -84, -6, 50, 5)
    barrel(canvas, -28, 12, 24)
    sack(canvas, 20, -4, 100)


def _tent(canvas: Canvas) -> None:
    cloth = SACKING.dyed((164, 146, 112))
    for x in (-92, 0, 92):
        for side in (-1, 1):
            canvas.solid(rod(x, side * 84, 36, side * (90 - x / 5), 1), STRAW, 2, ink=0.4)
            peg = polar(36, side * (90 - x / 5), x, side * 84)
            canvas.solid(disc(*peg, 3.5), WALNUT, 2)
    canvas.solid(box(0, 0, 228, 184, corner=5).rough(1.3, 40), cloth, 16, 92, ink=1, facets=0.65)
    for x in (-76, -26, 26, 76):
        canvas.flat(box(x, 0, 1.4, 178, corner=0), INK, 0.25)
    for x, y, angle in ((-52, 48, 10), (48, -56, -14)):
        canvas.solid(box(x, y, 28, 24, angle), cloth.dyed((122, 92, 68)), 0.5, ink=0.4)
    canvas.solid(rod(-120, 0, 240, 0, 4), BARK, 2, 4, tone=1.3)


def _campfire(canvas: Canvas) -> None:
    canvas.flat(disc(0, 0, 50).rough(3), SHADOW, 0.4, 16)
    for angle in spokes(canvas.random, 12, 0.15):
        odd.stone(canvas, *polar(45, angle), canvas.between(10, 13))
    odd.log_fire(canvas, 0, 0, 29)


def _baggage(canvas: Canvas) -> None:
    crate(canvas, -22, -20, 56, canvas.between(-20, 20))
    barrel(canvas, 32, -12, 25)
    sack(canvas, -2, 34, canvas.between(-20, 20))


def _spilt_sacks(canvas: Canvas) -> None:
    for _ in range(160):
        x, y = canvas.spot(canvas.between(8, 36))
        canvas.flat(disc(x + 24, y + 20, 1.6), (214, 186, 116))
    sack(canvas, -12, -24, 200)
    sack(canvas, -18, 20, 10)


def bedroll(canvas: Canvas) -> None:
    wool = RED_CLOTH.dyed(canvas.random.choice(((112, 62, 52), (78, 92, 104), (104, 102, 66))))
    canvas.solid(box(0, 0, 84, 42, corner=6).rough(0.8, 20), SACKING, 1, 3, tone=0.8)
    canvas.solid(box(-29, 0, 18, 30, corner=7), SACKING, 1, 7, tone=1.1, ink=0.4)
    canvas.solid(box(12, 0, 60, 44, corner=6).rough(0.8, 16), wool, 1.5, 6)
    canvas.solid(box(-13, 0, 11, 45, corner=4), wool, 1, 4, tone=1.25, ink=0.4)


def _ruts(canvas: Canvas) -> None:
    for y in (-36, 36):
        canvas.flat(box(0, y + 7, 190, 5).rough(1.2, 12), (184, 164, 126), 0.4, 3)
        canvas.flat(box(0, y, 190, 11).rough(1.4, 12), (78, 60, 42), 0.42, 4)
    along, across = polar(1, canvas.turn)
    canvas.keep(ramp(abs(canvas.x * along + canvas.y * across), 76, 0))


CAMP = (
    Piece("overturned-cart", _overturned_cart, HEAVY_COVER, size=(3, 2)),
    Piece("tent", _tent, HEAVY_COVER, size=(2, 2)),
    Piece("wagon", _wagon, HEAVY_COVER, size=(2, 1)),
    Piece("campfire", _campfire, IMPASSABLE, light=30),
    Piece("baggage", _baggage, HALF_COVER, 2),
    Piece("spilt-sacks", _spilt_sacks, LIGHT_COVER),
    *(Piece(f"ruts {angle}", _ruts, turn=angle) for angle in RUT_ANGLES),
)
