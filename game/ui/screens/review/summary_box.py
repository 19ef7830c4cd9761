"""The box that says why a fight went as it did, on the review and the result screen."""

from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_left, padded

_ICON, _MARGIN = 34, 12


def summary_height(gui: Gui, words: str, width: int, lines: int = 1) -> int:
    """Of a box so wide, with room for at least so many lines."""
    inside = width - gui.px(_ICON) - 2 * gui.px(_MARGIN)
    needed = max(gui.paragraph_height(words, inside), lines * gui.line_height(theme.BODY))
    return needed + 2 * gui.gap


def draw_summary(gui: Gui, rect: Rect, words: str) -> None:
    gui.box(rect, theme.mix(theme.PANEL, theme.ACCENT, 0.08), theme.BORDER)
    inside = padded(rect, gui.px(_MARGIN), 0)
    icon = cut_left(inside, gui.px(_ICON))
    gui.icon("scales", (icon.left + gui.px(11), icon.centery), 22, theme.ACCENT)
    gui.paragraph(centred(inside, inside.width, gui.paragraph_height(words, inside.width)), words)
