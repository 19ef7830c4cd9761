"""Figures' tokens. They are designed on a base of radius 50 about the origin."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import pygame

from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.battle.model.stats import Crop
from game.board.templates import CORNERS
from game.draw.figures.badges import paint_badges, paint_sleeper
from game.draw.primitives import icons, shapes, text, theme
from game.draw.primitives.camera import Pixel
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.sprites import blank, decoded_picture, from_svg, kept, svg_colour, tinted
from game.draw.primitives.theme import Colour, mix
from game.grid.cells import Cell, Point
from game.grid.footprints import TINY, Size, footprint, middle, span
from game.grid.grid import Grid

_SQUARE_BASES: dict[Size, float] = {
    "fine": 0.44, "diminutive": 0.5, "tiny": 0.56, "small": 0.8, "medium": 0.9,
}  # fmt: skip
_TINY_APART = 0.48
_LIFT = 0.12
_HEX_BASES: dict[Size, float] = {"large": 1.55, "huge": 2.55, "gargantuan": 3.3, "colossal": 5.1}
_REACH = 62
"""How far the shadow and the badges go."""
_CANVASES = (96, 192, 384)
"""A token is painted at one of a few sizes and shrunk, so that a zoom seldom paints it again."""
_LARGEST_PORTRAIT = 1024
_USUAL_CROP = Crop()
_IVORY = (252, 247, 234)
_DARK = svg_colour(theme.INK)
_SHADOW = "".join(f'<circle cx="1.5" cy="4" r="{r}" fill-opacity="0.075"/>' for r in range(48, 56))
_NUMBER_AT, _NUMBER_SIZE = (32, 33), 29
CLEAR_OF_THE_NUMBER = 0.46, 1.29
"""The part of a ring round a token that misses its number, in turns clockwise from the top."""
_LEAST_NUMBER_PIXELS, _MOST_NUMBER_GROWTH = 13, 1.4
"""A small token's number is enlarged, as far as leaves its emblem clear."""
# Each side's marks on the rim: how many, and the share of the rim that they take.
_RIM_MARKS = ((0, 0.0), (12, 0.3), (4, 0.42), (24, 0.36), (3, 0.2), (8, 0.62), (2, 0.3))


def base_width(grid: Grid, size: Size) -> float:
    """A token's diameter, in cells."""
    if size in _SQUARE_BASES:
        return _SQUARE_BASES[size]
    return _HEX_BASES[size] if grid.is_hex else span(size) - 0.15


_middle = lru_cache(4096)(middle)


def centre_of(state: State, figure: Figure) -> Point:
    x, y = _middle(state.terrain.grid, figure.cell, figure.stats.size)
    if figure.height and not figure.miniature:
        y -= _LIFT
    if figure.stats.size not in TINY:
        return x, y
    # In a corner, so that it shows beside whoever shares its cell.
    across, down = CORNERS[(figure.number or 0) % len(CORNERS)]
    return x + (across - 0.5) * _TINY_APART, y + (down - 0.5) * _TINY_APART


def cells_covered(grid: Grid, figure: Figure, places: Iterable[Position]) -> set[Cell]:
    cells = (at for at in places if isinstance(at, Cell))
    return {cell for at in cells for cell in footprint(grid, at, figure.stats.size)}


@dataclass(frozen=True, slots=True)
class Token:
    side: int
    """The side's index, which sets the colour and the pattern on the rim."""
    emblem: str
    """One of `icons.emblem_names()`. Any other word is shown as its initial."""
    number: int | None = None
    health: float | None = None
    """From 0 to 1. The wound ring shows below 1, and never for None."""
    badges: tuple[str, ...] = ()
    """From `badges_of`."""
    fallen: bool = False
    dead: bool = False
    hidden: bool = False
    """Ghosted, as the GM sees a figure that the players do not."""
    miniature: bool = False
    """Just a ring to stand a real figure on."""
    picture: bytes | None = None
    """An image file's content, shown in place of the emblem if it can be read."""
    crop: Crop = _USUAL_CROP


def draw_token(
    surface: pygame.Surface,
    token: Token,
    centre: Pixel,
    diameter_x: float,
    diameter_y: float | None = None,
) -> None:
    """The base is this large, in pixels. Its shadow and badges reach a little beyond it."""
    picture = token_picture(token, round(diameter_x), round(diameter_y or diameter_x))
    surface.blit(picture, picture.get_rect(center=(round(centre[0]), round(centre[1]))))


@lru_cache(64)
def picture_size(diameter_x: int, diameter_y: int) -> tuple[int, int]:
    width, height = (max(2, 2 * round(d * _REACH / 100)) for d in (diameter_x, diameter_y))
    return width, height


