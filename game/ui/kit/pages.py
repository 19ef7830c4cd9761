"""What the screens with no mat share: their margins, their heading and their picture cards."""

from pygame import Rect

from game.draw.primitives import theme
from game.ui.kit.gui import Gui
from game.ui.kit.layout import centred, cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action

_LARGEST = (1500, 860)


def page_of(gui: Gui, *, full: bool = False) -> Rect:
    """A `full` one has narrower margins, for a screen that needs all the room."""
    width, height = (gui.px(units) for units in _LARGEST)
    page = centred(gui.rect, width, height).clip(gui.rect)
    return padded(page, gui.px(14), gui.px(12)) if full else padded(page, gui.px(24), gui.px(18))


def cut_bar(gui: Gui, page: Rect) -> Rect:
    return cut_top(page, gui.px(44), gui.px(12))


def draw_back(gui: Gui, bar: Rect, leave: Action, tooltip: str = "") -> None:
    """Cut from the left of the bar."""
    place = cut_left(bar, gui.button_width("Back", "chevron-left"), gui.gap)
    gui.button(place, "Back", leave, icon="chevron-left", style="quiet", key="Esc", tooltip=tooltip)


def draw_title(gui: Gui, bar: Rect, title: str, note: str = "", problem: str | None = None) -> None:
    """In what the buttons have left of the bar. A problem takes the place of the note."""
    cut_left(bar, gui.text(bar, title, theme.TITLE, bold=True).width, gui.px(16))
    if problem:
        gui.text(bar, problem, colour=theme.WARNING, align="right")
    elif note:
        gui.text(bar.move(0, gui.px(2)), note, colour=theme.MUTED)


def draw_go(
    gui: Gui, bar: Rect, label: str, icon: str, go: Action, disabled: str | None = None
) -> None:
    """The button that a page leads up to, cut from the right of the bar."""
    place = cut_right(bar, gui.px(200), gui.gap)
    gui.button(place, label, go, icon=icon, style="primary", key="Enter", disabled=disabled)


def draw_card(
    gui: Gui, card: Rect, title: str, *, chosen: bool, hovered: bool = False, dim: bool = False
) -> tuple[Rect, Rect]:
    """Returns the places of its picture, and of a small line under its title."""
    fill = theme.RAISED if hovered or chosen else theme.PANEL
    gui.box(card, fill, theme.ACCENT if chosen else theme.BORDER, radius=theme.RADIUS + 2)
    picture = padded(card, gui.px(6))
    caption = padded(cut_bottom(picture, gui.px(46), gui.px(6)), gui.px(6), 0)
    colour = theme.ACCENT if chosen else theme.MUTED if dim else theme.TEXT
    gui.text(cut_top(caption, gui.px(24)), title, theme.LARGE, colour, bold=True)
    return picture, caption
