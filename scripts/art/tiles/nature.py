"""Props for woods, rivers and caves."""

import math
from functools import partial

from game.files.maps.painting.pieces import CELL
from game.files.maps.painting.tiled_xml import (
    DIFFICULT,
    FLOOR,
    HALF_COVER,
    HARD_GOING,
    HEAVY_COVER,
    LIGHT_COVER,
    WALL,
)
from scripts.art.paint.canvas import Canvas
from scripts.art.paint.noise import ramp
from scripts.art.paint.shapes import box, chunk, disc, leaf, oval, polar, rod, rosette, spokes
from scripts.art.paint.surfaces import (
    BARK,
    CLAY,
    DRIFTWOOD,
    LEAF,
    MOSS,
    PINE,
    ROCK,
    SHADOW,
    STRAW,
    WALNUT,
    Colour,
    Surface,
    blend,
)
from scripts.art.tiles import oddments as odd
from scripts.art.tiles.walls import weather
from scripts.art.tileset import Piece

_FOAM = (206, 228, 222)
_DRIPSTONE = Surface((164, 148, 124), 0.07, (5, 18), 0.35)


def _foliage(canvas: Canvas, x: float, y: float, radius: float, colour: Colour) -> None:
    """One bough: a dark mass, with leaves that catch more light towards the top left."""
    mass = rosette(x, y, radius, 9, radius / 6, canvas.between(0, 90)).rough(1.2, 6)
    canvas.solid(mass, LEAF.dyed(colour), radius / 4, radius, tone=0.8, ink=0.55)
    for _ in range(round(radius**2 / 11)):
        dx, dy = canvas.spot(radius * 0.85)
        light = min(max(0.45 - (dx + dy) / radius * 0.42 + canvas.between(-0.2, 0.2), 0), 1)
        shade = blend(blend(colour, (14, 34, 30), 0.4), blend(colour, (206, 214, 110), 0.3), light)
        angle = math.degrees(math.atan2(dy, dx)) + canvas.between(-50, 50)
        canvas.flat(leaf(x + dx, y + dy, canvas.between(8, 12), angle, 5.5), shade)


def crown(radius: float, canvas: Canvas, turning: bool = False) -> None:
    """A broadleaf tree from above, which may be `turning` gold."""
    green = (
        (104, 100, 40) if turning else blend((44, 88, 52), (72, 100, 42), canvas.random.random())
    )
    top = (190, 146, 56) if turning else (132, 160, 70)
    canvas.shadow(disc(0, 0, radius * 0.97).rough(2.5, 18), 6 + radius / 7, 0.62)
    canvas.flat(disc(0, 0, radius * 0.85), (20, 36, 26))
    bough = 17 + radius / 8
    reach = radius - bough
    while reach > -bough / 2:
        colour = blend(green, top, 0.42 * (1 - reach / radius) ** 1.5)
        for angle in spokes(canvas.random, max(round(reach * 4.8 / bough), 1)):
            x, y = polar(max(reach, 0) * canvas.between(0.84, 1.08), angle)
            sunned = blend(colour, (18, 44, 40), max((x + y) / radius * 0.3, 0))
            _foliage(canvas, x, y, bough * canvas.between(0.85, 1.15), sunned)
        reach -= bough * 0.95


def _fir(canvas: Canvas) -> None:
    canvas.shadow(disc(0, 0, 68).rough(3, 10), 16, 0.62)
    canvas.flat(disc(0, 0, 54), (18, 34, 30))
    for tier, length in enumerate((76, 62, 47, 32, 17)):
        needles = LEAF.dyed(blend((36, 70, 56), (92, 132, 86), tier / 4))
        for angle in spokes(canvas.random, 17 - tier * 2):
            reach = length * canvas.between(0.88, 1.04)
            lit = 1 + 0.2 * math.cos(math.radians(angle - 230))
            frond = leaf(0, 0, reach, angle, 8 + length / 5).rough(1.2, 3)
            canvas.solid(frond, needles, 3, 8, tone=lit, ink=0.5, facets=0.5)


def fern(canvas: Canvas, x: float = 0, y: float = 0, size: float = 26) -> None:
    green = blend((88, 134, 66), (150, 128, 58), canvas.random.random() ** 2.5)
    canvas.flat(disc(x + 2, y + 3, size * 0.7), SHADOW, 0.4, size * 0.4)
    for angle in spokes(canvas.random, 8):
        colour = blend(green, (160, 178, 92), canvas.random.random() * 0.6)
        length = size * canvas.between(0.8, 1.15)
        canvas.flat(leaf(x, y, length + 2, angle, size * 0.42), (24, 44, 28), 0.6, 1.5)
        for step in range(1, 7):
            stem = polar(length * step / 7.5, angle, x, y)
            for side in (-55, 55):
                canvas.flat(leaf(*stem, size * (0.36 - step * 0.035), angle + side, 2.8), colour)


