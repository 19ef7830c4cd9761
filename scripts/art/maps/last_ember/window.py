"""The picture that the players are shown: a window of coloured glass, which holds two clues."""

from pathlib import Path

import numpy as np
import pygame

from game.draw.primitives import text
from scripts.art.paint.canvas import Canvas
from scripts.art.paint.noise import Field, crazing, ramp
from scripts.art.paint.shapes import Shape, box, disc, leaf, oval, polar, rod, rosette
from scripts.art.paint.surfaces import INK, LIMESTONE, SLATE, STONE, Colour

_WIDTH, _HEIGHT = 1200, 900
_RHYME = ("Tread where the wax has dripped before.", "Where no flame stands, there stands a door.")
_LIGHTS = (-405, -135, 135, 405)
_ROBES: tuple[Colour, ...] = ((186, 44, 48), (52, 140, 84), (132, 70, 160))
_AMBER, _WAX, _SKIN = (250, 186, 56), (250, 236, 196), (232, 186, 146)
_ROSE = (0, -305, 112)


def _lancet(x: float, y: float, width: float, height: float) -> Shape:
    """A pointed arch."""
    spring = width * 0.866 - height / 2

    def distance(u: Field, v: Field) -> Field:
        side = np.hypot(np.abs(u) + width / 2, np.minimum(v - spring, 0)) - width
        return np.asarray(np.maximum(side, v - height / 2))

    return Shape(x, y, width / 2, height / 2, distance)


def _pane(glass: Canvas, shape: Shape, colour: Colour) -> None:
    glass.flat(shape, colour)
    glass.flat(shape.outline(9), INK, 0.22, 7)
    glass.flat(shape.outline(4), INK)


def _candle(glass: Canvas, x: float, y: float, *, lit: bool) -> None:
    if lit:
        _pane(glass, disc(x, y - 62, 27), (240, 124, 40))
        glass.flat(leaf(x, y - 40, 44, -90, 20, 2), (255, 246, 190))
    _pane(glass, box(x, y, 17, 76, corner=4), _WAX)


def _keeper(glass: Canvas, x: float, robe: Colour) -> None:
    shade = (robe[0] * 0.68, robe[1] * 0.68, robe[2] * 0.68)
    _pane(glass, rosette(x - 10, -84, 54, 14, 5), _AMBER)
    _pane(glass, rod(x - 10, -14, 190, 90, 44, 66), shade)
    for lean in (-7, 7, 0):
        _pane(glass, leaf(x - 10 - lean * 2, -36, 290, 90 + lean, 38), robe)
    _pane(glass, oval(x - 10, -78, 42, 35, 90), shade)
    _pane(glass, oval(x - 8, -74, 29, 23, 90), _SKIN)
    for side in (-1, 1):
        glass.flat(leaf(x - 15 + side * 10, -79, 14, 0, 2.5, 2.5), INK)
    glass.flat(rod(x - 7, -77, 11, 84, 1), INK, 0.7)
    glass.flat(leaf(x - 14, -59, 13, 0, 2, 1.5), INK)
    _pane(glass, rod(x - 30, 6, 66, 24, 17, 20), robe)
    _candle(glass, x + 52, 14, lit=True)
    _pane(glass, oval(x + 48, 38, 16, 12), _SKIN)


def _door(glass: Canvas, x: float) -> None:
    """Where a fourth keeper would be, with a candle that its draught has blown out."""
    _pane(glass, _lancet(x, 66, 144, 310), (128, 136, 160))
    _pane(glass, _lancet(x, 78, 110, 286), (16, 18, 40))
    for step in range(26):
        wisp = disc(x - step**1.5 / 4 + np.sin(step / 2.6) * 9, 128 - step * 5, 2 + step / 7)
        glass.flat(wisp, (196, 204, 226), 0.75 - step / 42, 3)
    glass.flat(rod(x, 142, 9, -90, 1.5), (150, 150, 160))
    _candle(glass, x, 180, lit=False)


def _glass() -> Canvas:
    glass = Canvas(_WIDTH, _HEIGHT, "glass")
    lead, tone = (each[:_HEIGHT] for each in crazing(_WIDTH, 520, 5, wobble=0.6))
    glass.wash(np.array((38, 76, 160)) + tone[..., None] * np.array((14, 26, 36)))
    glass.wash(INK, ramp(lead, 2.2, 1.2))
    for x, robe in zip(_LIGHTS, _ROBES, strict=False):
        _keeper(glass, x, robe)
    _door(glass, _LIGHTS[-1])
    _pane(glass, box(0, 246, _WIDTH, 56), (112, 62, 44))
    for n, x in enumerate(range(-496, 500, 30)):
        _pane(glass, disc(x, 238 + n % 2 * 13, 7 + n % 3 * 1.5), _WAX)
    x, y, radius = _ROSE
    _pane(glass, disc(x, y, radius), (150, 30, 44))
    for first, length, colour in ((15, 104, (238, 112, 36)), (0, 84, _AMBER)):
        for angle in range(first, 360, 30):
            _pane(glass, leaf(*polar(8, angle, x, y), length, angle, 27, 4), colour)
    _pane(glass, disc(x, y, 30), (255, 248, 206))
    glass.colour *= (1 + glass.noise(26) * 0.06 + glass.noise(4) * 0.025)[..., None]
    return glass


def _openings() -> list[Shape]:
    return [disc(*_ROSE), *(_lancet(x, 26, 214, 490) for x in _LIGHTS)]


def write_picture(path: Path) -> None:
    wall = Canvas(_WIDTH, _HEIGHT, "wall")
    wall.wash((24, 22, 26))
    for row, y in enumerate(range(-450, 500, 64)):
        for x in range(-660 + row % 2 * 62, 700, 124):
            ashlar = box(x, y, 120, 60, corner=4).rough(0.8)
            wall.solid(ashlar, SLATE, 0, 4, tone=wall.between(0.55, 0.72), ink=0.4)
    holes = Canvas(_WIDTH, _HEIGHT, "holes")
    for opening in _openings():
        holes.flat(opening, INK)
        wall.flat(opening, (210, 150, 96), 0.4, 60)
    wall.wash(np.clip(_glass().colour, 0, 255), holes.alpha)
    for opening in _openings():
        wall.solid(opening.outline(22), STONE, 5, 9, tone=0.85, ink=1)
    wall.solid(box(0, 362, 860, 128, corner=8).rough(0.8), LIMESTONE, 8, 7, facets=0.8)
    wall.colour *= (1 - ramp(np.hypot(wall.x / 1.25, wall.y), 380, 760) * 0.7)[..., None]
    picture = pygame.surfarray.make_surface(np.clip(wall.colour, 0, 255).swapaxes(0, 1))
    for line, y in zip(_RHYME, (786, 836), strict=True):
        for drop, colour in ((2, (214, 206, 186)), (0, (52, 42, 36))):
            letters = text.render(line, 34, colour, bold=True)
            picture.blit(letters, letters.get_rect(center=(_WIDTH // 2, y + drop)))
    pygame.image.save(picture, path)
