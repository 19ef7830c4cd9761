"""Rugs, laid as blocks of unmarked tiles."""

from functools import partial

from game.files.maps.painting.pieces import CELL
from scripts.art.paint.canvas import Canvas
from scripts.art.paint.noise import ramp
from scripts.art.paint.shapes import box, leaf, rod
from scripts.art.paint.surfaces import BONE, RED_CLOTH, Colour
from scripts.art.tileset import BUILT_SQUARE, Piece, Sheet

_THREAD = (176, 144, 90)
_RED, _BLUE, _GREEN = (116, 48, 44), (52, 56, 72), (56, 80, 70)


def _steps(length: float, gap: float) -> list[float]:
    count = round(length / gap)
    return [length * (n / count - 0.5) for n in range(count + 1)]


def _weave(size: tuple[int, int], field: Colour, border: Colour, canvas: Canvas) -> None:
    length, width = size[0] * CELL - 44, size[1] * CELL - 36
    band = min(28, width / 6)
    for y in _steps(width - 10, 6):
        for side in (-1, 1):
            tassel = rod(side * length / 2, y, 11, 90 - side * canvas.between(78, 102), 1.2)
            canvas.flat(tassel, BONE.colour, 0.65)
    inner = box(0, 0, length - band * 2, width - band * 2)
    canvas.solid(box(0, 0, length, width).rough(0.5, 30), RED_CLOTH.dyed(border), 1, 2)
    canvas.solid(inner, RED_CLOTH.dyed(field), 0, 1, ink=0.3)
    for seam in (inner, box(0, 0, length - 7, width - 7)):
        canvas.flat(seam.outline(2), _THREAD, 0.7)
    dx, dy = length - band - 3, width - band - 3
    studs = {(x, side * dy / 2) for x in _steps(dx, 22) for side in (-1, 1)}
    studs |= {(side * dx / 2, y) for y in _steps(dy, 22) for side in (-1, 1)}
    for x, y in sorted(studs):
        canvas.flat(box(x, y, band / 3, band / 3, 45, 0), _THREAD, 0.6)
    motif = inner.half_width * 1.1
    for x in _steps(inner.half_length * 2 - motif * 1.8, motif * 1.5):
        canvas.flat(box(x, 0, motif, motif, 45), border, 0.9)
        canvas.flat(box(x, 0, motif, motif, 45).outline(2), _THREAD, 0.7)
        for angle in range(0, 360, 45):
            canvas.flat(leaf(x, 0, motif * 0.42, angle, motif / 8), _THREAD, 0.65)
    canvas.stain((70, 58, 50), ramp(canvas.noise(50) + canvas.noise(2.5) * 0.6, -1.5, 3) * 0.5)


RUGS = Sheet(
    "rugs",
    CELL,
    8,
    BUILT_SQUARE,
    tuple(
        Piece(name, partial(_weave, size, field, border), size=size)
        for name, size, field, border in (
            ("dining-rug", (6, 3), _GREEN, _RED),
            ("hearth-rug", (4, 2), _RED, _BLUE),
            ("runner", (4, 1), _BLUE, _RED),
            ("mat", (2, 1), _GREEN, _BLUE),
            ("aisle-carpet", (8, 2), (96, 42, 44), (66, 38, 44)),
        )
    ),
)
