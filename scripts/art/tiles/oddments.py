"""Small things that turn up on tables, on floors and inside bigger props."""

from scripts.art.paint.canvas import Canvas
from scripts.art.paint.shapes import box, chunk, disc, leaf, oval, polar, rod, rosette, spokes
from scripts.art.paint.surfaces import (
    BARK,
    BONE,
    CHINA,
    CLAY,
    FIRELIGHT,
    GOLD,
    INK,
    OAK,
    ROCK,
    STEEL,
    WALNUT,
    Surface,
)
from scripts.art.tiles.floors import courses


def boards(
    canvas: Canvas, x: float, y: float, size: tuple[float, float], wood: Surface, lift: float
) -> None:
    """A panel of planks that run along its length."""
    length, width = size
    canvas.solid(box(x, y, length, width, corner=3), wood, lift, tone=0.5, ink=1)
    for across, plank in courses(canvas.random, width, max(round(width / 18), 1)):
        tone = canvas.between(0.9, 1.08)
        canvas.solid(box(x, y + across, length, plank - 0.6), wood, 0, 2, tone=tone, ink=0.35)


def mug(canvas: Canvas, x: float = 0, y: float = 0) -> None:
    canvas.solid(rod(x, y, 10, canvas.between(0, 360), 1.8), STEEL, 1, tone=0.8)
    canvas.solid(disc(x, y, 6.5), STEEL, 3, tone=0.85)
    canvas.flat(disc(x, y, 4.3), canvas.random.choice(((96, 54, 22), (226, 206, 156))))


def plate(canvas: Canvas, x: float = 0, y: float = 0) -> None:
    canvas.solid(disc(x, y, 12), CHINA, 1.5, 2, ink=0.6)
    canvas.flat(disc(x, y, 8).outline(1), INK, 0.2)
    for colour in ((150, 84, 44), (108, 136, 58), (204, 160, 78)):
        dx, dy = canvas.spot(5)
        food = oval(x + dx, y + dy, 5, 3.2, canvas.between(0, 180))
        canvas.solid(food, CLAY.dyed(colour), 0.5, 3, ink=0.3)


def bottle(canvas: Canvas, x: float = 0, y: float = 0) -> None:
    glass = STEEL.dyed(canvas.random.choice(((52, 108, 70), (120, 62, 36), (66, 88, 128))))
    canvas.solid(disc(x, y, 7), glass, 4, 7)
    canvas.solid(disc(x, y, 2.4), OAK, 1, ink=0.5)


def loaf(canvas: Canvas, x: float = 0, y: float = 0) -> None:
    angle = canvas.between(0, 180)
    canvas.solid(oval(x, y, 14, 8, angle), CLAY.dyed((188, 134, 70)), 2, 8)
    for along in (-6, 0, 6):
        canvas.flat(oval(*polar(along, angle, x, y), 4.5, 1, angle + 65), (232, 204, 148))


def candle(canvas: Canvas, x: float = 0, y: float = 0) -> None:
    canvas.solid(disc(x, y, 7), GOLD, 2, tone=0.8)
    canvas.flat(disc(x, y, 15), FIRELIGHT, 0.4, 15)
    canvas.solid(disc(x, y, 3.8), CHINA, 0, ink=0.3)
    canvas.flat(disc(x, y, 2.4), (255, 244, 190), 1, 1.5)


def flames(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.flat(disc(x, y, radius), (236, 100, 30), 0.5, radius * 0.7)
    heat = ((0.8, (214, 76, 26)), (0.6, (250, 148, 42)), (0.36, (255, 220, 120)))
    for share, colour in heat:
        size = radius * share
        canvas.flat(disc(x, y, size * 0.8).rough(size / 7, size / 2), colour, 0.85, 2.5)
        for _ in range(7):
            dx, dy = canvas.spot(size * 0.7)
            angle, length = -70 + dx / size * 60, size * canvas.between(0.7, 1.2)
            tongue = leaf(x + dx, y + dy, length, angle, length * 0.4, canvas.between(-3, 3))
            canvas.flat(tongue, colour, 0.8, 1.2)
    canvas.flat(disc(x, y, radius * 0.16), (255, 248, 208), 1, 3)
    for angle in spokes(canvas.random, 6, 1):
        canvas.flat(disc(*polar(radius * canvas.between(0.8, 1.2), angle, x, y), 0.9), FIRELIGHT)


def log_fire(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.flat(disc(x, y, radius * 1.25).rough(2), (34, 28, 28), 0.9, 4)
    for angle in spokes(canvas.random, 6):
        canvas.solid(rod(x, y, radius * 1.15, angle, radius / 5), BARK, 2, 5, tone=0.7)
    flames(canvas, x, y, radius)


def stool(canvas: Canvas, x: float = 0, y: float = 0) -> None:
    canvas.solid(disc(x, y, 14), OAK, 5, 3, tone=0.88)
    canvas.flat(disc(x, y, 9).outline(1), WALNUT.colour, 0.5)


def pot(canvas: Canvas, x: float = 0, y: float = 0, radius: float = 14) -> None:
    canvas.solid(disc(x, y, radius), CLAY, radius / 3, radius, tone=canvas.between(0.8, 1.1))
    canvas.solid(disc(x, y, radius * 0.55), CLAY, 1, 2, tone=1.1, ink=0.5)
    canvas.flat(disc(x, y, radius * 0.38), (40, 28, 24))


def bone(canvas: Canvas, x: float, y: float, length: float, angle: float) -> None:
    for end in (0, length):
        for side in (-90, 90):
            knuckle = disc(*polar(1.8, angle + side, *polar(end, angle, x, y)), 2.4)
            canvas.solid(knuckle, BONE, 0.5, ink=0.5)
    canvas.solid(rod(x, y, length, angle, 1.9), BONE, 0.5, ink=0.4)


def skull(canvas: Canvas, x: float = 0, y: float = 0) -> None:
    canvas.solid(box(x, y + 8, 10, 9, corner=3), BONE, 1)
    canvas.solid(oval(x, y, 9, 9.5), BONE, 1.5, 8, ink=0.6)
    for side in (-3.8, 3.8):
        canvas.flat(disc(x + side, y + 3, 2.5), INK, 0.9)
    canvas.flat(disc(x, y + 7.5, 1.1), INK, 0.8)


def stone(canvas: Canvas, x: float, y: float, radius: float, rock: Surface = ROCK) -> None:
    lump = chunk(canvas.random, x, y, radius).rough(radius / 45, 9)
    tone, ink = canvas.between(0.85, 1.12), min(0.3 + radius / 25, 0.9)
    canvas.solid(lump, rock, radius / 3.6, radius * 0.5, tone=tone, ink=ink, facets=0.8)


def toadstool(canvas: Canvas, x: float, y: float, radius: float, cap: Surface) -> None:
    shape = rosette(x, y, radius, 7, radius / 18, canvas.between(0, 90))
    canvas.solid(shape, cap, radius / 3, radius * 0.6, tone=canvas.between(0.85, 1.15))
    for angle in spokes(canvas.random, 6):
        spot = polar(radius * canvas.between(0.2, 0.7), angle, x, y)
        canvas.flat(disc(*spot, radius * canvas.between(0.07, 0.14)), (230, 232, 214), 0.85)


def coins(canvas: Canvas, x: float = 0, y: float = 0) -> None:
    for n in range(34):
        dx, dy = canvas.spot(28 - n * 0.7)
        canvas.solid(disc(x + dx, y + dy, 3.2), GOLD, 0.5, 1.5, ink=0.45)
