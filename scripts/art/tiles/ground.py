"""Ground brushes: round, ragged tiles twice a cell wide, which overlap into one surface."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from game.files.maps.painting.tiled_xml import DEEP_WATER, DIFFICULT, IMPASSABLE, SHALLOWS, WALL
from scripts.art.paint.canvas import Canvas, lighting
from scripts.art.paint.noise import clouds, crazing, fractal, ramp
from scripts.art.paint.shapes import chunk, leaf, oval, polar, spokes
from scripts.art.paint.surfaces import INK, ROCK, SHADOW, Colour, blend
from scripts.art.tileset import ANY_GRID, Painter, Piece, Sheet

_SIZE = 512
_BRUSH = 256


def _earth(seed: int, dark: Colour, light: Colour, relief: float) -> Canvas:
    canvas = Canvas(_SIZE, _SIZE, f"earth {seed}")
    canvas.wraps = True
    canvas.wash(dark)
    canvas.wash(light, ramp(fractal(_SIZE, 46, seed), -2, 2))
    canvas.colour *= lighting(fractal(_SIZE, 16, seed + 5) * relief)
    return canvas


def _spots(canvas: Canvas, count: int) -> Iterator[tuple[float, float]]:
    return ((canvas.between(0, _SIZE), canvas.between(0, _SIZE)) for _ in range(count))


def _tufts(canvas: Canvas, count: int, dark: Colour, light: Colour) -> None:
    for x, y in _spots(canvas, count):
        colour = blend(dark, light, canvas.random.random())
        lean = canvas.between(-130, -30)
        canvas.flat(oval(x + 1, y, 6, 3), (34, 52, 30), 0.2, 3)
        for spread in (-36, -12, 12, 36):
            angle = lean + spread + canvas.between(-12, 12)
            blade = leaf(x, y, canvas.between(8, 17), angle, 2.2, canvas.between(-1.5, 1.5))
            canvas.flat(blade, colour, 0.7)


def _pebbles(canvas: Canvas, count: int, colour: Colour, largest: float) -> None:
    for x, y in _spots(canvas, count):
        radius = 1.6 + largest * canvas.random.random() ** 3
        pebble = oval(x, y, radius * canvas.between(1, 1.5), radius, canvas.between(0, 180))
        tone = canvas.between(0.8, 1.15)
        canvas.solid(pebble, ROCK.dyed(colour), radius / 5, radius, tone=tone, ink=0.22)


@cache
def _grass() -> Canvas:
    canvas = _earth(10, (80, 102, 56), (108, 122, 66), 0.4)
    _tufts(canvas, 1500, (70, 98, 50), (134, 152, 78))
    return canvas


@cache
def _leaf_litter() -> Canvas:
    canvas = _earth(20, (60, 78, 46), (88, 90, 52), 0.7)
    _tufts(canvas, 350, (56, 82, 44), (92, 118, 58))
    for x, y in _spots(canvas, 1100):
        colour = blend((74, 72, 40), (142, 108, 54), canvas.random.random() ** 2)
        fallen = leaf(x, y, canvas.between(8, 14), canvas.between(0, 360), 6)
        canvas.shadow(fallen, 0.8, 0.2)
        canvas.flat(fallen, colour, 0.9)
    return canvas


@cache
def _dirt() -> Canvas:
    canvas = _earth(30, (124, 104, 76), (152, 130, 96), 0.4)
    _pebbles(canvas, 330, (152, 136, 110), 3)
    return canvas


@cache
def _shingle() -> Canvas:
    canvas = _earth(40, (134, 122, 94), (162, 148, 114), 0.4)
    _pebbles(canvas, 900, (152, 146, 130), 6)
    return canvas


@cache
def _marsh() -> Canvas:
    canvas = _earth(50, (72, 78, 48), (90, 96, 54), 0.4)
    _tufts(canvas, 420, (84, 100, 48), (136, 138, 70))
    level = clouds(_SIZE, 44, 55, 1.4) + clouds(_SIZE, 10, 56) * 0.16 + 0.15
    canvas.wash((42, 40, 28), ramp(level, -0.35, 0.15) * 0.55)
    canvas.wash((54, 78, 72), ramp(level, 0.12, 0.24))
    sky = ramp(np.roll(level, (6, 4), (0, 1)), 0.1, 0.7) * ramp(level, 0.15, 0.3)
    canvas.wash((86, 116, 106), sky * 0.75)
    duckweed = ramp(clouds(_SIZE, 3, 57) + clouds(_SIZE, 26, 58), 2.3, 2.9)
    canvas.wash((120, 144, 70), duckweed * 0.8)
    return canvas


def _ripple(canvas: Canvas, seed: int, colour: Colour, strength: float) -> None:
    swell = clouds(_SIZE, 24, seed, 0.6) + clouds(_SIZE, 10, seed + 1) * 0.14
    crests = ramp(np.abs(swell), 0.24, 0) * ramp(clouds(_SIZE, 40, seed + 2), -0.8, 1.4)
    canvas.colour *= lighting(swell * 0.45)
    canvas.wash(colour, crests * strength)


@cache
def _shallows() -> Canvas:
    canvas = _earth(60, (118, 118, 90), (150, 142, 106), 0.2)
    _pebbles(canvas, 620, (140, 134, 120), 8)
    canvas.wash((66, 122, 128), 0.6)
    _ripple(canvas, 65, (190, 222, 214), 0.4)
    return canvas


@cache
def _deep_water() -> Canvas:
    canvas = _earth(70, (36, 74, 90), (42, 88, 102), 0)
    _ripple(canvas, 75, (118, 170, 182), 0.36)
    return canvas


@cache
def _cave_floor() -> Canvas:
    canvas = _earth(80, (102, 92, 84), (126, 114, 98), 0.6)
    crack, tone = crazing(_SIZE, 44, 85)
    showing = ramp(clouds(_SIZE, 70, 86), -0.9, 0.9)
    canvas.colour *= lighting(ramp(crack, 0, 4) * showing * 1.6) * (1 + tone * 0.04)[..., None]
    canvas.wash(INK, ramp(crack, 1.5, 0) * showing * 0.45)
    _pebbles(canvas, 170, (128, 118, 106), 3.5)
    return canvas


@cache
def _bedrock() -> Canvas:
    canvas = _earth(90, (36, 34, 40), (46, 43, 48), 0.8)
    crack, tone = crazing(_SIZE, 60, 95, 2)
    canvas.colour *= lighting(np.minimum(crack, 14) * 0.35) * (1 + tone * 0.08)[..., None]
    return canvas


def _brush(
    texture: Callable[[], Canvas], radius: float, feather: float, rag: float = 6, fray: float = 4
) -> Painter:
    def paint(canvas: Canvas) -> None:
        shift = canvas.random.randrange(_SIZE), canvas.random.randrange(_SIZE)
        colour = np.roll(texture().colour, shift, (0, 1))[:_BRUSH, :_BRUSH]
        distance = np.hypot(canvas.x, canvas.y)
        edge = distance + canvas.noise(44) * rag + canvas.noise(6) * fray
        canvas.wash(colour, ramp(edge, radius + feather, radius - feather))
        canvas.keep(ramp(distance, 128, 120))

    return paint


def _waterline(canvas: Canvas) -> None:
    """Goes under the shallows, which leave only the outside of a run of these showing."""
    edge = np.hypot(canvas.x, canvas.y) + canvas.noise(50) * 3 + canvas.noise(12) * 0.8
    canvas.wash((52, 46, 34), ramp(edge, 100, 80) * 0.32)
    canvas.wash((40, 44, 38), ramp(edge, 85, 82) * 0.6)
    canvas.wash((164, 182, 166), ramp(edge, 82.5, 80.5))
    canvas.wash((116, 138, 120), ramp(edge + canvas.noise(7), 81, 77.5))


def _brink(canvas: Canvas) -> None:
    """Goes under the chasm: the broken lip, and the rock face dropping away."""
    lip = chunk(canvas.random, 0, 0, 98, 11).rough(2.2, 14)
    canvas.flat(lip.outline(14), (160, 148, 128), 0.5, 4)
    canvas.solid(lip, ROCK.dyed((88, 78, 74)), 0, 40, facets=-0.7, ink=1)
    for radius, colour in ((78, (62, 56, 58)), (62, (40, 38, 44))):
        ledge = chunk(canvas.random, 0, 0, radius, 12).rough(2.5, 11)
        canvas.solid(ledge, ROCK.dyed(colour), 0, 20, facets=-0.6, ink=0.5)


def _crag(canvas: Canvas) -> None:
    distance = np.hypot(canvas.x - 6, canvas.y - 8)
    canvas.wash(SHADOW, ramp(distance, 118, 56) * 0.45)
    face = ROCK.dyed((112, 104, 100))
    for count, reach, size, tone in ((9, 54, 21, 0.85), (5, 36, 33, 0.95), (1, 6, 42, 0.9)):
        for angle in spokes(canvas.random, count):
            lump = chunk(canvas.random, *polar(reach, angle), size * canvas.between(0.85, 1.2), 6)
            shade = tone * canvas.between(0.9, 1.1)
            canvas.solid(lump.rough(0.7), face, 5, size * 0.5, tone=shade, facets=0.85)


def _haze(colour: Colour, strength: float, inner: float, outer: float) -> Painter:
    def paint(canvas: Canvas) -> None:
        edge = np.hypot(canvas.x, canvas.y) + canvas.noise(46) * 3
        canvas.wash(colour, ramp(edge, outer, inner) * strength)

    return paint


def _moss(canvas: Canvas) -> None:
    growth = canvas.noise(30) * 0.7 + canvas.noise(9) * 0.5 + canvas.noise(3) * 0.4
    growth += 1.1 - np.hypot(canvas.x, canvas.y) / 42
    colour = lighting(canvas.noise(4) * 0.5) * np.array((84, 108, 54))
    canvas.wash(colour, ramp(growth, -0.3, 1.2) * 0.8 * ramp(np.hypot(canvas.x, canvas.y), 124, 90))


GROUND = Sheet(
    "ground",
    _BRUSH,
    6,
    ANY_GRID,
    (
        Piece("grass", _brush(_grass, 108, 14, 3), variants=6),
        Piece("leaf-litter", _brush(_leaf_litter, 88, 30, 7, 7), variants=6),
        Piece("dirt", _brush(_dirt, 82, 26, 8, 8), variants=6),
        Piece("shingle", _brush(_shingle, 104, 16), variants=4),
        Piece("shade", _haze(SHADOW, 0.2, 0, 120)),
        Piece("sunlight", _haze((226, 214, 120), 0.13, 0, 120)),
        Piece("moss", _moss, variants=4),
    ),
)
WATER = Sheet(
    "water",
    _BRUSH,
    6,
    ANY_GRID,
    (
        Piece("marsh", _brush(_marsh, 80, 12), DIFFICULT, 6),
        Piece("shallows", _brush(_shallows, 70, 11, 1, 0), SHALLOWS, 6),
        Piece("deep-water", _brush(_deep_water, 70, 34, 2, 0), DEEP_WATER, 6),
        Piece("waterline", _waterline, variants=4),
    ),
)
CAVERN = Sheet(
    "cavern",
    _BRUSH,
    6,
    ANY_GRID,
    (
        Piece("cave-floor", _brush(_cave_floor, 108, 14, 3), variants=6),
        Piece("crag", _crag, WALL, 6),
        Piece("bedrock", _brush(_bedrock, 92, 26), WALL, 4),
        Piece("chasm", _haze((8, 8, 14), 1, 26, 74), IMPASSABLE, 2),
        Piece("brink", _brink, variants=4),
    ),
)
