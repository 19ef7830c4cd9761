"""Walls that join up: thin ones on the lines between cells, and solid ones that fill cells."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from game.files.maps.painting.pieces import AROUND, CELL, joint_name
from game.files.maps.painting.tiled_xml import SECRET_DOOR, WALL
from scripts.art.paint.canvas import Canvas
from scripts.art.paint.noise import Field, ramp
from scripts.art.paint.shapes import Shape, box, chunk, polar
from scripts.art.paint.surfaces import INK, LIMESTONE, MOSS, SHADOW, STONE, Surface
from scripts.art.tiles.floors import courses
from scripts.art.tileset import BUILT_SQUARE, Piece, Sheet

_HALF = CELL // 2
_HOUSE_STONE = STONE.dyed((164, 156, 142))
_CRYPT_STONE = STONE.dyed((150, 144, 132))
_RIM = 42


def lay_stones(canvas: Canvas, run: Shape, stone: Surface, rows: int, each: float) -> None:
    """Fills a box with courses of stones about `each` long."""
    canvas.flat(run, (44, 38, 36))
    length = run.half_length * 2
    for across, width in courses(canvas.random, run.half_width * 2 - 3, rows):
        for along, size in courses(canvas.random, length, max(round(length / each), 1)):
            centre = polar(across, run.angle + 90, *polar(along, run.angle, run.x, run.y))
            block = box(*centre, size - 1.5, width - 1.2, run.angle, 3.5).rough(0.5, 8)
            canvas.solid(block, stone, 0, 3, tone=canvas.between(0.82, 1.1), ink=0.55)


def weather(canvas: Canvas) -> None:
    growth = canvas.noise(24) + canvas.noise(4) * 0.5
    canvas.stain(MOSS.colour, ramp(growth, 0.4, 1.6) * 0.7)


def _thin_wall(arms: list[float], ruined: bool, canvas: Canvas) -> None:
    stone, width = (LIMESTONE, 42) if ruined else (_HOUSE_STONE, 32)
    nearest: Field = np.full(canvas.alpha.shape, np.inf)
    for angle in arms:
        along, across = polar(1, angle)
        x, y = canvas.x - 5, canvas.y - 7
        ahead = np.minimum(x * along + y * across, 0)
        nearest = np.minimum(nearest, np.hypot(ahead, y * along - x * across))
    canvas.wash(SHADOW, ramp(nearest, 52, 6) * 0.62)
    if len(arms) == 2 and abs(arms[0] - arms[1]) == 180:
        canvas.flat(box(0, 0, CELL * 2, width + 2, arms[0]), INK)
        lay_stones(canvas, box(0, 0, CELL, width, arms[0]), stone, 2, 32)
    else:
        for angle in arms:
            canvas.flat(box(*polar(CELL, angle), CELL * 2, width + 2, angle), INK)
            lay_stones(canvas, box(*polar(_HALF / 2, angle), _HALF, width, angle), stone, 2, 30)
        _wall_end(canvas, stone, width, ruined and len(arms) == 1)
    if ruined:
        weather(canvas)


def _wall_end(canvas: Canvas, stone: Surface, width: float, broken: bool) -> None:
    if not broken:
        canvas.solid(box(0, 0, width + 4, width + 4, corner=4).rough(0.4), stone, 1, 4, ink=1)
        return
    for size, spread in ((5, 38),) * 7 + ((13, 17),) * 5:
        lump = chunk(canvas.random, *canvas.spot(spread), size, 5)
        canvas.solid(lump, stone, 2, 4, tone=canvas.between(0.8, 1.05), facets=0.8)


def _thin_pieces(style: str, ruined: bool) -> Iterator[Piece]:
    for sides in list(product((False, True), repeat=4))[1:]:
        arms = [90.0 * n - 90 for n, side in enumerate(sides) if side]
        name = joint_name(style, [on for side in sides for on in (side, False)])
        straight = len(arms) == 2 and sides[0] == sides[2]
        paint = partial(_thin_wall, arms, ruined)
        yield Piece(name, paint, variants=4 if straight else 1, joins=(style, name.split()[1]))


def _solid_wall(joined: list[bool], canvas: Canvas) -> None:
    # Shadows add up as absorbed light does, so neighbours' shadows meet without a seam.
    x, y = canvas.x - 3, canvas.y - 4
    spread = ramp(np.abs(x), _HALF + 28, _HALF - 28) * ramp(np.abs(y), _HALF + 28, _HALF - 28)
    canvas.wash(SHADOW, 1 - np.exp(-2.2 * spread))
    for (dx, dy), wall in zip(AROUND, joined, strict=True):
        if wall:
            outside = np.maximum(np.abs(canvas.x - dx * CELL), np.abs(canvas.y - dy * CELL)) > _HALF
            canvas.keep(outside.astype(float))
    inside = (np.maximum(np.abs(canvas.x), np.abs(canvas.y)) < _HALF).astype(float)
    fleck = 1 + canvas.noise(9) * 0.05 + canvas.noise(3) * 0.04
    canvas.wash(fleck[..., None] * np.array((38, 36, 42)), inside)
    inset = _HALF - _RIM / 2
    for n in range(0, 8, 2):
        if not joined[n]:
            run = box(AROUND[n][0] * inset, AROUND[n][1] * inset, CELL, _RIM, n * 45, 0)
            lay_stones(canvas, run, _CRYPT_STONE, 2, 40)
    for n in range(1, 8, 2):
        if not joined[n] and joined[n - 1] == joined[(n + 1) % 8]:
            quoin = box(AROUND[n][0] * inset, AROUND[n][1] * inset, _RIM - 2, _RIM - 2)
            canvas.solid(quoin, _CRYPT_STONE, 0, 4, ink=1)


def _solid_pieces() -> Iterator[Piece]:
    names = (joint_name("masonry", list(on)) for on in product((False, True), repeat=8))
    for name in dict.fromkeys(names):
        sides = name.split()[1]
        joined = [side == "1" for side in sides.split(",")]
        common = sum(joined) in (5, 8) or (sum(joined) == 2 and joined[0] == joined[4])
        paint = partial(_solid_wall, joined)
        yield Piece(name, paint, WALL, 3 if common else 1, joins=("masonry", sides))
    across = partial(_solid_wall, [n in (2, 6) for n in range(8)])
    down = partial(_solid_wall, [n in (0, 4) for n in range(8)])
    yield Piece("secret-door-across", across, SECRET_DOOR)
    yield Piece("secret-door-down", down, SECRET_DOOR)


THIN_WALLS = Sheet(
    "thin-walls",
    CELL,
    7,
    BUILT_SQUARE,
    (
        *_thin_pieces("house", False),
        *_thin_pieces("ruin", True),
        Piece("ruin-post", partial(_thin_wall, [], True)),
    ),
    on_corners=True,
)
SOLID_WALLS = Sheet("solid-walls", 192, 10, BUILT_SQUARE, tuple(_solid_pieces()))
