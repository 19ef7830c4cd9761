"""Smooth shapes in pixels. Every colour may have an alpha."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.draw.primitives import icons, text, theme
from game.draw.primitives.camera import Pixel
from game.draw.primitives.damage import aligned_within, around
from game.draw.primitives.sprites import blank, from_svg, kept, svg_colour, tinted
from game.draw.primitives.theme import Colour

PILL_GROUND = (*theme.BACKDROP[:3], 230)
_CLEAR = (0, 0, 0, 0)
_LARGE_PANEL = 200_000
_REPEAT = 128
_LONGEST = 20_000
"""Pixels of a line that are worth drawing when most are out of sight."""


def panel(
    surface: pygame.Surface,
    rect: Rect,
    fill: Colour | None = theme.PANEL,
    radius: float = 0,
    *,
    border: Colour | None = None,
    border_width: int = 1,
    shadow: int = 0,
) -> None:
    """A rounded rectangle, with its border inside it and a soft shadow this far round it."""
    if rect.width <= 0 or rect.height <= 0:
        return
    corner = min(round(radius), rect.width // 2, rect.height // 2)
    look = fill or _CLEAR, corner, border or _CLEAR, border_width, shadow
    if not (fill and theme.opacity(fill) == 255 and rect.width * rect.height > _LARGE_PANEL):
        picture = _panel(rect.size, *look)
        surface.blit(picture, picture.get_rect(center=rect.center))
        return
    # A short one is repeated, which stays in the processor's cache, and only its rim is blended.
    rim, glow = max(corner, border_width), 2 * shadow
    end = rim + border_width + glow
    short = Rect(0, 0, rect.width, min(rect.height, 2 * end + _REPEAT))
    inside = aligned_within(short.inflate(-2 * rim, -2 * rim).move(rect.x, 0))
    inside.move_ip(glow - rect.x, glow)
    picture, plain, blits = _panel(short.size, *look), _plain(inside.size, fill), []
    for top, part in _bands(rect.height + 2 * glow, picture.get_rect(), end + glow):
        at = rect.x - glow, rect.y - glow + top - part.top
        middle = part.clip(inside)
        blits.append((plain, middle.move(at), middle.move_to(topleft=(0, 0))))
        blits += [(picture, area.move(at), area) for area in around(inside, part) if area]
    surface.blits(blits, False)


def _bands(height: int, short: Rect, end: int) -> Iterator[tuple[int, Rect]]:
    """Parts of a short picture, and how far down each goes to make one of this height."""
    if height == short.height:
        yield 0, short
        return
    yield 0, short.move_to(height=end)
    for top in range(end, height - end, _REPEAT):
        yield top, Rect(0, end, short.width, min(_REPEAT, height - end - top))
    yield height - end, Rect(0, short.height - end, short.width, end)


@kept(megabytes=32)
def _plain(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    """Copying this is quicker than SDL's fill."""
    picture = pygame.Surface(size, 0, 32)
    picture.fill(colour)
    return picture


