"""Selecting and moving figures, and the ends and bends of barriers."""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from game.battle.model.figure import Figure
from game.board.marker_lists import Marker, moved
from game.draw.figures.tokens import centre_of
from game.draw.primitives import regions, shapes, theme
from game.grid.cells import Point
from game.grid.grid import LatticePoint
from game.ui.kit.gui import Gui
from game.ui.screens.editor import overlay
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import barriers, groups, markers, picking, roster
from game.ui.screens.editor.model.draft import Draft, EditError
from game.ui.screens.editor.model.grid_alignment import is_one_picture
from game.ui.screens.editor.tools.markers import change, edit_marker
from game.ui.screens.editor.tools.selection import add_selection, edit_figure
from game.ui.screens.editor.tools.tool import Tool
from game.ui.screens.editor.widgets import Panel


def choose_at(context: EditorContext, point: Point) -> None:
    """A figure wins over a marker, and both over a line, except at the rim of their space."""
    cell = context.draft.grid.cell_at(point)
    figure = None if context.in_battle else roster.figure_at(context.state, cell)
    marker = None if figure else markers.marker_at(context.markers(), cell)
    pick = picking.barrier_at(
        context.terrain, point, min(context.reach, 0.12) if figure or marker else context.reach
    )
    if pick:
        context.choose(barrier=pick.barrier)
    else:
        context.choose(figure=figure.id if figure else None, marker=marker)


def draw_ghost(
    gui: Gui, context: EditorContext, figure: Figure, pictures: Mapping[str, bytes]
) -> None:
    """A figure where it would land, with the reason if it may not."""
    state, camera = context.state, context.camera
    problem = roster.place_problem(state, figure)
    colour, cells = theme.BAD if problem else theme.GOOD, roster.cells_of(state, figure)
    regions.region(gui.surface, camera, state.terrain.grid, cells, theme.faded(colour, 0.3), colour)
    centre, scene = centre_of(state, figure), context.scene
    token = dataclasses.replace(
        scene.token_for(state, figure), picture=pictures.get(figure.stats.picture)
    )
    scene.draw_figure(gui.surface, camera, token, figure.stats.size, centre)
    if problem:
        x, y = camera.to_screen(centre)
        at = x, y - camera.scale * 0.6 * len(cells) ** 0.5
        shapes.pill(gui.surface, problem, at, gui.px(theme.SMALL), theme.BAD, anchor="midbottom")


def _next_step(draft: Draft) -> str:
    if not roster.why_no_fight(draft.state):
        return "It is ready: press Fight."
    if draft.terrain.barriers or any(draft.terrain.ground):
        return "Place two sides with Figures, then press Fight."
    if draft.is_blank:
        marking = "Draw the place with Room, Wall and Ground"
    elif is_one_picture(draft.art):
        marking = "Nothing here blocks movement or sight yet. Trace walls with Room and Wall"
    else:
        marking = "Nothing here blocks movement or sight yet. Say which are walls with Tiles"
    return f"{marking}, then place two sides with Figures."


class SelectTool(Tool):
    label, icon, key = "Select", "pointer", "V"
    _joint: LatticePoint | None = None
    _carried: Figure | None = None
    _held_marker: Marker | None = None
    _grip: Point = (0, 0)

    def hint(self) -> str:
        if self.context.in_battle:
            return "Click a wall, door or pin to change it. Drag pins and the ends of walls."
        return "Click a figure, wall, door or pin to change it. Drag to move it, or its end."

    def press(self, point: Point, clicks: int) -> bool:
        context = self.context
        choose_at(context, point)
        if figure := context.figure:
            x, y = context.draft.grid.centre(figure.cell)
            self._grip = x - point[0], y - point[1]
            if clicks == 2:
                edit_figure(context, figure)
            return clicks == 1
        if context.marker:
            return self.grab(point, clicks)
        self._joint = picking.joint_at(context.terrain, point, context.reach)
        return self._joint is not None

    def grab(self, point: Point, clicks: int) -> bool:
        """Takes hold of the selected marker, if there is one."""
        if (marker := self.context.marker) is None:
            return False
        if clicks == 2:
            edit_marker(self.context, marker)
            return False
        x, y = self.context.draft.grid.centre(marker.cell)
        self._held_marker, self._grip = marker, (x - point[0], y - point[1])
        return True

    def drag(self, point: Point) -> None:
        context = self.context
        at = context.draft.grid.cell_at((point[0] + self._grip[0], point[1] + self._grip[1]))
        if joint := self._joint:
            # What is being moved must not catch the pointer.
            others = tuple(each for each in context.terrain.barriers if joint not in each.points)
            to = context.snap(point, replace(context.terrain, barriers=others))
            context.preview(barriers.move_joint(context.terrain, joint, to))
        elif held := self._held_marker:
            # Where it cannot go, it waits at the last place where it could.
            with suppress(EditError):
                new = moved(held, context.draft.grid, at)
                context.preview(markers.swap(context.terrain, held, new))
                context.choose(marker=new)
        elif figure := context.figure:
            self._carried = replace(figure, at=at)

    def release(self, point: Point, dragged: bool) -> None:
        if carried := self._carried:
            before = self.context.state.figures[carried.id]
            self.context.change(lambda s: groups.after_moving(roster.put(s, carried), before))
        elif self._held_marker and dragged:
            change(self.context, self._held_marker, self.context.marker or self._held_marker)
        elif dragged:
            self.context.commit(self.context.draft.terrain)
        self.stop()

    def stop(self) -> None:
        self._joint = self._carried = self._held_marker = None

    def draw(self, gui: Gui, point: Point | None) -> None:
        context = self.context
        if self._carried:
            draw_ghost(gui, context, self._carried, context.draft.pictures)
        elif point and (joint := picking.joint_at(context.draft.terrain, point, context.reach)):
            overlay.draw_handle(gui, context.pixel(joint))

    def options(self, panel: Panel) -> None:
        if not self.context.has_selection:
            panel.note("Nothing is selected. Drag to move the map, and turn the wheel to zoom.")
            if not self.context.in_battle:
                panel.heading("Next")
                panel.note(_next_step(self.context.draft), theme.TEXT)
        add_selection(panel, self.context)
