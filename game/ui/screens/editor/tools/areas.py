"""Marking zones, stairs, deployment areas and objectives."""

from functools import partial
from typing import Literal

from msgspec.structs import replace
from pygame import Rect

from game.board.terrain import Area, AreaKind, Terrain
from game.board.zones import zones_of
from game.draw.primitives import regions, theme
from game.grid.cells import Cell, Point
from game.rules.spaces.registry import SPACES
from game.ui.kit.gui import Gui
from game.ui.screens.editor.model.painting import fresh_area_name, rename_area, with_area
from game.ui.screens.editor.overlay import AREA_LOOKS
from game.ui.screens.editor.tools.cells import CellTool
from game.ui.screens.editor.widgets import Button, Panel, name_form

_Stroke = Literal["new", "add", "remove"]
_STROKES: dict[_Stroke, str] = {"new": "New", "add": "Add to", "remove": "Trim"}
_KINDS: dict[AreaKind, str] = {
    "zone": "Zone",
    "stairs": "Stairs",
    "deploy": "Deploy",
    "objective": "Objective",
}
_MEANINGS: dict[AreaKind, str] = {
    "zone": "A room or yard, for battles fought by zones.",
    "stairs": "They join levels, or two zones that need not touch: drag over each end in turn.",
    "deploy": "Where a side sets up. Give it the side's name.",
    "objective": "A place worth fighting for.",
}


class AreaTool(CellTool):
    label, icon, key = "Areas", "flag", "A"
    shows_areas = tuple(_KINDS)
    is_brush = False
    _kind: AreaKind = "zone"
    _name = ""
    _stroke: _Stroke = "new"

    def _area(self, terrain: Terrain) -> Area | None:
        return next(
            (a for a in terrain.areas if (a.kind, a.name) == (self._kind, self._name)), None
        )

    @property
    def _doing(self) -> _Stroke:
        area = self._area(self.context.terrain)
        if area and area.kind == "stairs" and self._stroke == "new":
            ends = {zones_of(self.context.terrain).at(cell) for cell in area.cells} - {None}
            return "new" if len(ends) > 1 else "add"
        return self._stroke if area else "new"

    def hint(self) -> str:
        return {
            "new": "Drag over the cells of a new area.",
            "add": f"Drag over the cells to add to {self._name}.",
            "remove": f"Drag over the cells to take out of {self._name}.",
        }[self._doing]

    def press(self, point: Point, clicks: int) -> bool:
        if self._doing == "new":
            sides = [side.name for side in self.context.state.sides]
            self._name, self._stroke = (
                fresh_area_name(self.context.terrain, self._kind, sides),
                "new",
            )
        return super().press(point, clicks)

    def painted(self, cells: set[Cell]) -> Terrain:
        area = self._area(self.context.terrain)
        held = set(area.cells if area else ())
        held = held - cells if self._doing == "remove" else held | cells
        return with_area(self.context.terrain, self._kind, self._name, held)

    def draw(self, gui: Gui, point: Point | None) -> None:
        draft = self.context.draft
        if area := self._area(draft.terrain):
            regions.region(
                gui.surface, self.context.camera, draft.grid, area.cells, None, theme.WHITE
            )
        super().draw(gui, point)

    def options(self, panel: Panel) -> None:
        if not self.context.in_battle:
            tooltip = "Figures move from zone to zone, and no cells are counted."
            is_on = not SPACES[self.context.state.space].has_cells
            panel.checkbox("Fight by zones", is_on, self._set_space, tooltip)
        for kinds in (("zone", "stairs"), ("deploy", "objective")):
            row: dict[AreaKind, str] = {
                kind: label for kind, label in _KINDS.items() if kind in kinds
            }
            panel.segmented(row, self._kind, partial(self._choose, name=""))
        panel.note(_MEANINGS[self._kind])
        self.add_brush_options(panel)
        terrain = self.context.terrain
        if area := self._area(terrain):
            panel.heading(area.name)
            panel.segmented(_STROKES, self._stroke, partial(setattr, self, "_stroke"))
            without = partial(with_area, terrain, area.kind, area.name, ())
            panel.buttons(
                Button("Rename…", partial(self._rename, area), "edit", "Enter"),
                Button(
                    "Delete", lambda: self.context.commit(without()), "trash", "Delete", "danger"
                ),
            )
        if areas := [each for each in terrain.areas if each.kind in _KINDS]:
            panel.heading("On this map")
        for each in areas:
            panel.add(partial(self._row, panel.gui, each, each == area), panel.gui.px(30), 0)

    def _set_space(self, zones: bool) -> None:
        self.context.change(lambda state: replace(state, space="zones" if zones else "grid"))

    def _row(self, gui: Gui, area: Area, selected: bool, rect: Rect) -> None:
        gui.list_row(
            rect, area.name, partial(self._choose, area.kind, area.name),
            icon=AREA_LOOKS[area.kind][1], detail=_KINDS[area.kind], selected=selected,
        )  # fmt: skip

    def _choose(self, kind: AreaKind, name: str) -> None:
        self._kind, self._name, self._stroke = kind, name, "add" if name else "new"

    def _rename(self, area: Area) -> None:
        def rename(name: str) -> None:
            self.context.commit(rename_area(self.context.terrain, area, name))
            self._name = name

        self.context.app.push(name_form("Rename the area", area.name, rename))