def _bracken(canvas: Canvas) -> None:
    for angle in spokes(canvas.random, 6, 0.6):
        fern(canvas, *polar(canvas.between(32, 54), angle), canvas.between(17, 30))
    fern(canvas, *canvas.spot(14), 36)


def _bush(canvas: Canvas) -> None:
    green = blend((104, 142, 60), (134, 150, 62), canvas.random.random())
    for angle in spokes(canvas.random, 6):
        _foliage(canvas, *polar(canvas.between(24, 45), angle), canvas.between(16, 27), green)
    _foliage(canvas, 0, 0, 24, green)
    berry = CLAY.dyed(canvas.random.choice(((186, 60, 54), (226, 220, 190), (176, 124, 176))))
    for _ in range(20):
        canvas.solid(disc(*canvas.spot(48), 2.4), berry, 0.5, ink=0.35)


def reed_tuft(canvas: Canvas, x: float = 0, y: float = 0) -> None:
    canvas.flat(disc(x + 3, y + 3, 13), SHADOW, 0.4, 10)
    for angle in spokes(canvas.random, 16, 1.5):
        blade = leaf(x, y, canvas.between(16, 32), angle, 3.4, canvas.between(-3, 3))
        colour = blend((112, 138, 62), (186, 180, 100), canvas.random.random())
        canvas.solid(blade, LEAF.dyed(colour), 0, 1.5, ink=0.3)
    for angle in spokes(canvas.random, 2):
        canvas.solid(rod(*polar(12, angle, x, y), 9, angle, 2.4), WALNUT, 1, ink=0.4)


def _reeds(canvas: Canvas) -> None:
    for angle in spokes(canvas.random, 7):
        reed_tuft(canvas, *polar(canvas.between(28, 42), angle))
    reed_tuft(canvas)


def _boulder(canvas: Canvas) -> None:
    lump = chunk(canvas.random, 0, 0, 66, 8).rough(1, 14)
    canvas.shadow(lump, 17, 0.4)
    canvas.solid(lump, ROCK, 10, 30, ink=1, facets=1)
    top = chunk(canvas.random, -6, -8, 36, 6).rough(0.8)
    canvas.solid(top, ROCK, 3, 13, tone=1.14, ink=0.35, facets=0.6)
    weather(canvas)
    for angle in spokes(canvas.random, 4, 0.5):
        odd.stone(canvas, *polar(58, angle), canvas.between(6, 13))


def _rocks(canvas: Canvas) -> None:
    for angle in spokes(canvas.random, 7):
        odd.stone(canvas, *polar(48, angle), canvas.between(5, 10))
    for angle in spokes(canvas.random, 3, 0.1):
        odd.stone(canvas, *polar(25, angle), canvas.between(23, 31))


def _scree(canvas: Canvas) -> None:
    canvas.flat(disc(0, 0, 52).rough(4, 20), (58, 52, 46), 0.4, 14)
    for n in range(60):
        odd.stone(canvas, *canvas.spot(62 - n / 4), 3 + 10 * (n / 60) ** 3)


def _stump(canvas: Canvas) -> None:
    for angle in spokes(canvas.random, 7):
        canvas.solid(rod(0, 0, canvas.between(44, 58), angle, 17, 3).rough(1), BARK, 3, 12)
    canvas.solid(disc(0, 0, 33).rough(1.2), BARK, 7, 6)
    canvas.solid(disc(0, 0, 26).rough(0.8), PINE, 0, 1.5, ink=0.4)
    for radius in (4, 9, 15, 21):
        canvas.flat(disc(0, 0, radius).rough(0.6).outline(1), WALNUT.colour, 0.5)


def _log(cells: int, canvas: Canvas) -> None:
    half = cells * CELL / 2 - 14
    for n in range(cells * 2):
        x, side = canvas.between(-half + 30, half - 50), (-1) ** n
        canvas.solid(rod(x, 0, 58, side * canvas.between(45, 70), 10, 4), BARK, 5, 7)
    for angle in range(110, 260, 28):
        canvas.solid(rod(30 - half, 0, 48, angle, 14, 3).rough(1), BARK, 5, 9)
    trunk = box(0, 0, half * 2, 62, corner=12).rough(1.2, 22)
    canvas.solid(trunk, BARK, 11, 28, tone=1.2, ink=1)
    canvas.solid(oval(half - 7, 0, 27, 9, 90), PINE, 0, 2)
    canvas.flat(oval(half - 7, 0, 15, 4.5, 90).outline(1), WALNUT.colour, 0.6)
    canvas.stain(MOSS.colour, ramp(canvas.noise(26) + canvas.noise(4) * 0.5, 0.5, 1.4) * 0.75)


def _stepping_stones(canvas: Canvas) -> None:
    for x in (-32, 32):
        slab = chunk(canvas.random, x, canvas.between(-10, 10), 34, 8).rough(0.6)
        canvas.flat(slab.rough(1.5, 5).outline(9), _FOAM, 0.5, 3)
        canvas.solid(slab, ROCK, 4, 7, tone=1.12, facets=0.8)


