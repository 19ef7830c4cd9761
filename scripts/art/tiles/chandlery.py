"""Props for a place where candles are made, and for the fire beneath it."""

import math
from functools import partial

import numpy as np

from game.files.maps.painting.tiled_xml import EASY_GOING, HALF_COVER, IMPASSABLE, LIGHT_COVER
from scripts.art.paint.canvas import Canvas, lighting
from scripts.art.paint.noise import Field, crazing, ramp
from scripts.art.paint.shapes import (
    Shape,
    box,
    chunk,
    disc,
    leaf,
    oval,
    polar,
    rod,
    rosette,
    spokes,
)
from scripts.art.paint.surfaces import (
    FIRELIGHT,
    GOLD,
    INK,
    IRON,
    LIMESTONE,
    OAK,
    RED_CLOTH,
    ROCK,
    SHADOW,
    SLATE,
    STONE,
    STRAW,
    WALNUT,
    Colour,
    Surface,
)
from scripts.art.tiles import oddments as odd
from scripts.art.tiles.stonework import steps
from scripts.art.tiles.walls import lay_stones
from scripts.art.tileset import ANY_GRID, Piece, Sheet

_WAX = Surface((214, 192, 140), 0.02, (24, 24), 0.3, 0.25)
_COPPER = GOLD.dyed((170, 98, 58))


def _drips(canvas: Canvas, count: int = 16, spread: float = 34) -> None:
    for _ in range(count):
        size = canvas.between(1.5, 5)
        drip = disc(*canvas.spot(spread), size).rough(0.4, 5)
        canvas.solid(drip, _WAX, 0.5, size, tone=canvas.between(0.8, 1), ink=0.25)


def _wax_pool(canvas: Canvas, radius: float = 60) -> None:
    for share, tone in ((1, 0.9), (0.62, 0.98)):
        lobes = [
            (*polar(radius * share * canvas.between(0.3, 0.72), angle), canvas.between(0.2, 0.36))
            for angle in spokes(canvas.random, 8, 0.5)
        ]
        flow = _blob([(0, 0, radius * share * 0.5), *((x, y, r * radius) for x, y, r in lobes)])
        canvas.solid(flow, _WAX, 1, 7, tone=tone, ink=0.2)


def _blob(discs: list[tuple[float, float, float]]) -> Shape:
    """Discs that have run together."""

    def distance(u: Field, v: Field) -> Field:
        pull = sum(np.exp((r - np.hypot(u - x, v - y)) / 3) for x, y, r in discs)
        return np.asarray(-3 * np.log(pull))

    reach = max(math.hypot(x, y) + r for x, y, r in discs) + 6
    return Shape(0, 0, reach, reach, distance)


def _candles(lit: bool, canvas: Canvas) -> None:
    ring = [polar(canvas.between(24, 34), angle) for angle in spokes(canvas.random, 6)]
    pool = _blob([(0, 0, 18), *((x * 0.9, y * 0.9, canvas.between(9, 14)) for x, y in ring)])
    canvas.solid(pool, _WAX, 1, 5, tone=0.72, ink=0.3)
    for x, y in (*ring, (0, 0)):
        size = canvas.between(7, 10.5)
        canvas.solid(disc(x, y, size).rough(0.3, 5), _WAX, size * 0.6, 3, tone=1.12, ink=0.8)
        canvas.flat(disc(x, y, 1.8), INK)
    for x, y in (*ring, (0, 0)) if lit else ():
        canvas.flat(disc(x, y - 4, 8), FIRELIGHT, 0.4, 8)
        canvas.flat(leaf(x, y + 3, 19, -80, 9), (240, 104, 24))
        canvas.flat(leaf(x, y + 2, 13, -80, 5), (255, 244, 180))


def _vat(canvas: Canvas) -> None:
    canvas.flat(disc(0, 0, 66).rough(3), (30, 22, 20), 0.7, 12)
    for angle in spokes(canvas.random, 11):
        odd.flames(canvas, *polar(52, angle), canvas.between(11, 16))
    for side in (-1, 1):
        canvas.solid(disc(side * 54, 0, 10).outline(4), IRON, 3)
    canvas.solid(disc(0, 0, 51), _COPPER, 7, 6, ink=1)
    canvas.solid(disc(0, 0, 43), _WAX.dyed((226, 178, 92)), 0, 7, facets=-0.7)
    for _ in range(9):
        size = canvas.between(2.5, 7)
        canvas.solid(disc(*canvas.spot(29), size), _WAX.dyed((238, 200, 120)), 0.5, size, ink=0.15)
    angle = canvas.between(0, 360)
    canvas.solid(rod(*polar(14, angle), 58, angle + 14, 5, 3), OAK, 4, 4)