@kept(megabytes=64)
def _panel(
    size: tuple[int, int], fill: Colour, radius: int, border: Colour, edge: int, shadow: int
) -> pygame.Surface:
    # Only the corners are worked out; their middle row and column are then repeated.
    width, height = (min(side, 2 * (radius + edge + 2 * shadow) + 3) for side in size)
    packed = _small_panel(width, height, fill, radius, border, edge, shadow)
    for axis, extra in ((1, size[0] - width), (0, size[1] - height)):
        repeats = np.ones(packed.shape[axis], int)
        repeats[len(repeats) // 2] += extra
        packed = packed.repeat(repeats, axis)
    return pygame.image.frombuffer(packed.data, (packed.shape[1], packed.shape[0]), "BGRA")


@lru_cache(128)
def _small_panel(
    width: int, height: int, fill: Colour, radius: int, border: Colour, edge: int, shadow: int
) -> NDArray[np.uint32]:
    """The left half is worked out, and mirrored."""
    y = np.arange(-2 * shadow, height + 2 * shadow, dtype=np.float32)[:, None]
    x = np.arange(-2 * shadow, (width + 1) // 2, dtype=np.float32)
    across = abs(x + 0.5 - width / 2) - width / 2 + radius

    def outside(drop: float) -> np.ndarray:
        down = abs(y + 0.5 - drop - height / 2) - height / 2 + radius
        corner = np.hypot(across.clip(0), down.clip(0))
        return np.asarray(corner + np.maximum(across, down).clip(None, 0) - radius)

    whole = (0.5 - outside(0)).clip(0, 1)
    rim = whole - (0.5 - edge - outside(0)).clip(0, 1)
    dark = (0.7 - outside(shadow * 0.4) / (2.2 * shadow or 1)).clip(0, 1) ** 2.5
    layers = ((theme.BLACK, dark * 0.7 * (1 - whole) * bool(shadow)), (fill, whole), (border, rim))
    pixels = np.zeros((*whole.shape, 4), np.float32)
    for colour, cover in layers:
        alpha = (cover * theme.opacity(colour) / 255)[..., None]
        pixels = pixels * (1 - alpha) + np.array([*colour[2::-1], 255], np.float32) * alpha
    pixels[..., :3] *= 255 / pixels[..., 3:].clip(1e-6)
    left = pixels.round().astype(np.uint8).view(np.uint32)[..., 0]
    return np.hstack([left, left[:, ::-1][:, width % 2 :]])


@contextmanager
def _layer(
    surface: pygame.Surface, colour: Colour, points: Sequence[Pixel], margin: float
) -> Iterator[tuple[pygame.Surface, pygame.Vector2]]:
    """Somewhere to draw opaquely, and its corner, so that overlaps do not double the alpha."""
    if theme.opacity(colour) == 255:
        yield surface, pygame.Vector2()
        return
    box = bounds(points, margin).clip(surface.get_clip())
    layer = blank(box.size, colour)
    yield layer, pygame.Vector2(box.topleft)
    layer.set_alpha(theme.opacity(colour))
    surface.blit(layer, box)


def bounds(points: Sequence[Pixel], margin: float) -> Rect:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    box = Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    return box.inflate(2 * math.ceil(margin) + 6, 2 * math.ceil(margin) + 6)


def disc(surface: pygame.Surface, centre: Pixel, radius: float, colour: Colour) -> None:
    ring(surface, centre, radius, colour, radius)


def badge(
    surface: pygame.Surface, at: Pixel, radius: float, icon: str, fill: Colour, rim: float
) -> None:
    """An icon in ink on a disc, with a rim of ink round it."""
    disc(surface, at, radius + rim, theme.INK)
    disc(surface, at, radius, fill)
    icons.draw_icon(surface, icon, at, round(radius * 1.5), theme.INK)


def ring(
    surface: pygame.Surface, centre: Pixel, radius: float, colour: Colour, width: float
) -> None:
    """A circle's outline, which lies inside the radius."""
    with _layer(surface, colour, [centre], radius) as (layer, corner):
        thickness = 0 if width >= radius else max(1, round(width))
        pygame.draw.aacircle(layer, colour[:3], centre - corner, radius, thickness)


def arc(
    surface: pygame.Surface,
    centre: Pixel,
    radius: float,
    colour: Colour,
    width: float,
    start: float,
    end: float,
) -> None:
    """Part of a ring, with round ends. `start` and `end` are in turns, clockwise from the top."""
    if end > start:
        picture = arcs(round(radius), colour, width, ((start, end),))
        surface.blit(picture, picture.get_rect(center=centre))


@kept(megabytes=16)
def arcs(
    radius: int, colour: Colour, width: float, spans: tuple[tuple[float, float], ...]
) -> pygame.Surface:
    """Parts of one ring, each as for `arc`, in the middle of a clear surface."""
    path = "".join(arc_path(radius - width / 2, *span) for span in spans)
    body = f'<path d="{path}" fill="none" stroke="#fff" stroke-width="{width}"'
    view = (-radius - 1, -radius - 1, 2 * radius + 2, 2 * radius + 2)
    return tinted(from_svg(body + ' stroke-linecap="round"/>', view, view[2]), colour)


def arc_path(radius: float, start: float, end: float) -> str:
    """SVG path data for an arc about the origin, in turns clockwise from the top."""
    turns = (start + (end - start) * third / 3 for third in range(4))
    stops = (pygame.Vector2(0, -radius).rotate(360 * turn) for turn in turns)
    return "M" + f"A{radius} {radius} 0 0 1 ".join(f"{x:.3f} {y:.3f}" for x, y in stops)


def polyline(
    surface: pygame.Surface, points: Sequence[Pixel], colour: Colour, width: float
) -> None:
    """A thick line with round joins and ends."""
    strokes(surface, list(pairwise(points)), colour, width)


def strokes(
    surface: pygame.Surface, segments: Sequence[tuple[Pixel, Pixel]], colour: Colour, width: float
) -> None:
    """Separate thick segments with round ends, as one shape."""
    if not segments:
        return
    thickness, solid = max(1, round(width)), colour[:3]
    with _layer(surface, colour, [end for ends in segments for end in ends], width) as (layer, at):
        view = layer.get_clip().inflate(4 * thickness, 4 * thickness)
        for a, b in segments:
            start, end = round(a - at), round(b - at)
            if ends := view.clipline(start, end):
                # Cut at whole pixels, a slanting line would lie differently in each tile.
                if start.x != end.x and start.y != end.y and start.distance_to(end) < _LONGEST:
                    ends = (int(start.x), int(start.y)), (int(end.x), int(end.y))
                _stroke(layer, ends[0], ends[1], solid, thickness)


def _stroke(
    layer: pygame.Surface, a: tuple[int, int], b: tuple[int, int], colour: Colour, width: int
) -> None:
    if a[0] == b[0] or a[1] == b[1]:
        box = Rect(a, (b[0] - a[0], b[1] - a[1]))
        box.normalize()
        if a[1] == b[1]:
            box.update(box.x, box.y - width // 2, box.width + 1, width)
        else:
            box.update(box.x - width // 2, box.y, width, box.height + 1)
        layer.fill(colour, box.clip(layer.get_clip()))
    elif width == 1:
        pygame.draw.aaline(layer, colour, a, b)
    else:
        # The edges' own smoothing adds half a pixel on each side.
        side = (pygame.Vector2(b) - a).normalize().rotate(90) * (width - 1) / 2
        middle = pygame.Vector2(1, 1) * (width % 2 - 1) / 2
        corners = [middle + corner for corner in (a + side, b + side, b - side, a - side)]
        _smooth_polygon(layer, corners, colour)
    if width > 1:
        cap = _dot(width, colour)
        layer.fblits([(cap, (x - width // 2, y - width // 2)) for x, y in (a, b)])


@kept(megabytes=4)
def _dot(diameter: int, colour: Colour) -> pygame.Surface:
    return from_svg(f'<circle r="1" fill="{svg_colour(colour)}"/>', (-1, -1, 2, 2), diameter)


def _smooth_polygon(layer: pygame.Surface, corners: list[pygame.Vector2], colour: Colour) -> None:
    # pygame fills whole pixels, which can spill past a smooth edge. So the fill is drawn a
    # little small, and two smooth outlines cover the gap.
    count = len(corners)
    clockwise = sum(a.cross(b) for a, b in pairwise([*corners, corners[0]])) > 0
    inner = []
    for index, corner in enumerate(corners):
        edges = corner - corners[index - 1], corners[(index + 1) % count] - corner
        along = sum((edge.normalize() for edge in edges if edge), pygame.Vector2())
        inner.append(corner + along.rotate(90 if clockwise else -90) * 0.6)
    pygame.draw.polygon(layer, colour, [round(corner) for corner in inner])
    pygame.draw.aalines(layer, colour, True, inner)
    pygame.draw.aalines(layer, colour, True, corners)


def dashed_line(
    surface: pygame.Surface, a: Pixel, b: Pixel, colour: Colour, width: float, dash: float = 0
) -> None:
    """Dashes and gaps are each `dash` long, or three widths, and both ends have a dash."""
    steps = 2 * round(math.dist(a, b) / (2 * (dash or 3 * max(1, width)))) + 1
    stops = [
        (a[0] + (b[0] - a[0]) * step / steps, a[1] + (b[1] - a[1]) * step / steps)
        for step in range(steps + 1)
    ]
    strokes(surface, list(zip(stops[::2], stops[1::2], strict=True)), colour, width)


def polygon(surface: pygame.Surface, points: Sequence[Pixel], colour: Colour) -> None:
    if len(points) > 2:
        with _layer(surface, colour, points, 0) as (layer, corner):
            _smooth_polygon(layer, [point - corner for point in points], colour[:3])


def arrow_head(
    surface: pygame.Surface, tail: Pixel, tip: Pixel, colour: Colour, size: float
) -> None:
    """A head this long at `tip`, pointing away from `tail`."""
    angle = math.degrees(math.atan2(tip[1] - tail[1], tip[0] - tail[0]))
    picture = _arrow_head(round(angle), round(size), colour)
    surface.blit(picture, picture.get_rect(center=(round(tip[0]), round(tip[1]))))


@kept(megabytes=4)
def _arrow_head(angle: int, size: int, colour: Colour) -> pygame.Surface:
    body = f'<path d="M0 0L-10 6 -8 0 -10 -6Z" fill="#fff" transform="rotate({angle})"/>'
    return tinted(from_svg(body, (-12, -12, 24, 24), round(size * 2.4)), colour)


def pill_size(label: str, size: int, icon: str | None = None) -> tuple[int, int]:
    width = _lead(label, size, icon) + text.width(label, size, True) + 2 * round(size * 0.6)
    return width, round(size * 1.7)


def _lead(label: str, size: int, icon: str | None) -> int:
    return round(size * (1.4 if label else 1.1)) if icon else 0


def pill(
    surface: pygame.Surface,
    label: str,
    at: Pixel,
    size: int,
    colour: Colour = theme.TEXT,
    fill: Colour = PILL_GROUND,
    *,
    anchor: text.Anchor = "center",
    icon: str | None = None,
    border: Colour | None = None,
    slides: bool = True,
) -> Rect:
    """A short bold label on a rounded ground, for use over the map. `size` is the text's.

    One that `slides` keeps within the surface, which will not do on a tile of the mat.
    """
    pad, lead = round(size * 0.6), _lead(label, size, icon)
    rect = Rect((0, 0), pill_size(label, size, icon))
    setattr(rect, anchor, (round(at[0]), round(at[1])))
    if slides and surface.get_rect().collidepoint(at):
        rect.clamp_ip(surface.get_rect())
    edge = max(1, size // 12)
    panel(surface, rect, fill, rect.height / 2, border=border, border_width=edge, shadow=size // 4)
    if icon:
        centre = rect.left + pad + size * 0.55, rect.centery
        icons.draw_icon(surface, icon, centre, round(size * 1.15), colour)
    start = rect.left + pad + lead, rect.centery
    text.draw(surface, label, start, size, colour, bold=True, anchor="midleft")
    return rect