@kept(megabytes=32)
def token_picture(token: Token, diameter_x: int, diameter_y: int) -> pygame.Surface:
    """The token in the middle of a clear surface. Copy it before fading it."""
    width, height = picture_size(diameter_x, diameter_y)
    side = max(width, height)
    legible = _LEAST_NUMBER_PIXELS * 2 * _REACH / (_NUMBER_SIZE * side)
    growth = min(_MOST_NUMBER_GROWTH, max(1, round(legible * 5) / 5))
    canvas = _paint(token, _canvas_for(side), growth)
    picture = pygame.transform.smoothscale(canvas, (width, height))
    return tinted(picture, theme.faded(theme.WHITE, 0.62)) if token.hidden else picture


def priming(token: Token, diameter_x: int, diameter_y: int) -> PaintJob[None]:
    """Does the slow part of `token_picture`, a piece at a time."""
    for body in _layers(token):
        yield
        _layer(body, _canvas_for(max(picture_size(diameter_x, diameter_y))))
    yield


def _canvas_for(side: int) -> int:
    return next((each for each in _CANVASES if each >= 2 * side), max(side, _CANVASES[-1]))


def _layers(token: Token) -> Iterable[str]:
    return filter(None, _stand(token) if token.miniature else _base(token))


def health_colour(health: float) -> Colour:
    return theme.GOOD if health > 0.5 else theme.WARNING if health > 0.25 else theme.BAD


@kept(megabytes=32)
def _paint(token: Token, side: int, number_growth: float) -> pygame.Surface:
    canvas = blank((side, side))
    for body in _layers(token):
        canvas.blit(_layer(body, side))
    unit = side / (2 * _REACH)
    if not token.miniature:
        _paint_face(canvas, token, unit)
    if token.fallen or token.dead:
        canvas.blit(_layer(_cross() if token.dead else _slash(), side))
    if "sleep" in token.badges and not token.fallen:
        paint_sleeper(canvas, unit)
    is_in_hiding = token.hidden and "invisible" not in token.badges
    paint_badges(canvas, (*token.badges, *["eye-off"] * is_in_hiding), unit, number_growth)
    if token.number is not None:
        centre = (_REACH + _NUMBER_AT[0]) * unit, (_REACH + _NUMBER_AT[1]) * unit
        _paint_number(canvas, token.number, _colour(token), centre, unit * number_growth)
    return canvas


@kept(megabytes=16)
def _layer(body: str, side: int) -> pygame.Surface:
    return from_svg(body, (-_REACH, -_REACH, 2 * _REACH, 2 * _REACH), side)


def _colour(token: Token) -> Colour:
    greyness = 0.8 if token.dead else 0.5 if token.fallen else 0
    return mix(theme.side_colour(token.side), (78, 78, 82), greyness)


def _gradient(name: str, top: Colour, bottom: Colour) -> str:
    return (
        f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" x1="-18" y1="-46" x2="18"'
        f' y2="46"><stop offset="0" stop-color="{svg_colour(top)}"/>'
        f'<stop offset="1" stop-color="{svg_colour(bottom)}"/></linearGradient>'
    )


def _arc(radius: float, start: float, end: float, colour: Colour, width: float) -> str:
    return (
        f'<path d="{shapes.arc_path(radius, start, end)}" fill="none" stroke-width="{width}"'
        f' stroke="{svg_colour(colour)}" stroke-opacity="{theme.opacity(colour) / 255}"/>'
    )


def _rim_marks(side: int, radius: float, width: float) -> str:
    count, share = _RIM_MARKS[side % len(_RIM_MARKS)]
    colour = theme.faded(theme.INK, 0.5)
    return "".join(
        _arc(radius, (mark - share / 2) / count, (mark + share / 2) / count, colour, width)
        for mark in range(count)
    )


def _wound_ring(token: Token, radius: float) -> str:
    if token.health is None or not 0 < token.health < 1 or token.dead:
        return ""
    # A scratch must show, and so must a last hit point.
    shown = min(0.96, max(0.04, token.health))
    return _arc(radius, 0, shown, health_colour(token.health), 4.2)


def _base(token: Token) -> tuple[str, ...]:
    """In layers, since each is slow to paint and most are shared between tokens."""
    colour = _colour(token)
    shadow = "" if token.hidden or token.dead else _SHADOW
    face = _face(colour, _face_radius(token))
    return shadow, _rim(token.side, colour), face, _wound_ring(token, 39)


@lru_cache(32)
def _rim(side: int, colour: Colour) -> str:
    return (
        f"<defs>{_gradient('rim', mix(colour, theme.WHITE, 0.3), mix(colour, theme.INK, 0.2))}"
        f'</defs><circle r="50" fill="{_DARK}"/><circle r="48.5" fill="url(#rim)"/>'
        f"{_rim_marks(side, 45.2, 6.8)}"
        f"{_arc(47.7, -0.3, 0.14, theme.faded(theme.WHITE, 0.35), 1.2)}"
        f'<circle r="42" fill="{_DARK}"/>'
    )


