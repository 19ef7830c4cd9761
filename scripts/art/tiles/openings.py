"""What fills a gap in a wall. The game draws the leaves of doors itself."""

from functools import partial

from game.files.maps.painting.pieces import CELL
from game.files.maps.painting.tiled_xml import DOOR, LOCKED_DOOR
from scripts.art.paint.canvas import Canvas
from scripts.art.paint.shapes import box
from scripts.art.paint.surfaces import LIMESTONE, STEEL, STONE, WALNUT
from scripts.art.tileset import Piece

_EDGE = -CELL / 2


def _threshold(canvas: Canvas) -> None:
    canvas.solid(box(0, _EDGE, CELL - 2, 28), STONE, 1, 2, tone=0.85, ink=0.5)


def _window(canvas: Canvas) -> None:
    canvas.solid(box(0, _EDGE, CELL - 16, 36), WALNUT, 7, tone=1.2, ink=1)
    for x in (-29, 0, 29):
        canvas.solid(box(x, _EDGE, 26, 17, corner=1), STEEL.dyed((138, 184, 204)), 0, 2)
        canvas.flat(box(x - 3, _EDGE, 16, 3, -50), (236, 246, 250), 0.6)


def _sill(canvas: Canvas) -> None:
    canvas.solid(box(0, _EDGE, CELL - 16, 30).rough(0.6), LIMESTONE, 4, 3, tone=0.72)
    for x in (-20, 20):
        canvas.solid(box(x, _EDGE, 13, 24, corner=4), LIMESTONE, 4, 4)


def _doorway(cells: int, canvas: Canvas) -> None:
    half = cells * CELL / 2
    canvas.solid(box(0, 0, half * 2 - 4, 40), STONE, 1, 2, tone=0.9, ink=0.5)
    for side in (-1, 1):
        canvas.solid(box(side * (half - 5), 0, 22, 54), LIMESTONE, 5, 4, tone=0.9, ink=1)


OPENINGS = (
    *Piece("threshold", _threshold).facing("nw"),
    *Piece("window", _window).facing("nw"),
    *Piece("sill", _sill).facing("nw"),
    *Piece("doorway", partial(_doorway, 1), DOOR).facing("ne"),
    *Piece("locked-doorway", partial(_doorway, 1), LOCKED_DOOR).facing("ne"),
)
