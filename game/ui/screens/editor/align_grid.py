"""The step in which a grid is lined up on a picture."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Literal

import pygame
from msgspec import structs
from pygame import Rect

from game.draw.map.grid_lines import visible_cells
from game.draw.map.map_art import MapPainter
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera, Pixel
from game.files.maps.game_map import MapArt
from game.files.maps.pictures import GridChoice
from game.grid.cells import Point
from game.grid.grid import Grid, Layout
from game.ui.forms.picture_grids import GridChoices
from game.ui.kit.field import TextField
from game.ui.kit.gui import Gui
from game.ui.kit.layout import columns, cut_bottom, cut_left, cut_right
from game.ui.kit.map_view import MapView
from game.ui.kit.menu_item import Action
from game.ui.kit.scroll import Scroll
from game.ui.screens.editor import overlay, widgets
from game.ui.screens.editor.model.draft import History
from game.ui.screens.editor.model.grid_alignment import (
    MOST_LINES,
    GridAlignment,
    Pair,
    whole_picture,
)
from game.ui.screens.editor.tools.tool import Gestures, PointerHandler
from game.ui.screens.editor.widgets import LAYOUTS, Button, Panel
from game.ui.shell.app import AppScreen

_Way = Literal["measure", "shift", "stretch"]
_WAYS: dict[_Way, str] = {"measure": "Measure", "shift": "Shift", "stretch": "Stretch"}
_NUDGES = {"Left": (-1, 0), "Up": (0, -1), "Down": (0, 1), "Right": (1, 0)}
_UNIT = 40
"""The picture's pixels in one unit of the view, which sets how far it can be zoomed."""
_LINES = (70, 235, 255)


