"""Built floors: seamless blocks of square tiles."""

from collections.abc import Iterator
from random import Random

from game.files.maps.painting.pieces import BLOCK, CELL
from scripts.art.paint.canvas import Canvas
from scripts.art.paint.noise import fractal, ramp
from scripts.art.paint.shapes import box, disc, oval, polar, rod
from scripts.art.paint.surfaces import INK, OAK, STONE, Colour, blend
from scripts.art.tileset import BUILT_SQUARE, Painter, Piece, Sheet

_SIZE = BLOCK * CELL


def courses(random: Random, length: float, count: int) -> Iterator[tuple[float, float]]:
    """The centres and lengths of uneven pieces that exactly fill a run centred on 0."""
    shares = [random.uniform(0.7, 1.3) for _ in range(count)]
    start = -length / 2
    for share in shares:
        piece = share * length / sum(shares)
        yield start + piece / 2, piece
        start += piece


def crack(canvas: Canvas, x: float, y: float, steps: int) -> None:
    heading = canvas.between(0, 360)
    for step in range(steps):
        angle, length = heading + canvas.between(-45, 45), canvas.between(5, 11)
        canvas.flat(rod(x, y, length, angle, 0.9 - 0.6 * step / steps), INK, 0.55)
        x, y = polar(length, angle, x, y)


def _begin(canvas: Canvas, joints: Colour) -> None:
    canvas.wraps = True
    canvas.wash(joints)


def _planks(canvas: Canvas) -> None:
    _begin(canvas, (48, 34, 26))
    for y, width in courses(canvas.random, _SIZE, 22):
        shift = canvas.between(0, _SIZE)
        for x, length in courses(canvas.random, _SIZE, 3):
            x += shift
            wood = OAK.dyed(blend((92, 72, 56), (118, 92, 68), canvas.random.random()))
            canvas.solid(box(x, y, length - 1, width - 1, corner=1), wood, 0, 1.6, ink=0.2)
            for end in (-1, 1):
                for side in (-1, 1):
                    nail = disc(x + end * (length / 2 - 7), y + side * width / 4, 1.2)
                    canvas.flat(nail, INK, 0.5)
            if canvas.random.random() < 0.4:
                knot = x + canvas.between(-60, 60), y + canvas.between(-4, 4)
                canvas.flat(oval(*knot, 10, 4.5).outline(1), (66, 44, 30), 0.4)
                canvas.flat(oval(*knot, 4.5, 2.4), (66, 44, 30), 0.6)
    canvas.wash((52, 38, 30), ramp(fractal(_SIZE, 90, 3), 0, 2.5) * 0.25)


def _paving(dark: Colour, light: Colour, joints: Colour, rows: int, corner: float) -> Painter:
    def paint(canvas: Canvas) -> None:
        _begin(canvas, joints)
        for y, width in courses(canvas.random, _SIZE, rows):
            shift = canvas.between(0, _SIZE)
            for x, length in courses(canvas.random, _SIZE, round(rows * 0.72)):
                stone = STONE.dyed(blend(dark, light, canvas.random.random()))
                tilt = canvas.between(-1, 1)
                slab = box(x + shift, y, length - 2.5, width - 2.5, tilt, corner).rough(0.6, 12)
                canvas.solid(slab, stone, 0, corner * 0.55, ink=0.2)
                if width > 40 and canvas.random.random() < 0.22:
                    crack(canvas, x + shift, y, 5)
        canvas.wash(joints, ramp(fractal(_SIZE, 70, rows), 0, 2.6) * 0.35)

    return paint


FLOORS = Sheet(
    "floors",
    CELL,
    BLOCK * 2,
    BUILT_SQUARE,
    tuple(
        Piece(name, paint, size=(BLOCK, BLOCK))
        for name, paint in {
            "planks": _planks,
            "flagstones": _paving((116, 110, 98), (142, 134, 116), (72, 68, 52), 9, 6),
            "crypt-slabs": _paving((92, 94, 98), (114, 113, 112), (54, 54, 58), 11, 4),
            "cobbles": _paving((104, 102, 98), (134, 126, 114), (76, 68, 56), 25, 9),
        }.items()
    ),
)
