"""A bank card's outline and two rulers, to hold real ones against."""

import pygame
from pygame import Rect

from game.draw.primitives import shapes, text, theme
from game.draw.primitives.camera import Pixel
from game.files.settings import MM_PER_INCH

CARD_MM = (85.60, 53.98)
_CARD_CORNER_MM = 3.18


def draw_gauge(surface: pygame.Surface, inch: Pixel) -> None:
    """All three start from one corner, which stays where it is as the scale changes."""
    surface.fill(theme.BACKDROP)
    corner = round(min(surface.size) * 0.12)
    across, down = (per_inch / MM_PER_INCH for per_inch in inch)
    card = Rect(corner, corner, round(CARD_MM[0] * across), round(CARD_MM[1] * down))
    shapes.panel(surface, card, theme.ACCENT, _CARD_CORNER_MM * across)
    size = max(8, round(card.height / 7))
    text.draw(surface, "Bank card", card.center, size, theme.INK, bold=True, anchor="center")
    for axis in (0, 1):
        _draw_ruler(surface, corner, axis, inch[axis], 8, "in", -corner / 4)
        _draw_ruler(surface, corner, axis, inch[axis] / 2.54, 2, "cm", corner / 4)


def _draw_ruler(
    surface: pygame.Surface, corner: int, axis: int, unit: float, parts: int, name: str, tick: float
) -> None:
    """Both scales share one line, beside the card, with their ticks to either side."""
    base, width = corner // 2, max(1, round(corner / 110))
    size = max(9, round(corner / 7.5))
    every = 1 if unit > 2.2 * size else 5

    def oriented(along: float, aside: float) -> Pixel:
        return (aside, along) if axis else (along, aside)

    surface.fill(theme.TEXT, Rect(oriented(corner, base), oriented(surface.size[axis], width)))
    for step in range(int((surface.size[axis] - corner) / unit * parts) + 1):
        whole, part = divmod(step, parts)
        at = round(corner + step * unit / parts)
        length = tick * (0.8 if part == 0 else 0.5 if 2 * part == parts else 0.3)
        mark = Rect(oriented(at - width // 2, base), oriented(width, length))
        mark.normalize()
        surface.fill(theme.TEXT, mark)
        if part == 0 and whole % every == 0:
            label = str(whole) if whole else name
            text.draw(surface, label, oriented(at, base + 1.35 * tick), size, anchor="center")
