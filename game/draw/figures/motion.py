"""What is in motion over the mat: sliding figures, shots, and results that float up."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import pygame

from game.battle.model.figure import FigureId
from game.battle.model.powers import Kind, Power
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.theme import Colour
from game.grid.cells import Point, between

_FADES_FROM = 0.8
_RISE = 10
_DODGES = sorted(
    ((x / 3, y / 2) for x in range(-9, 10) for y in range(-10, 7)),
    key=lambda dodge: (math.hypot(2 * dodge[0], dodge[1] * (1 if dodge[1] < 0 else 1.5)), dodge),
)
"""Where balloons try to stand, in their own widths and heights from home. The best is first."""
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
    for_players: str = ""
    """Its words on the table screen. With none, it is not shown there."""


@dataclass(frozen=True)
class Motion:
    places: Mapping[FigureId, Point] = field(default_factory=dict)
    shot: Shot | None = None
    notes: tuple[Note, ...] = ()


def power_colour(power: Power) -> Colour:
    return _ELEMENTS.get(power.kind, _MAGIC if power.is_harmful else theme.GOOD)


def along(points: Sequence[Point], share: float) -> Point:
    """The point that is this share of the way along a line."""
    left = share * sum(math.dist(a, b) for a, b in pairwise(points))
    for a, b in pairwise(points):
        if left < (length := math.dist(a, b)):
            return between(a, b, left / length)
        left -= length
    return points[-1]


def draw_motion(
    surface: pygame.Surface, camera: Camera, motion: Motion, unit: float, room: pygame.Rect
) -> list[pygame.Rect]:
    """All but the figures. Returns where it drew.

    `unit` is pixels to a unit of text size, and `room` is what no panel will cover.
    """
    drawn = [_draw_shot(surface, camera, motion.shot)] if motion.shot else []
    if not motion.notes:
        return drawn
    stacks: dict[FigureId, list[Note]] = {}
    for note in motion.notes:
        stacks.setdefault(note.figure, []).append(note)
    small, size = round(theme.SMALL * unit), round(theme.LARGE * unit)
    homes = [_home(camera, stack, unit, size) for stack in stacks.values()]
    if any(len(home.collidelistall(homes)) > 1 for home in homes):
        # In a crowd the balloons shrink towards a cell's width, so that fewer have to make way.
        size = round(max(small * 0.9, min(size, camera.scale / 4)))
        homes = [_home(camera, stack, unit, size) for stack in stacks.values()]
    places = _spread_out(homes, room)
    for stack, home, place in zip(stacks.values(), homes, places, strict=True):
        if place != home:
            drawn.append(_draw_string(surface, camera, stack[-1], place, unit))
    for stack, place in zip(stacks.values(), places, strict=True):
        foot = place.bottom
        for note in stack:
            drawn.append(_draw_note(surface, note, (place.centerx, foot), unit, size))
            foot -= _balloon_size(note, unit, size)[1]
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


def _balloon_size(note: Note, unit: float, size: int) -> tuple[int, int]:
    """That of its one or two pills."""
    pills = [(note.words, size), *[(note.working, round(theme.SMALL * unit))] * bool(note.working)]
    widths, heights = zip(*(shapes.pill_size(*pill) for pill in pills), strict=True)
    return max(widths), sum(heights)


def _home(camera: Camera, stack: list[Note], unit: float, size: int) -> pygame.Rect:
    """Where one figure's balloons would stand if no other had any: on its head."""
    widths, heights = zip(*(_balloon_size(note, unit, size) for note in stack), strict=True)
    x, y = camera.to_screen(stack[0].at)
    foot = x, y - camera.scale * 0.15 - _RISE * unit
    return pygame.Rect(0, 0, max(widths), sum(heights)).move_to(midbottom=foot)


def _spread_out(homes: list[pygame.Rect], room: pygame.Rect) -> list[pygame.Rect]:
    """The older keep their places, and each newer one takes the nearest that is free."""
    places: list[pygame.Rect] = []
    for home in homes:
        tries = (home.move(x * home.width, y * home.height).clamp(room) for x, y in _DODGES)
        free = (place for place in tries if place.collidelist(places) < 0)
        places.append(next(free, home.clamp(room)))
    return places


def _strength(note: Note) -> float:
    return min(1, (1 - note.age) / (1 - _FADES_FROM))


def _draw_string(
    surface: pygame.Surface, camera: Camera, note: Note, place: pygame.Rect, unit: float
) -> pygame.Rect:
    """Ties a balloon that has had to make way to its figure."""
    head = camera.to_screen(note.at)
    head = between(
        head, place.center, min(1, camera.scale / 3 / (math.dist(head, place.center) or 1))
    )
    if not surface.get_clip().collidepoint(head):
        return place
    ink = theme.faded(theme.WHITE, _strength(note))
    shapes.polyline(surface, [head, place.center], ink, 1.5 * unit)
    shapes.disc(surface, head, 3 * unit, ink)
    return shapes.bounds([head, place.center], 5 * unit)


def _draw_note(
    surface: pygame.Surface, note: Note, foot: tuple[int, int], unit: float, size: int
) -> pygame.Rect:
    """A balloon, rising to rest on `foot`: the result under its sum. Returns its place."""
    small, (width, height) = round(theme.SMALL * unit), _balloon_size(note, unit, size)
    balloon = pygame.Surface((width + size, height + size // 2), pygame.SRCALPHA)
    fill, ink = theme.BAD if note.hurts else theme.GOOD if note.helps else theme.TEXT, theme.INK
    at = balloon.get_rect().midbottom
    result = shapes.pill(balloon, note.words, at, size, ink, fill, anchor="midbottom", border=ink)
    if note.working:
        shapes.pill(balloon, note.working, result.midtop, small, anchor="midbottom")
    balloon.set_alpha(round(255 * _strength(note)))
    still_to_rise = _RISE * unit * math.exp(-8 * note.age)
    return surface.blit(balloon, balloon.get_rect(midbottom=(foot[0], foot[1] + still_to_rise)))
