"""Small, flat things that mean nothing to the referee."""

from functools import partial

from scripts.art.paint.canvas import Canvas
from scripts.art.paint.shapes import box, disc, leaf, oval, polar, rod, rosette, spokes
from scripts.art.paint.surfaces import (
    BARK,
    BONE,
    CLAY,
    GOLD,
    IRON,
    LEAF,
    LIMESTONE,
    OAK,
    ROCK,
    STEEL,
    STRAW,
    WALNUT,
    Surface,
    blend,
)
from scripts.art.tiles import oddments as odd
from scripts.art.tiles.camp import bedroll, wheel
from scripts.art.tiles.floors import crack
from scripts.art.tiles.nature import fern, reed_tuft
from scripts.art.tileset import Piece, Sheet


def _pebbles(rock: Surface, canvas: Canvas) -> None:
    for size in (2.5, 3, 3, 4, 5, canvas.between(6, 10)):
        odd.stone(canvas, *canvas.spot(26), size, rock)


def _flowers(canvas: Canvas) -> None:
    colour = canvas.random.choice(((222, 218, 196), (216, 188, 84), (156, 140, 196)))
    for _ in range(8):
        x, y = canvas.spot(32)
        canvas.flat(leaf(x, y, 10, canvas.between(0, 360), 4), (58, 92, 46))
        canvas.solid(rosette(x, y, 4, 5, 2), LEAF.dyed(colour), 0.5, 1, ink=0.15)
        canvas.flat(disc(x, y, 1.1), (190, 132, 40))


def _tussock(canvas: Canvas) -> None:
    canvas.shadow(disc(0, 0, 9), 4, 0.25)
    for angle in spokes(canvas.random, 20, 2):
        blade = leaf(*canvas.spot(5), canvas.between(10, 22), angle, 3, canvas.between(-3, 3))
        colour = blend((84, 116, 56), (146, 162, 82), canvas.random.random())
        canvas.solid(blade, LEAF.dyed(colour), 0, 1, ink=0.15)


def _twig(canvas: Canvas) -> None:
    angle = canvas.between(0, 360)
    for along, turn in ((-6, 40), (6, -35)):
        canvas.solid(rod(*polar(along, angle), 18, angle + turn, 1.6, 0.8), BARK, 1, ink=0.4)
    canvas.solid(rod(*polar(-28, angle), 56, angle, 3, 1.2).rough(0.5), BARK, 1, ink=0.5)


def _lilies(canvas: Canvas) -> None:
    for angle in spokes(canvas.random, 4):
        pad = rosette(*polar(canvas.between(10, 26), angle), canvas.between(8, 12), 1, 5, angle)
        canvas.solid(pad, LEAF, 1, 2, tone=canvas.between(0.95, 1.25), ink=0.35)
    canvas.solid(rosette(0, 0, 6, 7, 3), LEAF.dyed((228, 196, 204)), 1, 3, ink=0.3)


def _toadstools(canvas: Canvas) -> None:
    for radius in (4, 5, 7):
        odd.toadstool(canvas, *canvas.spot(16), radius, CLAY.dyed((170, 84, 58)))


def _straw(canvas: Canvas) -> None:
    for _ in range(34):
        stalk = rod(*canvas.spot(28), canvas.between(8, 17), canvas.between(0, 360), 0.6)
        canvas.flat(stalk, STRAW.colour, canvas.between(0.4, 0.9))


def _spill(canvas: Canvas) -> None:
    canvas.flat(oval(4, 4, 22, 15, canvas.between(0, 180)).rough(3, 14), (52, 30, 16), 0.45)
    odd.mug(canvas, -16, -8)


def _blood(canvas: Canvas) -> None:
    canvas.flat(disc(0, 0, 15).rough(4, 12), (78, 22, 20), 0.55)
    for _ in range(12):
        canvas.flat(disc(*canvas.spot(36), canvas.between(1, 3)), (78, 22, 20), 0.55)


def _bones(canvas: Canvas) -> None:
    for _ in range(3):
        odd.bone(canvas, *canvas.spot(16), canvas.between(14, 25), canvas.between(0, 360))
    odd.skull(canvas, *canvas.spot(20))


