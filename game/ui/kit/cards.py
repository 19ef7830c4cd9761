"""A floating card of short rows."""

from typing import NamedTuple

from pygame import Rect

from game.draw.overlays.previews import percent
from game.draw.primitives import theme
from game.draw.primitives.theme import Colour
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_right, cut_top, padded

_WIDEST = 264
_WIDEST_PAIR = 330
"""Prose wraps well, and a name beside its numbers does not."""


class Row(NamedTuple):
    words: str
    value: str = ""
    colour: Colour = theme.MUTED
    bold: bool = False


class Odds(NamedTuple):
    chances: tuple[tuple[str, float, Colour], ...]


class Scores(NamedTuple):
    """A strip of small boxes, each with a label, a number, and whether it is picked out."""

    cells: tuple[tuple[str, str, bool], ...]


Part = Row | Odds | Scores | None
"""None is a dividing line."""


def draw_card(gui: Gui, parts: list[Part], beside: Rect, avoid: list[Rect], within: Rect) -> None:
    """Next to `beside`, on the side where it covers least of `avoid`."""
    if not parts:
        return
    pad = gui.px(11)
    width = max(_natural_width(gui, part) for part in parts)
    heights = [_height(gui, part, width) for part in parts]
    card = Rect(0, 0, width + 2 * pad, sum(heights) + 2 * gui.gap)
    spots = [
        card.move_to(midleft=beside.midright).clamp(within),
        card.move_to(midright=beside.midleft).clamp(within),
        card.move_to(bottomleft=beside.midright).clamp(within),
        card.move_to(topleft=beside.midright).clamp(within),
        card.move_to(bottomright=beside.midleft).clamp(within),
        card.move_to(topright=beside.midleft).clamp(within),
        card.move_to(midbottom=beside.midtop).clamp(within),
        card.move_to(midtop=beside.midbottom).clamp(within),
    ]
    card = min(spots, key=lambda spot: 9 * _overlap(spot, [beside]) + _overlap(spot, avoid))
    gui.box(card, theme.faded(theme.PANEL, 0.96), theme.BORDER, radius=theme.RADIUS, shadow=8)
    inside = padded(card, pad, gui.gap)
    for part, height in zip(parts, heights, strict=True):
        _draw_part(gui, cut_top(inside, height), part)


def _overlap(spot: Rect, rects: list[Rect]) -> int:
    return sum(part.w * part.h for part in map(spot.clip, spot.collideobjectsall(rects)))


def _size(row: Row) -> int:
    return theme.BODY if row.bold else theme.SMALL


def _value_width(gui: Gui, row: Row) -> int:
    width = gui.text_width(row.value, theme.SMALL) + gui.px(16) if row.value else 0
    return min(width, gui.px(_WIDEST * 0.6))


def _natural_width(gui: Gui, part: Part) -> int:
    if isinstance(part, Row):
        width = gui.text_width(part.words, _size(part), part.bold) + _value_width(gui, part) + 1
        return min(width, gui.px(_WIDEST_PAIR if part.value else _WIDEST))
    labels = [label for label, _, _ in part.chances] if isinstance(part, Odds) else []
    widest = max((gui.text_width(label, theme.SMALL) + 1 for label in labels), default=0)
    return max(gui.px(224), widest * len(labels)) if part else 0


def _height(gui: Gui, part: Part, width: int) -> int:
    if isinstance(part, Row):
        beside = _value_width(gui, part)
        words = gui.paragraph_height(part.words, width - beside, _size(part), part.bold)
        value = gui.paragraph_height(part.value, beside, theme.SMALL) if part.value else 0
        return max(words, value) + gui.px(2)
    return gui.px(42 if isinstance(part, Scores) else 50 if part else 9)


def _draw_scores(gui: Gui, rect: Rect, scores: Scores) -> None:
    cells = columns(rect, len(scores.cells), gui.px(3))
    for cell, (label, number, picked) in zip(cells, scores.cells, strict=True):
        gui.box(cell, theme.WELL, theme.ACCENT if picked else None, radius=4)
        inside = padded(cell, 0, gui.px(2))
        gui.text(cut_top(inside, gui.px(16)), label, theme.SMALL, theme.MUTED, align="centre")
        gui.text(inside, number, bold=True, align="centre")


def _draw_part(gui: Gui, rect: Rect, part: Part) -> None:
    if part is None:
        gui.surface.fill(theme.BORDER, Rect(rect.left, rect.centery, rect.width, max(1, gui.px(1))))
    elif isinstance(part, Odds):
        cells = columns(rect, len(part.chances))
        for cell, (label, chance, colour) in zip(cells, part.chances, strict=True):
            gui.text(cut_top(cell, gui.px(31)), percent(chance), theme.TITLE, colour, bold=True)
            gui.text(cut_top(cell, gui.px(15)), label, theme.SMALL, theme.MUTED)
    elif isinstance(part, Scores):
        _draw_scores(gui, padded(rect, 0, gui.px(2)), part)
    else:
        value = cut_right(rect, _value_width(gui, part))
        cut_top(value, (gui.line_height(_size(part)) - gui.line_height(theme.SMALL)) // 2)
        colour = theme.MUTED if part.bold else part.colour
        if part.value:
            gui.paragraph(value, part.value, theme.SMALL, colour, align="right")
        gui.paragraph(rect, part.words, _size(part), part.colour, bold=part.bold)