def _bridge(length: int, canvas: Canvas) -> None:
    for y in (-36, 36):
        canvas.solid(box(0, y, length, 12), BARK, 14, 5)
    for x in range(6 - length // 2, length // 2, 22):
        plank = box(x, canvas.between(-3, 3), 100, 19.5, 90 + canvas.between(-2.5, 2.5))
        canvas.solid(plank.rough(0.3), DRIFTWOOD, 3, 2, tone=canvas.between(0.95, 1.3))
    for y in (-50, 50):
        canvas.solid(rod(-length / 2, y, length, 0, 2.4), STRAW, 7, tone=0.9)
        for end in (-length / 2, length / 2):
            canvas.solid(disc(end, y, 9), PINE, 5, 3, tone=0.85, ink=1)


def _earthwork(canvas: Canvas) -> None:
    """A bank of earth and logs, with stakes pointing towards the top of the picture."""
    canvas.solid(oval(0, 4, 74, 42).rough(2, 16), ROCK.dyed((118, 94, 64)), 6, 34, ink=0.25)
    for x in range(-48, 49, 24):
        angle = -90 + x / 4 + canvas.between(-8, 8)
        canvas.solid(rod(*polar(40, angle, x, -2), 15, angle, 5, 0.8), PINE, 6, 4)
        canvas.solid(rod(x, -2, 38, angle, 5.5), BARK, 5, 5, tone=1.25)
    for y in (20, 2):
        log = box(canvas.between(-5, 5), y, 116, 20, canvas.between(-4, 4), 6).rough(0.6)
        canvas.solid(log, BARK, 6, 9, tone=1.35)


def _spire(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """Drawn leaning up the picture, because from straight above it would pass for a stone."""
    canvas.shadow(rod(x, y, radius * 1.5, 25, radius * 0.8, 1), 2, 0.5)
    foot = oval(x, y + radius / 8, radius * 1.15, radius * 0.95).rough(radius / 16, 8)
    canvas.solid(foot, _DRIPSTONE, 1, radius / 2, tone=0.75, ink=0.45)
    cone = rod(x, y, radius * 2, canvas.between(-98, -84), radius * 0.78, 1.5).rough(0.6, 7)
    canvas.solid(cone, _DRIPSTONE, 2, radius * 0.7, ink=0.7)


def _stalagmites(canvas: Canvas) -> None:
    for x, y, radius in ((-26, -12, 17), (14, -8, 26), (-36, 30, 21), (40, 26, 15), (2, 44, 13)):
        size = radius * canvas.between(0.8, 1.15)
        _spire(canvas, x + canvas.between(-7, 7), y + canvas.between(-5, 5), size)


def _rock_column(canvas: Canvas) -> None:
    for x, y, radius in ((-40, -14, 20), (40, -10, 22), (0, 14, 50), (-44, 40, 16), (40, 46, 13)):
        _spire(canvas, x, y, radius * canvas.between(0.9, 1))


def _mushrooms(canvas: Canvas) -> None:
    cap = LEAF.dyed(blend((72, 150, 146), (86, 122, 170), canvas.random.random()))
    canvas.flat(disc(0, 0, 48), blend(cap.colour, _FOAM, 0.3), 0.3, 34)
    for angle in spokes(canvas.random, 8):
        odd.toadstool(canvas, *polar(48, angle), canvas.between(6, 11), cap)
    for angle, radius in zip(spokes(canvas.random, 3, 0.1), (18, 23, 29), strict=True):
        odd.toadstool(canvas, *polar(25, angle), radius, cap)


NATURE = (
    Piece("oak", partial(crown, 72), WALL, 4),
    Piece("fir", _fir, WALL, 2),
    Piece("bush", _bush, HALF_COVER, 4),
    Piece("bracken", _bracken, LIGHT_COVER, 3),
    Piece("reeds", _reeds, LIGHT_COVER, 3),
    Piece("boulder", _boulder, WALL, 3),
    Piece("rocks", _rocks, HALF_COVER, 3),
    Piece("scree", _scree, HARD_GOING, 3),
    Piece("stump", _stump, LIGHT_COVER),
    *Piece("log", partial(_log, 2), HALF_COVER, size=(2, 1)).facing("ne"),
    *Piece("long-log", partial(_log, 3), HALF_COVER, size=(3, 1)).facing("ne"),
    Piece("stepping-stones", _stepping_stones, DIFFICULT, 3),
    *Piece("bridge", partial(_bridge, 3 * CELL + 24), FLOOR, size=(3, 1)).facing("ne"),
    *Piece("earthwork", _earthwork, HEAVY_COVER).facing("nesw"),
    Piece("stalagmites", _stalagmites, HALF_COVER, 3),
    Piece("rock-column", _rock_column, WALL, 2),
    Piece("mushrooms", _mushrooms, LIGHT_COVER, 4),
    Piece("bridge-ne", partial(_bridge, CELL), FLOOR, turn=-30),
    Piece("bridge-se", partial(_bridge, CELL), FLOOR, turn=30),
    Piece("thicket", partial(crown, 46), WALL),
)