def _rack(canvas: Canvas) -> None:
    """Tapers, hung to set."""
    for x in range(-48, 49, 12):
        wax = _WAX.dyed((168, 62, 50)) if canvas.random.random() < 0.2 else _WAX
        for way in (-90, 90):
            taper = rod(x, way / 18, canvas.between(16, 24), way + canvas.between(-4, 4), 2.6, 4)
            canvas.solid(taper, wax, 4, 4, tone=canvas.between(0.9, 1.1), ink=0.5)
    for x in (-58, 58):
        canvas.solid(box(x, 0, 58, 7, 90), WALNUT, 5, tone=1.2)
    canvas.solid(box(0, 0, 124, 7), WALNUT, 3, tone=1.35)


def _hives(canvas: Canvas) -> None:
    honey = GOLD.dyed((196, 132, 36))
    canvas.solid(disc(*canvas.spot(16), 30).rough(5, 18), honey, 0, 4, tone=0.8, ink=0.3)
    for angle, radius in zip(spokes(canvas.random, 3, 0.1), (25, 33, 28), strict=True):
        x, y = polar(62 - radius, angle)
        canvas.shadow(disc(x, y, radius), 9)
        for coil in range(radius, 3, -6):
            tone = 0.8 + (radius - coil) / 70
            canvas.solid(disc(x, y, coil).rough(0.4, 4), STRAW, 1, 5, tone=tone, ink=0.5)
        tear = polar(radius * 0.35, canvas.between(0, 360), x, y)
        canvas.flat(disc(*tear, radius * 0.4).rough(2, 6), (40, 26, 16))
        for cell in range(0, 360, 60):
            canvas.solid(disc(*polar(5.5, cell, *tear), 2.4), honey, 0, 2, ink=0)


def _wax_goblin(canvas: Canvas) -> None:
    _wax_pool(canvas, 46)
    for side in (-1, 1):
        canvas.solid(rod(side * 7, 14, 30, 90 - side * 22, 6, 4.5), _WAX, 3, 6, ink=0.6)
        canvas.solid(rod(side * 12, -8, 28, -90 + side * 70, 5, 4), _WAX, 3, 5, ink=0.6)
        canvas.solid(leaf(side * 9, -28, 24, -90 + side * 68, 10), _WAX, 3, 5, ink=0.6)
    canvas.solid(oval(0, 2, 14, 19), _WAX, 3, 13, ink=0.6)
    canvas.solid(oval(0, -26, 13, 12), _WAX, 3, 11, tone=1.05, ink=0.6)
    for x, y, size in ((-5, -29, 2), (5, -29, 2), (0, -21, 3)):
        canvas.flat(disc(x, y, size), (96, 72, 44))


def _spout(canvas: Canvas) -> None:
    """It juts from a wall at the top of its cell."""
    canvas.solid(rod(0, -66, 30, 90, 11, 8), _COPPER, 9, 10)
    canvas.solid(box(0, -66, 44, 14, corner=5), _COPPER, 3, 4, tone=0.85)
    canvas.flat(oval(0, -35, 6, 4), INK)
    canvas.solid(rod(0, -34, 7, 90, 2, 3), _WAX, 1, 3, ink=0.3)


def _belongings(colours: tuple[Colour, Colour], canvas: Canvas) -> None:
    """Two folded cloaks, each with a pair of boots."""
    for x, colour in zip((-30, 30), colours, strict=True):
        cloth = RED_CLOTH.dyed(colour)
        canvas.solid(box(x, -20, 44, 32, canvas.between(-6, 6), 7).rough(0.7), cloth, 3, 7)
        canvas.solid(box(x, -28, 42, 14, canvas.between(-6, 6), 6), cloth, 1, 5, tone=1.15)
        for boot in (x - 8, x + 8):
            canvas.solid(rod(boot, 10, 17, canvas.between(82, 98), 5.5, 6), WALNUT, 2, 6)
            canvas.solid(disc(boot, 9, 6.5), WALNUT, 3, tone=1.2)
            canvas.flat(disc(boot, 9, 4), INK)


def _spirit_lamp(canvas: Canvas) -> None:
    canvas.solid(rosette(0, 0, 20, 8, 3), GOLD, 4, 5, tone=0.8)
    canvas.flat(disc(0, 0, 44), (110, 170, 255), 0.5, 40)
    for length, colour in ((30, (60, 110, 230)), (21, (130, 196, 255)), (12, (240, 250, 255))):
        for angle in spokes(canvas.random, 6):
            canvas.flat(leaf(0, 0, length * canvas.between(0.7, 1), angle, length / 2.2, 3), colour)


def _ember(canvas: Canvas) -> None:
    """Under its bell of wax, which it shines through."""
    canvas.solid(rosette(0, 0, 64, 8, 6), SLATE, 6, 6, facets=0.8)
    for angle in spokes(canvas.random, 13):
        canvas.solid(rod(0, 0, canvas.between(48, 66), angle, 10, 5), _WAX, 2, 7, ink=0.4)
    canvas.solid(disc(0, 0, 47).rough(1.2, 16), _WAX, 5, 40, ink=0.5)
    heat = ((38, (240, 110, 30), 0.8), (22, (255, 176, 60), 0.9), (10, (255, 250, 214), 1))
    for radius, colour, strength in heat:
        canvas.flat(disc(0, 0, radius), colour, strength, radius * 0.6)