class AlignGridScreen(AppScreen, PointerHandler):
    def __init__(
        self,
        art: MapArt,
        layout: Layout,
        on_done: Callable[[Grid, MapArt], object],
        note: str = "",
        name: str = "",
    ) -> None:
        """`name` is that of the picture's file, which may give its grid."""
        self.history = History(GridAlignment.of(art, layout))
        self._art, self._on_done, self._note = art, on_done, note
        content, self._size = whole_picture(art)
        self._choices = GridChoices(content, name)
        first = self.history.now
        self.view = MapView((first.size[0] / _UNIT, first.size[1] / _UNIT))
        backing = Grid("square", *map(math.ceil, self.view.extent))
        unlined = structs.replace(art, scale=(_UNIT, _UNIT), origin=first.corner)
        self._painter = MapPainter(unlined, backing)
        self._gestures, self._scroll = Gestures(), Scroll()
        self._way: _Way = "measure"
        self._cells, self._keeps_shape = 3, True
        self._from: Pair = (0, 0)
        self._to: Pair | None = None
        self._counts = [
            TextField(on_change=partial(self._typed, axis), is_number=True) for axis in (0, 1)
        ]

    def to_screen(self, pixel: Pair) -> Pixel:
        x, y = self.history.now.corner
        return self.view.camera.to_screen(((pixel[0] - x) / _UNIT, (pixel[1] - y) / _UNIT))

    def _to_pixel(self, point: Point) -> Pair:
        x, y = self.history.now.corner
        return x + point[0] * _UNIT, y + point[1] * _UNIT

    def wake_in(self) -> float | None:
        return self._choices.wake_in()

    def update(self, seconds: float) -> None:
        self._choices.update()

    def handle(self, event: pygame.Event) -> None:
        self._gestures.handle(event, self.view, self, self.app.scale)

    def press(self, point: Point, clicks: int) -> bool:
        self._from, self.focus = self._to_pixel(point), None
        return True

    def drag(self, point: Point) -> None:
        alignment, start = self.history.settled, self._from
        self._to = to = self._to_pixel(point)
        held, dx, dy = alignment.crossing_near(start), to[0] - start[0], to[1] - start[1]
        if self._way == "measure":
            alignment = alignment.measured(start, to, self._cells)
        elif self._way == "shift":
            alignment = replace(alignment, pin=held).shifted(dx, dy)
        else:
            alignment = alignment.stretched(held, (held[0] + dx, held[1] + dy), self._keeps_shape)
        self.history.preview(alignment)

    def release(self, point: Point, dragged: bool) -> None:
        self._to = None
        self.history.commit(self.history.now)

    def _change(self, alignment: GridAlignment) -> None:
        self.focus = None
        self.history.commit(alignment)

    def _typed(self, axis: int, _: str) -> None:
        typed = [field.value.strip() for field in self._counts]
        if all(text.isdecimal() and 0 < int(text[:9]) <= MOST_LINES for text in typed):
            rows = int(typed[1]) if axis or not self._keeps_shape else None
            self.history.commit(self.history.settled.filled(int(typed[0]), rows))

    def _relay(self, layout: Layout) -> None:
        self._change(replace(self.history.settled, layout=layout))

    def _grow(self, way: int) -> None:
        """By about a pixel at the far side of the picture."""
        alignment = self.history.settled
        factor = 1 + way * self._nudge() / max(alignment.size)
        self._change(alignment.scaled(factor, factor))

    def _nudge(self) -> float:
        """The picture's pixels in one of the screen's, so that a nudge is finer close up."""
        return _UNIT / self.view.camera.scale

    def _shift(self, dx: int, dy: int) -> None:
        self._change(self.history.settled.shifted(dx * self._nudge(), dy * self._nudge()))

    def _finish(self) -> None:
        alignment = self.history.settled
        self.close()
        self._on_done(
            alignment.grid,
            structs.replace(self._art, scale=alignment.scale, origin=alignment.origin),
        )

    def _hint(self) -> str:
        if self._way == "shift":
            return "Drag a crossing of the blue grid onto the picture's. It becomes the pin."
        if self._way == "stretch":
            return "Far from the pin, drag a crossing of the blue grid onto the picture's."
        if self.history.now.layout == "square":
            return f"Drag across {self._cells} × {self._cells} squares, corner to corner."
        return (
            f"Drag from the middle of a hex to the middle of the one {self._cells} along in a line."
        )

    def draw(self, gui: Gui) -> None:
        area = widgets.under_bar(gui)
        side = cut_right(area, gui.px(widgets.PANEL_WIDTH), gui.gap)
        hint = cut_bottom(area, gui.px(30), gui.gap)
        camera, alignment = self.view.place(area, gui.scale), self.history.now
        far = alignment.corner[0] + alignment.size[0], alignment.corner[1] + alignment.size[1]
        (left, top), (right, bottom) = self.to_screen(alignment.corner), self.to_screen(far)
        with gui.clipped(Rect(round(left), round(top), round(right - left), round(bottom - top))):
            self._painter.paint(gui.surface, camera)
        across, down = (side * camera.scale / _UNIT for side in alignment.scale)
        _draw_grid(gui, Camera(across, down, self.to_screen(alignment.origin)), alignment.grid)
        self._draw_handles(gui)
        self._draw_bar(gui, widgets.top_bar(gui))
        self._draw_panel(Panel(gui, side))
        widgets.hint_line(gui, hint, self._hint())

    def _draw_handles(self, gui: Gui) -> None:
        alignment = self.history.now
        if self._way != "measure":
            pin = self.to_screen(alignment.pin)
            overlay.draw_handle(gui, pin, theme.ACCENT, 6)
            at, size = (pin[0] + gui.px(12), pin[1]), gui.px(theme.SMALL)
            shapes.pill(gui.surface, "Pin", at, size, theme.ACCENT, anchor="midleft")
            if gui.free_pointer:
                under = self._to_pixel(self.view.camera.to_mat(gui.free_pointer))
                overlay.draw_handle(gui, self.to_screen(alignment.crossing_near(under)))
        elif self._to:
            a, b = self.to_screen(self._from), self.to_screen(self._to)
            line = [a, (b[0], a[1]), b, (a[0], b[1]), a] if alignment.layout == "square" else [a, b]
            overlay.draw_lines(gui.surface, list(pairwise(line)), theme.ACCENT, gui.px(2))
            for end in (a, b):
                overlay.draw_handle(gui, end, theme.ACCENT, 3)

    def _draw_bar(self, gui: Gui, row: Rect) -> None:
        back = cut_left(row, gui.row, gui.gap)
        gui.button(back, "Back", self.close, icon="chevron-left", style="quiet", key="Esc")
        widgets.bar_buttons(
            gui, row,
            Button("The grid fits", self._finish, "check", "Enter", "primary"),
            Button("Keys", partial(self.app.show_keys, widgets.GESTURES), "help", "?", "quiet"),
            Button("Fit the map", self.view.fit, "fit", "F", "quiet"),
            *widgets.undo_buttons(self.history, partial(setattr, self, "focus", None)),
        )  # fmt: skip
        gui.text(row, "Line up the grid", theme.LARGE, bold=True)

    def _draw_panel(self, panel: Panel) -> None:
        gui, alignment = panel.gui, self.history.now
        panel.title("Does the blue grid fit?")
        for words, colour in (self._choices.verdict(), (self._note, theme.MUTED)):
            if words:
                panel.note(words, colour)
        for first in range(0, len(self._choices.found), 2):
            panel.add(partial(self._draw_choices, gui, self._choices.found[first : first + 2]))
        panel.heading("Or count its cells")
        panel.dropdown(LAYOUTS, alignment.layout, self._relay)
        counts = zip(
            ("Columns", "Rows"),
            self._counts,
            (alignment.grid.width, alignment.grid.height),
            strict=True,
        )
        for label, field, number in counts:
            if field is not self.focus:
                field.value = str(number)
            panel.labelled(label, partial(gui.field, field=field))
        gui.bind("Tab", self._next_field)
        self.view.bind_keys(gui)
        keep = partial(setattr, self, "_keeps_shape")
        panel.checkbox(
            "Keep the cells' shape", self._keeps_shape, keep, "Clear it for a squashed picture."
        )
        panel.heading("Or line it up by dragging")
        panel.segmented(_WAYS, self._way, partial(setattr, self, "_way"))
        if self._way == "measure":
            count = partial(setattr, self, "_cells")
            panel.labelled(
                "Cells across", lambda r: gui.stepper(r, self._cells, count, low=1, high=50)
            )
        panel.heading("Nudge")
        panel.add(partial(self._draw_nudges, gui))
        panel.note(
            "A cell is {:.1f} × {:.1f} pixels. Zoom in for finer nudges.".format(*alignment.pitch)
        )
        panel.show(self._scroll)

    def _draw_choices(self, gui: Gui, choices: list[GridChoice], rect: Rect) -> None:
        now = self.history.now
        for place, choice in zip(columns(rect, 2, gui.px(4)), choices, strict=False):
            chosen = now.chosen(choice, self._size)
            gui.button(
                place, choice.label.removesuffix(" squares"), partial(self._change, chosen),
                selected=now.has_lines_of(chosen),
                tooltip=f"{choice.label} of {chosen.scale[0]:.0f} pixels",
            )  # fmt: skip

    def _next_field(self) -> None:
        self.focus = self._counts[self.focus is self._counts[0]]
        self.focus.select_all()

    def _draw_nudges(self, gui: Gui, rect: Rect) -> None:
        nudges: list[tuple[str, str, str, Action]] = [
            (f"Nudge {key.lower()}", f"chevron-{key.lower()}", key, partial(self._shift, *way))
            for key, way in _NUDGES.items()
        ]
        nudges.append(("Smaller cells", "minus", "[", partial(self._grow, -1)))
        nudges.append(("Larger cells", "plus", "]", partial(self._grow, 1)))
        for place, (label, icon, key, action) in zip(
            columns(rect, 6, gui.px(4)), nudges, strict=True
        ):
            gui.button(place, label, action, icon=icon, key=key, repeat=True)


def _draw_grid(gui: Gui, camera: Camera, grid: Grid) -> None:
    """Thin and bright, so that the picture's own lines show beside it."""
    lines: list[list[Point]]
    if grid.is_hex:
        rings = (grid.outline(cell) for cell in visible_cells(camera, grid, gui.rect))
        lines = [[*ring, ring[0]] for ring in rings] if camera.scale >= 6 else []
    else:
        lines = [[(x, 0), (x, grid.height)] for x in range(grid.width + 1)]
        lines += [[(0, y), (grid.width, y)] for y in range(grid.height + 1)]
    for line in lines:
        pixels = [camera.to_screen(point) for point in line]
        pygame.draw.lines(gui.surface, _LINES, False, pixels, max(1, int(gui.scale)))