def _face(colour: Colour, radius: float) -> str:
    # Every face is dark enough for an ivory emblem, whatever the side's colour.
    face = mix(colour, theme.INK, max(0.08, 1 - 112 / pygame.Color(colour).grayscale().r))
    gradient = _gradient("face", face, mix(face, theme.INK, 0.45))
    return f'<defs>{gradient}</defs><circle r="{radius}" fill="url(#face)"/>'


def _face_radius(token: Token) -> float:
    return 40.8 if token.health is None or token.health >= 1 else 36


def _stand(token: Token) -> tuple[str, ...]:
    ring = _arc(45, 0, 1, theme.faded(theme.INK, 0.85), 11) + _arc(45, 0, 1, _colour(token), 7.5)
    return ring + _rim_marks(token.side, 45, 7.5), _wound_ring(token, 52)


def _struck(path: str, colour: Colour) -> str:
    line = f'<path d="{path}" fill="none" stroke-linecap="round"'
    return (
        f'{line} stroke="{_DARK}" stroke-width="11"/>'
        f'{line} stroke="{svg_colour(colour)}" stroke-width="6.5"/>'
    )


def _cross() -> str:
    return _struck("M-22 -22L22 22M22 -22L-22 22", theme.MUTED)


def _slash() -> str:
    return _struck("M24 -24L-24 24", theme.BAD)


def _paint_face(canvas: pygame.Surface, token: Token, unit: float) -> None:
    centre = canvas.get_rect().center
    down = token.fallen or token.dead
    if token.picture and (source := portrait(token.picture)):
        part = pygame.Rect(crop_rect(source.size, token.crop))
        face = _cut_round(source.subsurface(part), round(2 * _face_radius(token) * unit))
        face = tinted(pygame.transform.grayscale(face), theme.MUTED) if down else face
        canvas.blit(face, face.get_rect(center=centre))
        return
    size = round(min(38.5, _face_radius(token)) * 1.9 * unit)
    ink = theme.faded(_IVORY, 0.45) if down else _IVORY
    for colour, drop in ((theme.faded(theme.BLACK, 0.45), 2 * unit), (ink, 0)):
        if token.emblem in icons.emblem_names():
            mark = icons.emblem(token.emblem, size, colour)
        else:
            initial = token.emblem.strip()[:1].upper() or "?"
            mark = text.render(initial, round(size * 0.8), colour, True)
        ink_box = (
            mark.get_rect() if token.emblem in icons.emblem_names() else mark.get_bounding_rect()
        )
        canvas.blit(mark, (centre[0] - ink_box.centerx, centre[1] - ink_box.centery + drop))


@lru_cache(32)
def portrait(content: bytes) -> pygame.Surface | None:
    """A token's whole picture, no larger than a crop of it needs. None if it cannot be read."""
    if (picture := decoded_picture(content, upright=True)) is None:
        return None
    scale = min(1, _LARGEST_PORTRAIT / max(picture.size))
    return pygame.transform.smoothscale(picture, [max(1, side * scale) for side in picture.size])


def crop_rect(size: tuple[int, int], crop: Crop) -> pygame.FRect:
    """The square round a crop's circle, on a picture of this size."""
    side = max(1, min(size) * crop.size / 100)
    middle = size[0] * crop.x / 100, size[1] * crop.y / 100
    return pygame.FRect(0, 0, side, side).move_to(center=middle).clamp((0, 0), size)


def _cut_round(picture: pygame.Surface, diameter: int) -> pygame.Surface:
    face = pygame.transform.smoothscale(picture, (diameter, diameter))
    mask = blank(face.size, theme.WHITE)
    shapes.panel(mask, mask.get_rect(), theme.WHITE, diameter / 2)
    face.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return face


def _paint_number(
    canvas: pygame.Surface, number: int, colour: Colour, centre: Pixel, unit: float
) -> None:
    size = _NUMBER_SIZE if number < 10 else 24
    digits = text.render(str(number), round(size * unit), _IVORY, True)
    plate = pygame.Rect(0, 0, max(35 * unit, digits.width + 12 * unit), 35 * unit)
    plate.center = round(centre[0]), round(centre[1])
    plate.clamp_ip(canvas.get_rect())
    edge = max(1, round(2 * unit))
    shapes.panel(canvas, plate, theme.INK, plate.height / 2, border=colour, border_width=edge)
    ink = digits.get_bounding_rect()
    canvas.blit(digits, (plate.centerx - ink.centerx, plate.centery - ink.centery))