def _rift(canvas: Canvas) -> None:
    """Where the floor has fallen in on molten rock, which has a broken crust."""
    lumps = [
        chunk(canvas.random, x + canvas.between(-9, 9), y + canvas.between(-9, 9), 80, 6)
        for x, y in ((-44, -112), (42, -96), (-36, -8), (46, 14), (-46, 100), (40, 116), (0, 0))
    ]

    def hole(inset: float) -> Shape:
        def distance(u: Field, v: Field) -> Field:
            each = [lump.distance(u - lump.x, v - lump.y) for lump in lumps]
            return np.asarray(np.min([*each, box(0, 0, 140, 270).distance(u, v)], axis=0) + inset)

        return Shape(0, 0, 150, 215, distance).rough(1.6, 12)

    canvas.flat(hole(-4), (26, 16, 16), 0.6, 16)
    canvas.solid(hole(0), ROCK.dyed((84, 62, 56)), 0, 16, facets=-0.9, ink=1)
    canvas.solid(hole(13), ROCK.dyed((124, 52, 32)), 0, 12, facets=-0.8, ink=0.6)
    height, width = canvas.alpha.shape
    seam, tone = (a[:, :width] for a in crazing(height, 120, canvas.random.randrange(99), 2))
    melt = ramp(canvas.noise(70) - np.hypot(canvas.x, canvas.y / 2) / 50, -1.6, 0.9) * 9 + 1.5
    inside = ramp(hole(24).distance(canvas.x, canvas.y), 1, -2)
    canvas.wash(np.array((66, 30, 24)) + tone[..., None] * 10, inside)
    heat = ((2.6, (190, 48, 14), 0.6), (1.1, (255, 120, 24), 1), (0.4, (255, 214, 104), 0.9))
    for reach, colour, strength in heat:
        canvas.wash(colour, inside * ramp(seam / melt, reach, reach / 2.5) * strength)
    canvas.flat(hole(22), (255, 110, 30), 0.16, 26)


def _winding_stair(canvas: Canvas) -> None:
    canvas.flat(disc(0, 0, 118), SHADOW)
    for step in range(15):
        angle = 150 - (14 - step) * 22
        tread = rod(*polar(14, angle), 78, angle, 5, 24)
        canvas.solid(tread, STONE, 4, 3, tone=0.16 + step * 0.06, ink=0.7)
    for angle in range(190, 470, 20):
        lay_stones(canvas, box(*polar(114, angle), 42, 20, angle + 90), STONE, 1, 40)
    canvas.solid(disc(0, 0, 22), LIMESTONE, 6, 6, tone=0.85)


def _snow(canvas: Canvas) -> None:
    edge = np.hypot(canvas.x, canvas.y) + canvas.noise(30) * 7 + canvas.noise(5) * 2.5
    drifts = lighting(canvas.noise(42) * 2.4 + canvas.noise(11) * 0.25 + canvas.noise(2) * 0.05)
    cover = ramp(edge, 82, 52) * ramp(np.hypot(canvas.x, canvas.y), 96, 86)
    canvas.wash(drifts * np.array((164, 176, 196)), cover)


def _footprints(canvas: Canvas) -> None:
    """Small and bare, and going to the right."""
    for n, x in enumerate(range(-56, 57, 16)):
        y = (7 if n % 2 else -7) + canvas.between(-4, 4)
        canvas.flat(oval(x, y, 6, 3), (84, 98, 130), 0.6)
        for toe in (-3, 0, 3):
            canvas.flat(disc(x + 8, y + toe, 1.2), (84, 98, 130), 0.6)


CHANDLERY = Sheet(
    "chandlery",
    192,
    8,
    ANY_GRID,
    (
        Piece("rift", _rift, IMPASSABLE, 2, (2, 3)),
        Piece("winding-stair", _winding_stair, EASY_GOING, size=(2, 2)),
        *Piece("steps", steps, EASY_GOING, size=(2, 2)).facing("e"),
        Piece("vat", _vat, HALF_COVER, 2, light=5),
        Piece("hives", _hives, LIGHT_COVER, 3),
        *Piece("rack", _rack, LIGHT_COVER).facing("ne"),
        Piece("ember", _ember, IMPASSABLE, light=15),
        Piece("candles", partial(_candles, True), variants=2, light=5),
        Piece("dead-candles", partial(_candles, False), variants=2),
        Piece("drips", _drips, variants=2),
        Piece("wax-pool", _wax_pool, variants=2),
        Piece("wax-goblin", _wax_goblin, turn=70),
        Piece("spout", _spout),
        Piece("belongings", partial(_belongings, ((78, 104, 140), (150, 118, 66)))),
        Piece("more-belongings", partial(_belongings, ((132, 62, 52), (92, 116, 74)))),
        Piece("spirit-lamp", _spirit_lamp),
        Piece("snow", _snow, variants=2),
        Piece("footprints", _footprints),
    ),
)
