"""A few words or a throw of dice, on a card by each long edge of the table."""

from functools import lru_cache

import pygame
from pygame import Rect

from game.battle.model.dice import Throw
from game.draw.primitives import shapes, text, theme
from game.draw.primitives.sprites import blank
from game.draw.table.edges import lettering_inch

# In inches.
_FROM_THE_EDGE = 1.7
_HEIGHT, _PAD = 1.3, 0.35
_DIE, _GAP = 0.86, 0.1
_WORDS, _TOTAL = 0.38, 0.85
_MOST_DICE = 10
_CORNERS = {4: 3, 6: 4, 8: 4, 10: 5, 12: 5, 20: 6}
"""Of each die's outline. Any other is round."""


@lru_cache(2)
def notice_pictures(
    notice: Throw | str, size: tuple[int, int], inch: float
) -> list[tuple[pygame.Surface, Rect]]:
    """Each is the right way up for those who sit along its edge."""
    inch, whole = lettering_inch(size, inch), Rect((0, 0), size)
    if isinstance(notice, str):
        near = _words(notice, max(size) - 2 * inch, inch)
    else:
        near = _throw(notice, inch)
    inside = whole.inflate(*[-2 * round(_FROM_THE_EDGE * inch)] * 2)
    if whole.width >= whole.height:
        places = near.get_rect(midbottom=inside.midbottom), near.get_rect(midtop=inside.midtop)
    else:
        near = pygame.transform.rotate(near, 90)
        places = near.get_rect(midright=inside.midright), near.get_rect(midleft=inside.midleft)
    return [(near, places[0]), (pygame.transform.flip(near, True, True), places[1])]


def _card(width: float, height: float, inch: float, edge: theme.Colour) -> pygame.Surface:
    card = blank((round(width + 2 * _PAD * inch), round(height)))
    shapes.panel(
        card, card.get_rect(), theme.BACKDROP, 0.25 * inch,
        border=edge, border_width=max(1, round(inch / 30)),
    )  # fmt: skip
    return card


def _words(words: str, room: float, inch: float) -> pygame.Surface:
    size = round(_WORDS * inch)
    words = text.ellipsize(words, size, room, bold=True)
    card = _card(text.width(words, size, bold=True), 2.2 * size, inch, theme.WARNING)
    text.draw(card, words, card.get_rect().center, size, bold=True, anchor="center")
    return card


def _throw(throw: Throw, inch: float) -> pygame.Surface:
    dice = [*zip(throw.dice.sides, throw.faces, strict=True)] * (len(throw.faces) <= _MOST_DICE)
    dice *= len(dice) > 1 or bool(throw.dice.bonus)
    small, large, slot = round(_WORDS * inch), round(_TOTAL * inch), (_DIE + _GAP) * inch
    name, total = text.ellipsize(str(throw.dice), small, 6 * inch, True), str(throw.total)
    lead = text.width(name, small, bold=True) + _PAD * inch
    width = lead + len(dice) * slot + bool(dice) * _PAD * inch + text.width(total, large, True)
    card = _card(width, _HEIGHT * inch, inch, theme.ACCENT)
    x, y = _PAD * inch, card.height / 2
    text.draw(card, name, (x, y), small, theme.MUTED, bold=True, anchor="midleft")
    for place, (sides, face) in enumerate(dice):
        _draw_die(card, (x + lead + (place + 0.5) * slot, y), _DIE * inch, sides, str(face))
    text.draw(card, total, (card.width - x, y), large, theme.ACCENT, bold=True, anchor="midright")
    return card


def _draw_die(
    surface: pygame.Surface, at: tuple[float, float], across: float, sides: int, face: str
) -> None:
    centre = pygame.Vector2(at)
    if corners := _CORNERS.get(sides):
        turn, reach = 45 * (sides == 6) + 180 * (sides == 10), across * (0.6 if sides < 7 else 0.53)
        middle = centre + pygame.Vector2(0, 0.13 * across * (sides == 4))
        spokes = (
            pygame.Vector2(0, -reach).rotate(turn + 360 * n / corners) for n in range(corners)
        )
        shapes.polygon(surface, [(middle.x + x, middle.y + y) for x, y in spokes], theme.TEXT)
        centre.y += 0.1 * across * (sides == 4)
    else:
        shapes.disc(surface, at, across / 2, theme.TEXT)
    size = round(across * (0.46 if len(face) < 3 else 0.4))
    text.draw(surface, face, (centre.x, centre.y), size, theme.INK, bold=True, anchor="center")
