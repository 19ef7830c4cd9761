"""The tool that keys a map: numbered pins, traps, and stairs to other maps."""

from functools import partial
from typing import Literal

from pygame import Rect

from game.board.marker_lists import Marker, cells_under, free_numbers, spread, title_of
from game.board.markers import Exit, Note, Trap
from game.board.rooms import room_at
from game.draw.primitives import regions, theme
from game.grid.cells import Cell, Point
from game.ui.kit.gui import Gui
from game.ui.screens.editor.model.markers import marker_at, place_problem
from game.ui.screens.editor.model.painting import block_cells
from game.ui.screens.editor.overlay import MARKER_LOOKS
from game.ui.screens.editor.tools.markers import change, choose_map, edit_marker
from game.ui.screens.editor.tools.select import SelectTool
from game.ui.screens.editor.tools.selection import add_selection
from game.ui.screens.editor.widgets import Panel

_Kind = Literal["pin", "trap", "stairs"]
_KINDS: dict[_Kind, str] = {"pin": "Pin", "trap": "Trap", "stairs": "Stairs"}
_HINTS: dict[_Kind, str] = {
    "pin": "Click in a room to pin its notes, or drag over the cells that they are about.",
    "trap": "Click a cell to set a trap, or drag over several.",
    "stairs": "Click where the party leaves for another map.",
}


class KeyTool(SelectTool):
    label, icon, key = "Key", "map-pin", "P"
    _kind: _Kind = "pin"
    _from: Point | None = None
    _to: Point = (0, 0)

    def hint(self) -> str:
        return _HINTS[self._kind]

    def _keyed(self) -> list[Marker]:
        markers = self.context.terrain.markers
        notes = sorted(markers.notes, key=lambda note: (len(note.number), note.number))
        return [*notes, *markers.traps, *markers.exits]

    def press(self, point: Point, clicks: int) -> bool:
        grid = self.context.draft.grid
        self.context.choose(marker=marker_at(self._keyed(), cell := grid.cell_at(point)))
        if self.context.marker:
            return self.grab(point, clicks)
        self._from, self._to = point, point
        return cell in grid

    def drag(self, point: Point) -> None:
        if self.context.marker:
            super().drag(point)
        elif self._kind != "stairs":
            self._to = point

    def _new(self, start: Point, end: Point) -> Marker:
        cell, number = Cell(0, 0), next(iter(free_numbers(self.context.terrain.markers.notes)))
        blanks: dict[_Kind, Marker] = {
            "pin": Note(cell, number), "trap": Trap(cell), "stairs": Exit(cell, ""),
        }  # fmt: skip
        return spread(blanks[self._kind], block_cells(self.context.draft.grid, start, end))

    def release(self, point: Point, dragged: bool) -> None:
        context, start = self.context, self._from
        if context.marker or start is None:
            super().release(point, dragged)
            return
        new = self._new(start, self._to)
        self.stop()
        if problem := place_problem(context.terrain, None, new):
            context.app.toast(problem, "warning")
        elif isinstance(new, Exit):
            at = Rect(context.camera.to_screen(point), (0, 0))
            choose_map(context, at, lambda to: change(context, None, Exit(new.cell, to)))
        else:
            edit_marker(context, new, is_new=True)

    def stop(self) -> None:
        self._from = None
        super().stop()

    def draw(self, gui: Gui, point: Point | None) -> None:
        context, grid, start = self.context, self.context.draft.grid, self._from or point
        if start is None or (cell := grid.cell_at(start)) not in grid:
            return
        if self._held_marker or marker_at(self._keyed(), cell):
            return
        new = self._new(start, self._to if self._from else start)
        is_room = isinstance(new, Note) and not new.cells
        cells = room_at(context.terrain, cell) if is_room else cells_under(new)
        colour = MARKER_LOOKS[type(new)][0]
        regions.region(gui.surface, context.camera, grid, cells, theme.faded(colour, 0.15), colour)

    def options(self, panel: Panel) -> None:
        panel.segmented(_KINDS, self._kind, partial(setattr, self, "_kind"))
        add_selection(panel, self.context)
        if keyed := self._keyed():
            panel.heading("On this map")
        else:
            panel.note("The players see none of it until they find it, or you show it.")
        for marker in keyed:
            panel.add(partial(self._row, panel.gui, marker), panel.gui.px(30), 0)

    def _row(self, gui: Gui, marker: Marker, rect: Rect) -> None:
        context = self.context
        gui.list_row(
            rect, title_of(marker), partial(context.choose, marker=marker),
            icon=MARKER_LOOKS[type(marker)][1], detail=str(marker.cell),
            selected=marker == context.marker,
        )  # fmt: skip
