"""The table as the GM's screen shows it: its frame on the map, and the miniatures to move."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.table import miniature_moves
from game.grid.cells import Point
from game.ui.features.table.table import Table
from game.ui.kit.frame import Hit
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_right, cut_top, padded
from game.ui.kit.menu_item import Action

_COLOUR = (150, 214, 255)
_MOST_LISTED = 8
_TIP = "Drag to move the table by whole cells, or use Shift and the arrow keys."


class Outline:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._grip: Point = (0, 0)
        """From the pointer to the table's middle, while it is dragged."""

    def _rect(self, camera: Camera) -> Rect:
        (left, top), (right, bottom) = map(camera.to_screen, self._table.bounds)
        return Rect(left, top, right - left, bottom - top)

    def draw_frame(self, gui: Gui, camera: Camera) -> None:
        rect = self._rect(camera)
        for colour, width in ((theme.INK, gui.px(4)), (_COLOUR, gui.px(2))):
            pygame.draw.rect(gui.surface, colour, rect.inflate(width, width), width)

    def draw_handle(self, gui: Gui, camera: Camera, within: Rect) -> None:
        """On the frame's top edge, or as near it as stays in view."""
        table = self._table
        turned = ("", ", turned right", ", upside down", ", turned left")
        label = (
            "Table: blacked out" if table.black else f"Table{turned[table.settings.quarter_turns]}"
        )
        handle = Rect(0, 0, gui.text_width(label, theme.SMALL, True) + gui.px(44), gui.px(24))
        handle = handle.move_to(center=self._rect(camera).midtop).clamp(within)
        hit = Hit(handle, "Table frame", _TIP, on_drag=lambda event: self._drag(event, camera))
        colour = theme.WARNING if table.black else _COLOUR
        fill = theme.mix(colour, theme.WHITE, 0.5) if gui.add(hit) else colour
        shapes.panel(gui.surface, handle, fill, handle.height / 2, shadow=gui.px(4))
        gui.icon("screen", (handle.left + gui.px(18), handle.centery), 14, theme.INK)
        gui.text(
            handle.move(gui.px(9), 0), label, theme.SMALL, theme.INK, bold=True, align="centre"
        )

    def _drag(self, event: pygame.Event, camera: Camera) -> None:
        placement, (x, y) = self._table.placement, camera.to_mat(event.pos)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._grip = placement.centre[0] - x, placement.centre[1] - y
        self._table.place(placement.near((x + self._grip[0], y + self._grip[1])))


def draw_move_list(gui: Gui, within: Rect, todo: Sequence[str], dismiss: Action) -> None:
    """As low as it can be, since it lies over the map."""
    lines = list(todo)
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED - 1 :] = [f"and {len(lines) - _MOST_LISTED + 1} more"]
    row, pad, button = gui.px(24), gui.px(6), gui.button_width("In place", "check")
    width = min(within.width, max(map(gui.text_width, lines)) + button + 5 * pad)
    panel = Rect(0, 0, width, row * len(lines) + 2 * pad).move_to(bottomleft=within.bottomleft)
    gui.panel(panel)
    inside = padded(panel, pad)
    gui.button(cut_bottom(cut_right(inside, button), row), "In place", dismiss, icon="check")
    for line in lines:
        gui.text(padded(cut_top(inside, row), pad, 0), line, colour=miniature_moves.COLOUR)