def _skeleton(canvas: Canvas) -> None:
    canvas.solid(rod(0, -22, 32, 90, 1.8), BONE, 0.5, ink=0.5)
    for side in (-1, 1):
        for y in range(-17, 0, 5):
            rib = leaf(0, y, 13, 90 - side * 72, 3, -side * 2)
            canvas.solid(rib, BONE, 0.5, 1, ink=0.5)
        canvas.solid(oval(side * 4, 9, 5, 4), BONE, 0.5, ink=0.5)
        odd.bone(canvas, side * 15, -18, 22, 90 - side * canvas.between(15, 60))
        odd.bone(canvas, side * 6, 15, 24, 90 - side * canvas.between(5, 30))
    odd.skull(canvas, 1, -33)


def _lost_arms(canvas: Canvas) -> None:
    canvas.solid(rod(-14, 18, 52, -28, 3, 1), STEEL, 1, tone=0.9)
    canvas.solid(rod(-14, 18, 13, 152, 2), WALNUT, 1)
    canvas.solid(box(-14, 18, 17, 3.5, 62), GOLD, 1)
    canvas.solid(disc(-6, -14, 19), OAK.dyed((116, 66, 50)), 2, 6)
    canvas.solid(disc(-6, -14, 18).outline(2.5), IRON, 0, ink=0.3)
    canvas.solid(disc(-6, -14, 5), STEEL, 1, 5)


def _torch(canvas: Canvas) -> None:
    canvas.solid(rosette(0, 0, 15, 6, 3), IRON, 5, 3, tone=0.8, ink=1)
    odd.flames(canvas, 0, 1, 15)


def _cracks(canvas: Canvas) -> None:
    for _ in range(3):
        crack(canvas, 0, 0, 5)


def _puddle(canvas: Canvas) -> None:
    pool = oval(0, 0, 33, 16, canvas.between(-25, 25)).rough(3.6, 15)
    canvas.flat(pool, (40, 34, 28), 0.35, 7)
    canvas.flat(pool, (52, 60, 60), 0.6)
    canvas.flat(oval(3, 3, 20, 6, pool.angle).rough(2, 9), (138, 156, 158), 0.4, 4)


def _cobweb(canvas: Canvas) -> None:
    """Hangs from the top left corner of the picture."""
    silk, angles = (214, 214, 208), (2, 24, 46, 67, 88)
    for angle in angles:
        canvas.flat(rod(-46, -46, 84, angle, 0.7), silk, 0.6)
    for reach in range(16, 76, 11):
        for angle in angles[:-1]:
            start = polar(reach, angle, -46, -46)
            canvas.flat(leaf(*start, reach * 0.38, angle + 101, 1.3, 2), silk, 0.7)


def _papers(canvas: Canvas) -> None:
    for _ in range(4):
        card = box(*canvas.spot(17), 14, 10, canvas.between(0, 180), 1)
        canvas.solid(card, BONE, 0.5, 1, ink=0.4)
        canvas.flat(disc(card.x, card.y, 1.6), (140, 40, 36))


CLUTTER = Sheet(
    "clutter",
    96,
    10,
    ("loose",),
    (
        Piece("pebbles", partial(_pebbles, ROCK), variants=4),
        Piece("chippings", partial(_pebbles, LIMESTONE), variants=3),
        Piece("flowers", _flowers, variants=5),
        Piece("tussock", _tussock, variants=3),
        Piece("fern", partial(fern, size=20), variants=2),
        Piece("rushes", reed_tuft, variants=2),
        Piece("twig", _twig, variants=3),
        Piece("lilies", _lilies, variants=2),
        Piece("toadstools", _toadstools, variants=2),
        Piece("straw", _straw, variants=2),
        Piece("spill", _spill, variants=2),
        Piece("blood", _blood, variants=2),
        Piece("bones", _bones, variants=3),
        Piece("skeleton", _skeleton, turn=35),
        Piece("lost-arms", _lost_arms),
        Piece("cracks", _cracks, variants=3),
        Piece("puddle", _puddle, variants=3),
        Piece("torch", _torch, light=20),
        Piece("candle", odd.candle, light=5),
        Piece("stool", odd.stool),
        Piece("pot", odd.pot),
        Piece("coins", odd.coins),
        Piece("wheel", wheel),
        Piece("bedroll", bedroll, variants=3, turn=-12),
        Piece("cards", _papers),
        *Piece("cobweb", _cobweb).facing("nesw"),
    ),
)
