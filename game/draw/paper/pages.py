"""The printed pages: a part of the map, the marks to trim and join it by, and a footer."""

from collections.abc import Callable

import pygame
from pygame import Rect, Vector2

from game.draw.paper.layout import DPI, FOOTER, GUTTER, MARGIN, OVERLAP, Layout, Place
from game.draw.paper.printed_map import PrintedMap
from game.draw.primitives import shapes, text, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.paint_queue import PaintJob
from game.files.pdf import PdfWriter

_INK, _GREY, _PALE = theme.BLACK, (90, 90, 90), (215, 215, 215)
_SMALL, _LARGE = 17, 26
_RULER_INCHES = 3
_WIDEST_OVERVIEW = 170
_SCALE = "Print at 100% (actual size), and check by the ruler."
_JOIN = "Cut the top and left edges along the ticks, and match the crosses."
_SIDES = {"midtop": (-1, 0), "midbottom": (1, 0), "midleft": (0, -1), "midright": (0, 1)}


def printing(
    printed: PrintedMap, layout: Layout, title: str, on_page: Callable[[int], object] = int
) -> PaintJob[bytes]:
    """The PDF. `on_page` is told each page's number as it is begun."""
    pdf, page = PdfWriter(title, DPI), pygame.Surface(layout.size, 0, 32)
    for number, place in enumerate(layout.places, 1):
        on_page(number)
        page.fill(theme.WHITE)
        part = layout.part(place)
        camera = Camera(DPI, DPI, (-part.left, -part.top))
        yield from printed.painting(page.subsurface(layout.window), camera)
        _draw_joins(page, layout, place)
        _draw_footer(page, layout, place, title)
        yield
        pdf.add_page(page.size, pygame.image.tobytes(page, "RGB"))
        yield
    return pdf.finish()


def _draw_joins(page: pygame.Surface, layout: Layout, place: Place) -> None:
    """Two pages meet along the middle of their overlap."""
    window = layout.window
    seams, frame = window.inflate(-OVERLAP, -OVERLAP), window.inflate(GUTTER, GUTTER)
    for side, (down, across) in _SIDES.items():
        if not (number := layout.number((place[0] + down, place[1] + across))):
            continue
        middle, along = Vector2(getattr(seams, side)), Vector2(abs(down), abs(across))
        half = along.dot(window.size) / 2
        for way in (along, -along):
            _line(page, middle + way * (half + 3), middle + way * (half + GUTTER - 1))
            for share in (0.3, 0.8):
                _draw_cross(page, middle + way * round(half * share))
        label = text.render(f"joins page {number}", _SMALL - 2, _GREY)
        label = pygame.transform.rotate(label.subsurface(label.get_bounding_rect()), -90 * across)
        page.blit(label, label.get_rect(center=getattr(frame, side)))


def _line(page: pygame.Surface, a: Vector2, b: Vector2) -> None:
    """Upright or level, with its middle exactly on the points."""
    rect = Rect(a, b - a)
    rect.normalize()
    page.fill(_INK, rect.inflate(2, 2))


def _draw_cross(page: pygame.Surface, at: Vector2) -> None:
    shapes.disc(page, (at.x, at.y), 11, theme.WHITE)
    shapes.ring(page, (at.x, at.y), 11, _INK, 1.5)
    for arm in ((10, 0), (0, 10)):
        _line(page, at - arm, at + arm)


def _draw_footer(page: pygame.Surface, layout: Layout, place: Place, title: str) -> None:
    window, count = layout.window, len(layout.places)
    strip = Rect(window.left, page.height - MARGIN - FOOTER + 6, window.width, FOOTER - 8)
    ruler = strip.move_to(width=_RULER_INCHES * DPI, right=strip.right - 8)
    _draw_ruler(page, ruler)
    left = _draw_overview(page, strip, layout, place) + 18 if count > 1 else strip.left
    number = f"Page {layout.number(place)} of {count}"
    drawn = text.draw(page, number, (left, strip.top), _LARGE, _INK, bold=True)
    title = text.ellipsize(title, _LARGE, ruler.left - drawn.right - 48)
    text.draw(page, title, (drawn.right + 16, strip.top), _LARGE, _GREY)
    for row, line in enumerate((_SCALE, _JOIN * (count > 1))):
        text.draw(page, line, (left, strip.top + 32 + 21 * row), _SMALL, _INK)


def _draw_overview(page: pygame.Surface, strip: Rect, layout: Layout, here: Place) -> int:
    """Every page in its place, with this one dark. Returns its right edge."""
    (rows, columns), shape = layout.shape, layout.window.width / layout.window.height
    height = min(strip.height / rows, _WIDEST_OVERVIEW / columns / shape)
    width = height * shape
    for number, (row, column) in enumerate(layout.places, 1):
        corner = Vector2(strip.left + column * width, strip.top + row * height)
        box = Rect(corner, (max(1, width - 2), max(1, height - 2)))
        is_here = (row, column) == here
        page.fill(_INK if is_here else _PALE, box)
        if min(width, height) >= 18:
            ink = theme.WHITE if is_here else _INK
            text.draw(page, str(number), box.center, 14, ink, anchor="center")
    return round(strip.left + columns * width)


def _draw_ruler(page: pygame.Surface, rect: Rect) -> None:
    """Inches above its line, and centimetres below."""
    start = Vector2(rect.midleft)
    _line(page, start, Vector2(rect.midright))
    for unit, pixels, parts, way in (("in", DPI, 8, -1), ("cm", DPI / 2.54, 2, 1)):
        for tick in range(int(rect.width * parts / pixels) + 1):
            whole, part = divmod(tick, parts)
            foot = start + Vector2(round(tick * pixels / parts), 0)
            length = 16 if not part else 10 if 2 * part == parts else 6
            _line(page, foot, foot + Vector2(0, way * length))
            if not part:
                at = foot.x, foot.y + way * 27
                text.draw(page, str(whole or unit), at, _SMALL, _INK, anchor="center")
