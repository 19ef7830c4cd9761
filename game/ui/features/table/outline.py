"""The table as the GM's screen shows it: its frame on the map, and the miniatures to move."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.table import miniature_moves
from game.draw.table.miniature_moves import MiniatureMove
from game.grid.cells import Point
from game.ui.features.table.table import Table
from game.ui.kit.frame import Hit
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_top, padded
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


def draw_move_list(gui: Gui, within: Rect, todo: Sequence[MiniatureMove], dismiss: Action) -> None:
    lines = [move.words for move in todo]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED - 1 :] = [f"and {len(lines) - _MOST_LISTED + 1} more"]
    row, pad = gui.px(20), gui.px(10)
    width = min(gui.px(260), max(gui.px(120), *map(gui.text_width, lines)))
    panel = Rect(0, 0, width + 2 * pad, row * (len(lines) + 1) + gui.px(36) + 2 * pad)
    panel.bottomleft = within.bottomleft
    gui.panel(panel)
    inside = padded(panel, pad)
    gui.text(cut_top(inside, row), "Miniatures", colour=miniature_moves.COLOUR, bold=True)
    for line in lines:
        gui.text(cut_top(inside, row), line)
    gui.button(cut_bottom(inside, gui.px(28)), "In place", dismiss, icon="check")
