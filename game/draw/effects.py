"""What is in motion over the mat: sliding figures, shots, and results that float up."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import pygame

from game.battle.figure import FigureId
from game.battle.powers import Kind, Power
from game.draw import shapes, text, theme
from game.draw.camera import Camera
from game.draw.theme import Colour
from game.grid.cells import Point

_FADES_FROM = 0.8
_FEW = 2
_MAGIC: Colour = (204, 156, 255)
_ELEMENTS: dict[Kind | None, Colour] = {
    "fire": (255, 140, 56),
    "cold": (130, 222, 255),
    "lightning": (255, 240, 130),
    "acid": (186, 232, 84),
    "poison": (186, 232, 84),
    "web": (232, 232, 232),
}


@dataclass(frozen=True)
class Shot:
    start: Point
    end: Point
    flown: float
    """0 to 1."""
    glow: Colour | None = None
    """It is a power and not an arrow."""


@dataclass(frozen=True)
class Note:
    figure: FigureId
    at: Point
    words: str
    hurts: bool = False
    working: str = ""
    """The sum behind it."""
    age: float = 0
    """0 to 1."""
    helps: bool = False


@dataclass(frozen=True)
class Motion:
    places: Mapping[FigureId, Point] = field(default_factory=dict)
    shot: Shot | None = None
    notes: tuple[Note, ...] = ()


def between(a: Point, b: Point, part: float) -> Point:
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part


def power_colour(power: Power) -> Colour:
    return _ELEMENTS.get(power.kind, _MAGIC if power.is_harmful else theme.GOOD)


def draw_motion(
    surface: pygame.Surface, camera: Camera, motion: Motion, unit: float
) -> list[pygame.Rect]:
    """All but the figures. `unit` is pixels to a unit of text size. Returns where it drew."""
    drawn = [_draw_shot(surface, camera, motion.shot)] if motion.shot else []
    # In a crowd the balloons shrink towards a cell's width, so that each stays over its figure.
    crowded = len({note.figure for note in motion.notes}) > _FEW
    size = theme.LARGE * unit
    size = max(theme.SMALL * unit * 0.9, min(size, camera.scale / 4)) if crowded else size
    stacked: dict[FigureId, int] = {}
    for note in motion.notes:
        lift = stacked.get(note.figure, 0)
        height, place = _draw_note(surface, camera, note, unit, round(size), lift)
        stacked[note.figure] = lift + height
        drawn.append(place)
    return drawn


def _draw_shot(surface: pygame.Surface, camera: Camera, shot: Shot) -> pygame.Rect:
    start, end = camera.to_screen(shot.start), camera.to_screen(shot.end)
    length = 0.7 * camera.scale
    tip = between(start, end, shot.flown)
    flown = math.dist(start, tip)
    if shot.glow:
        shapes.polyline(surface, [start, tip], theme.faded(shot.glow, 0.6), camera.scale / 10)
        shapes.disc(surface, tip, camera.scale / 4, theme.faded(shot.glow, 0.6))
        shapes.disc(surface, tip, camera.scale / 9, theme.WHITE)
    elif flown > 1:
        tail = between(tip, start, min(1, length / flown))
        width = max(2.0, camera.scale / 18)
        shapes.polyline(surface, [start, tip], theme.faded(theme.WHITE, 0.25), width)
        shapes.polyline(surface, [tail, tip], theme.INK, 2 * width)
        shapes.polyline(surface, [tail, tip], theme.WHITE, width)
        shapes.arrow_head(surface, tail, tip, theme.WHITE, length / 2.5)
    return shapes.bounds([start, tip], length)


def _draw_note(
    surface: pygame.Surface, camera: Camera, note: Note, unit: float, size: int, lift: int
) -> tuple[int, pygame.Rect]:
    """A balloon on the figure's head: the result under its sum. Returns its height and place."""
    small = round(theme.SMALL * unit)
    width = max(text.width(note.words, size, True), text.width(note.working, small, True))
    balloon = pygame.Surface((width + 2 * (size + small), 2 * (size + small)), pygame.SRCALPHA)
    fill, ink = theme.BAD if note.hurts else theme.GOOD if note.helps else theme.TEXT, theme.INK
    foot = balloon.get_rect().midbottom
    result = shapes.pill(balloon, note.words, foot, size, ink, fill, anchor="midbottom", border=ink)
    if note.working:
        working = shapes.pill(balloon, note.working, result.midtop, small, anchor="midbottom")
        result = result.union(working)
    balloon.set_alpha(round(255 * min(1, (1 - note.age) / (1 - _FADES_FROM))))
    x, y = camera.to_screen(note.at)
    rise = camera.scale * 0.15 + 10 * unit * (1 - math.exp(-8 * note.age))
    place = balloon.get_rect(midbottom=(x, y - rise - lift)).clamp(surface.get_clip())
    return result.height, surface.blit(balloon, place)
