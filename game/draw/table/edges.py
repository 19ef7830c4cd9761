"""The turn order and the latest result, along both long edges of the table."""

from typing import NamedTuple

import pygame
from pygame import Rect

from game.draw.figures.tokens import Token, draw_token
from game.draw.primitives import shapes, text, theme
from game.draw.primitives.paint_queue import LONG_STEP, PaintJob, PaintQueue, finish, unfinished
from game.draw.primitives.sprites import blank
from game.draw.table import miniature_moves

# In inches. Letters of this size are as easy from a metre as a book's are from the hand.
_DEPTH = 0.92
_LETTERS = 0.38
_SMALL_LETTERS = 0.29
_TOKEN = 0.6
_SLOT = 0.74
_MARGIN = 0.3
_LEAST_TABLE = (20, 11)
"""On anything smaller, the edges shrink with it."""
_GROUND = theme.faded(theme.BACKDROP, 0.93)


class Edge(NamedTuple):
    round: int
    order: tuple[tuple[Token, str], ...]
    acting: int | None
    news: tuple[str, ...]
    moves: tuple[str, ...]
    awaited: str = ""
    """Whose roll it is. Miniatures to be moved wait until it is made."""


def lettering_inch(size: tuple[int, int], inch: float) -> float:
    return min(inch, max(size) / _LEAST_TABLE[0], min(size) / _LEAST_TABLE[1])


def clear_of_edges(size: tuple[int, int], inch: float) -> Rect:
    both = -2 * round(_DEPTH * lettering_inch(size, inch))
    return Rect((0, 0), size).inflate((0, both) if size[0] >= size[1] else (both, 0))


class EdgePainter:
    """The two edges' pictures. With a queue, the old stay until the new ones are painted."""

    def __init__(self) -> None:
        self.pictures: list[tuple[pygame.Surface, Rect]] = []
        """Each is the right way up for those who sit along it."""
        self._wanted: object = None
        self._job: PaintJob[None] | None = None

    def show(
        self, edge: Edge, size: tuple[int, int], inch: float, queue: PaintQueue | None
    ) -> None:
        if self._wanted != (edge, size, inch):
            self._wanted = edge, size, inch
            self._job = self._painting(edge, size, lettering_inch(size, inch))
        if job := unfinished(self._job):
            queue.add(job) if queue else finish(job)

    def _painting(self, edge: Edge, size: tuple[int, int], inch: float) -> PaintJob[None]:
        pictures = []
        if edge.round or edge.news or edge.moves or edge.awaited:
            near = yield from _upright(edge, max(size), inch)
            yield LONG_STEP
            near = near if size[0] >= size[1] else pygame.transform.rotate(near, 90)
            far = pygame.transform.flip(near, True, True)
            pictures = [(near, near.get_rect(bottomright=size)), (far, far.get_rect())]
        self.pictures = pictures


def _upright(edge: Edge, length: int, inch: float) -> PaintJob[pygame.Surface]:
    depth, more = round(_DEPTH * inch), round(0.7 * inch) * bool(edge.moves or edge.awaited)
    yield LONG_STEP
    picture = blank((length, depth + more))
    band = Rect(0, more, length, depth)
    inside = band.inflate(-2 * _MARGIN * inch, 0)
    if edge.round or edge.news:
        picture.fill(_GROUND, band)
        picture.fill(theme.BORDER, (0, band.top, length, max(1, round(inch / 50))))
        yield
        start = (yield from _draw_order(picture, inside, edge, inch)) if edge.round else inside.left
        _draw_news(picture, Rect(start, band.top, inside.right - start, depth), edge.news, inch)
    if notices := (edge.awaited,) if edge.awaited else edge.moves:
        size = round(_SMALL_LETTERS * inch)
        words = _as_many_as_fit(notices, size, inside.width - 2 * size)
        colour = theme.ACCENT if edge.awaited else miniature_moves.COLOUR
        shapes.pill(picture, words, (length / 2, more / 2), size, theme.INK, colour)
    return picture


def _as_many_as_fit(items: tuple[str, ...], size: int, room: float) -> str:
    for count in range(len(items), 0, -1):
        rest = [f"and {len(items) - count} more"] * (count < len(items))
        words = "   ·   ".join([*items[:count], *rest])
        if text.width(words, size, bold=True) <= room:
            break
    return text.ellipsize(words, size, room, bold=True)


def _draw_order(picture: pygame.Surface, rect: Rect, edge: Edge, inch: float) -> PaintJob[float]:
    """Returns where it ends."""
    size, small, slot = round(_LETTERS * inch), round(_SMALL_LETTERS * inch), _SLOT * inch
    y, now = rect.centery, edge.acting or 0
    label = f"Round {edge.round}"
    text.draw(picture, label, rect.midleft, small, theme.MUTED, bold=True, anchor="midleft")
    x = rect.left + text.width("Round 00", small, bold=True) + inch / 8
    name = "" if edge.acting is None else text.ellipsize(edge.order[now][1], size, 3.4 * inch, True)
    name_width = text.width(name, size, bold=True) + inch / 4
    room = max(2, int((rect.left + 0.6 * rect.width - x - name_width) / slot))
    shown = list(range(len(edge.order)))
    if len(shown) > room:
        shown = (shown[now:] + shown[:now])[: room - 1]
    for index in shown:
        if index == edge.acting:
            box = Rect(x, y - 0.39 * inch, slot + name_width, 0.78 * inch)
            shapes.panel(picture, box, theme.ACCENT, 0.39 * inch)
            at = x + slot + inch / 20, y
            text.draw(picture, name, at, size, theme.INK, bold=True, anchor="midleft")
        draw_token(picture, edge.order[index][0], (x + slot / 2 + inch / 40, y), _TOKEN * inch)
        x += slot + (name_width + inch / 16) * (index == edge.acting)
        yield
    if rest := len(edge.order) - len(shown):
        text.draw(picture, f"+{rest}", (x + slot / 2, y), small, theme.MUTED, anchor="center")
        x += slot
    return x + _MARGIN * inch


def _draw_news(picture: pygame.Surface, rect: Rect, news: tuple[str, ...], inch: float) -> None:
    lines, size = [". ".join(news)], round(_LETTERS * inch)
    if text.width(lines[0], size, bold=True) > rect.width:
        size = round(_SMALL_LETTERS * inch)
        lines = list(news if len(news) > 1 else text.wrap(lines[0], size, rect.width, True)[:2])
    for row, line in enumerate(lines):
        at = rect.right, rect.centery + (row - (len(lines) - 1) / 2) * size * 1.3
        line = text.ellipsize(line, size, rect.width, bold=True)
        text.draw(picture, line, at, size, bold=True, anchor="midright")
