"""A map with tools round it: the editor's base, and the screen that changes a battle's terrain."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.battle.engine.apply import apply
from game.battle.model.events import TerrainChanged
from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.board.marker_lists import cells_under
from game.board.markers import Note
from game.board.rooms import cells_of_note
from game.draw.overlays.objectives import RanksMark, rank_badges
from game.draw.overlays.previews import Previews
from game.draw.primitives import regions, shapes, theme
from game.draw.spaces.zones import draw_links
from game.files.saves import SavedBattle
from game.grid.cells import Point
from game.ui.kit.dialogs import Answer, Confirm
from game.ui.kit.frame import Hit
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_left, cut_right, cut_top, padded
from game.ui.kit.menu import Menu
from game.ui.kit.scroll import Scroll
from game.ui.screens.editor import overlay, widgets
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model import roster
from game.ui.screens.editor.model.draft import Draft, change_between
from game.ui.screens.editor.model.groups import groups_in
from game.ui.screens.editor.tools.areas import AreaTool
from game.ui.screens.editor.tools.cells import GroundTool
from game.ui.screens.editor.tools.checks import GapTool, SightTool, gaps_in
from game.ui.screens.editor.tools.eraser import Eraser
from game.ui.screens.editor.tools.heights import HeightTool
from game.ui.screens.editor.tools.key import KeyTool
from game.ui.screens.editor.tools.light import LightTool
from game.ui.screens.editor.tools.select import SelectTool, choose_at
from game.ui.screens.editor.tools.selection import selection_menu
from game.ui.screens.editor.tools.tool import Gestures, Tool
from game.ui.screens.editor.tools.walls import DoorTool, RoomTool, WallTool, WindowTool
from game.ui.screens.editor.widgets import Button, Panel
from game.ui.shell.app import App, AppScreen

_RAIL_WIDTH = 124


class MapEditor(AppScreen):
    """A subclass fills the top bar, and says through `confirm_quit` whether it may be left."""

    def __init__(self, context: EditorContext, *more_tools: Tool) -> None:
        self.context = context
        self._select = SelectTool(context)
        self._groups: list[list[Tool]] = [
            [self._select, Eraser(context)],
            [WallTool(context), RoomTool(context), DoorTool(context), WindowTool(context)],
            [GroundTool(context), HeightTool(context), AreaTool(context)],
            [LightTool(context), KeyTool(context), *more_tools],
            [SightTool(context), GapTool(context)],
        ]
        self.tool: Tool = self._select
        self._gestures = Gestures()
        self._scroll, self._rail_scroll = Scroll(), Scroll()
        self._painted: tuple[object, pygame.Surface] | None = None
        self._checked: tuple[State, list[tuple[Figure, str]]] | None = None

    def draw_bar(self, gui: Gui, row: Rect) -> None:
        """Fill what the back button leaves of the top bar."""
        raise NotImplementedError

    def use(self, tool: Tool) -> None:
        self._settle()
        self.tool.put_down()
        self.tool, self._scroll = tool, Scroll()
        if tool is not self._select:
            self.context.choose()

    def _settle(self) -> bool:
        """End any drag that is under way, with no effect."""
        self.context.history.abandon()
        self.tool.stop()
        return self._gestures.cancel()

    def _after_undo(self) -> None:
        self._settle()
        self.context.choose()

    def leave(self) -> None:
        self.confirm_quit(self.close)

    def _escape(self) -> None:
        """Backs out of one thing at a time."""
        if self.tool.put_down() | self._settle():
            return
        if self.context.has_selection:
            self.context.choose()
        elif self.tool is not self._select:
            self.use(self._select)
        else:
            self.leave()

    def misplaced(self) -> list[tuple[Figure, str]]:
        state = self.context.state
        if self._checked is None or self._checked[0] is not state:
            self._checked = state, roster.misplaced(state)
        return self._checked[1]

    def handle(self, event: pygame.Event) -> None:
        context = self.context
        click = self._gestures.handle(event, context.view, self.tool, self.app.scale)
        is_right = click is not None and click.button == pygame.BUTTON_RIGHT
        if click and is_right and not (self.tool.put_down() | self._settle()):
            choose_at(context, click.point)
            if items := selection_menu(context):
                self.app.push(Menu(items, click.pixel))

    def draw(self, gui: Gui) -> None:
        context = self.context
        under_bar = widgets.under_bar(gui)
        rail = cut_left(under_bar, gui.px(_RAIL_WIDTH), gui.gap)
        side = cut_right(under_bar, gui.px(widgets.PANEL_WIDTH), gui.gap)
        hint = cut_bottom(under_bar, gui.px(30), gui.gap)
        context.area, scene = under_bar, context.scene
        camera = context.view.place(under_bar, gui.scale)
        self._draw_map(gui)
        self.tool.draw_under(gui)
        self._draw_area_names(gui)
        self._draw_selection(gui)
        scene.draw_figures(gui.surface, camera, self._on_the_grid)
        markers = self._draw_markers(gui)
        self._draw_misplaced(gui)
        if not context.in_battle:
            self._draw_ranks(gui, markers)
        self.tool.draw(gui, self._point(gui))
        self._draw_top(gui, widgets.top_bar(gui))
        self._draw_rail(gui, rail)
        self._draw_panel(gui, side)
        widgets.hint_line(gui, hint, self.tool.hint())

    @property
    def _on_the_grid(self) -> State:
        """Even zones are edited cell by cell."""
        return replace(self.context.draft.state, space="grid", engagements=frozenset())

    def _point(self, gui: Gui) -> Point | None:
        at = None if self.context.view.panning else gui.free_pointer
        return at and self.context.camera.to_mat(at)

    def _draw_map(self, gui: Gui) -> None:
        """Kept between frames, since a traced map has thousands of lines."""
        context, draft, kinds = self.context, self.context.draft, self.tool.shows_areas
        key = gui.rect.size, gui.scale, context.camera, context.scene, draft.terrain, kinds
        if self._painted and self._painted[0] == key:
            gui.surface.blit(self._painted[1])
            return
        context.scene.draw_map(gui.surface, context.camera, self._on_the_grid, ground_marks=True)
        for area in draft.terrain.areas:
            if area.kind in kinds:
                overlay.draw_area(gui, context.camera, draft.grid, area)
        overlay.draw_barrier_lines(gui, context.camera, draft.terrain)
        if "zone" in kinds:
            draw_links(gui.surface, context.camera, draft.terrain, draft.state.open_doors)
        self._painted = key, gui.surface.copy()

    def _draw_area_names(self, gui: Gui) -> None:
        previews = Previews(gui.surface, self.context.camera, self._on_the_grid, gui.scale)
        areas = [area for area in self.context.terrain.areas if area.kind in self.tool.shows_areas]
        if areas:
            overlay.draw_area_names(gui, previews, areas)

    def _draw_selection(self, gui: Gui) -> None:
        context, grid = self.context, self.context.draft.grid
        if figure := context.figure:
            cells, tint = roster.cells_of(context.state, figure), theme.faded(theme.WHITE, 0.3)
            regions.region(gui.surface, context.camera, grid, cells, tint, theme.WHITE, gui.px(2))
        elif chosen := context.barrier:
            segments = overlay.segments_of(context.camera, grid, [chosen[1]])
            overlay.draw_lines(gui.surface, segments, theme.WHITE, gui.px(3))
            for joint in chosen[1].points:
                overlay.draw_handle(gui, context.pixel(joint), radius=4)
        elif marker := context.marker:
            tint = theme.faded(theme.WHITE, 0.2)
            under = cells_under(marker)
            if isinstance(marker, Note):
                under = {*cells_of_note(context.terrain, marker)}
            regions.region(gui.surface, context.camera, grid, under, tint, theme.WHITE, gui.px(2))

    def _draw_markers(self, gui: Gui) -> list[Rect]:
        context, state = self.context, self._on_the_grid
        shown = context.markers(all_lights=isinstance(self.tool, LightTool))
        taken = {cell for figure in state.standing() for cell in roster.cells_of(state, figure)}
        return overlay.draw_markers(gui, context.camera, context.draft.grid, shown, taken)

    def _draw_ranks(self, gui: Gui, markers: list[Rect]) -> None:
        state = self._on_the_grid
        previews = Previews(gui.surface, self.context.camera, state, gui.scale)
        flags = {f.id: "flag" for f in state.figures.values() if f.commander == f.id}
        crowns = {f.id: "crown" for f in state.figures.values() if f.leader}
        RanksMark(flags | rank_badges(state) | crowns, {}).draw(previews)
        overlay.draw_group_names(gui, previews, groups_in(state), markers)
        for figure in (each for each in state.figures.values() if each.arrives):
            (x, y), when = previews.pixel(figure), figure.arrives
            shapes.pill(
                gui.surface, "On call" if when == "called" else f"Round {when}",
                (x, y + previews.radius(figure)), gui.px(theme.SMALL), anchor="center",
            )  # fmt: skip

    def _draw_misplaced(self, gui: Gui) -> None:
        context = self.context
        for figure, _ in self.misplaced():
            cells, tint = roster.cells_of(context.state, figure), theme.faded(theme.BAD, 0.4)
            regions.region(gui.surface, context.camera, context.draft.grid, cells, tint, theme.BAD)
            corner = context.camera.to_screen(context.draft.grid.outline(figure.cell)[1])
            overlay.draw_handle(gui, corner, theme.BAD, 10)
            gui.icon("warning", corner, 14, theme.INK)

    def _draw_top(self, gui: Gui, row: Rect) -> None:
        gui.bind("Esc", self._escape, "Stop, or go back")
        back = cut_left(row, gui.row, gui.gap)
        gui.button(back, "Back", self.leave, icon="chevron-left", style="quiet")
        self.draw_bar(gui, row)
        self.context.view.bind_keys(gui)

    def common_buttons(self) -> tuple[Button, ...]:
        keys = partial(self.app.show_keys, (*widgets.GESTURES, ("Shift", "Draw off the grid")))
        return (
            Button("Keys", keys, "help", "?", "quiet"),
            Button("Fit the map", self.context.view.fit, "fit", "F", "quiet"),
            *widgets.undo_buttons(self.context.history, self._after_undo),
        )

    def _draw_rail(self, gui: Gui, room: Rect) -> None:
        tools = [tool for group in self._groups for tool in group]
        lasts = [group[-1] for group in self._groups[:-1]]
        heights = [gui.row + gui.px(11 if tool in lasts else 1) for tool in tools]
        rect = cut_top(room, sum(heights) + 2 * gui.px(5))
        gui.panel(rect)
        for tool in tools:
            gui.bind(tool.key, partial(self.use, tool), tool.label)

        def draw_row(index: int, place: Rect) -> None:
            self._draw_tool(gui, tools[index], cut_top(place, gui.row, gui.px(5)))
            if tools[index] in lasts:
                gui.box(
                    padded(cut_top(place, max(1, gui.px(1))), gui.px(6), 0), theme.BORDER, radius=0
                )

        gui.scroll_list(padded(rect, gui.px(5)), self._rail_scroll, heights, draw_row)

    def _draw_tool(self, gui: Gui, tool: Tool, rect: Rect) -> None:
        use, chosen = partial(self.use, tool), tool is self.tool
        hovered = gui.add(Hit(rect, tool.label, f"{tool.label}\n{tool.hint()}", tool.key, use))
        if chosen or hovered:
            gui.box(rect, theme.mix(theme.PANEL, theme.ACCENT, 0.2) if chosen else theme.RAISED)
        inside, ink = padded(rect, gui.gap, 0), theme.ACCENT if chosen else theme.TEXT
        gui.icon(tool.icon, cut_left(inside, gui.px(18), gui.gap).center, 18, ink)
        gui.text(inside, tool.label, colour=ink, bold=chosen)
        if isinstance(tool, GapTool) and (gaps := gaps_in(self.context.terrain)):
            at, size = (inside.right + gui.px(4), inside.centery), gui.px(theme.SMALL)
            shapes.pill(
                gui.surface, str(len(gaps)), at, size, theme.INK, theme.BAD, anchor="midright"
            )

    def _draw_panel(self, gui: Gui, room: Rect) -> None:
        panel = Panel(gui, room)
        panel.title(self.tool.label)
        for _, problem in self.misplaced()[:3]:
            panel.note(problem, theme.BAD)
        self.tool.options(panel)
        panel.show(self._scroll)


class TerrainEditor(MapEditor):
    """The screen behind `Routes.edit_terrain`."""

    def __init__(
        self,
        app: App,
        saved: SavedBattle,
        on_done: Callable[[TerrainChanged], str | None],
        on_edit: Callable[[TerrainChanged | None], object],
    ) -> None:
        state = saved.battle.state
        draft = Draft.of_battle(state, saved.art_of(state), dict(saved.pictures))
        context = EditorContext(app, draft, in_battle=True)
        super().__init__(context)
        self._pictures = saved.art.pictures
        self._before, self._on_done, self._on_edit = context.terrain, on_done, on_edit
        if saved.unapplied:
            context.commit(apply(draft.state, saved.unapplied).terrain)
        self._reported = context.terrain

    @property
    def _difference(self) -> TerrainChanged | None:
        after = self.context.terrain
        return None if after == self._before else change_between(self._before, after)

    def update(self, seconds: float) -> None:
        if self.context.terrain is not self._reported:
            self._reported = self.context.terrain
            self._pictures.update(self.context.history.settled.art.pictures)  # New pins' own.
            self._on_edit(self._difference)

    def closed(self) -> None:
        self._on_edit(None)

    def draw_bar(self, gui: Gui, row: Rect) -> None:
        done = Button("Apply", self._apply, "check", "Ctrl+Enter", "primary")
        widgets.bar_buttons(gui, row, done, Button("Cancel", self.leave), *self.common_buttons())
        gui.text(row, self.context.draft.name, theme.LARGE, bold=True)

    def _apply(self) -> None:
        if (difference := self._difference) and (refusal := self._on_done(difference)):
            self.app.toast(refusal, "warning")
        else:
            self.close()

    def confirm_quit(self, proceed: Callable[[], None]) -> None:
        if self.context.terrain == self._before:
            proceed()
            return
        answers = [Answer("Discard", proceed, "danger"), Answer("Keep editing", style="primary")]
        message = "They have not been applied to the battle."
        self.app.push(Confirm("Discard your changes?", message, answers))

    def file_dropped(self, path: Path) -> None:
        self.app.toast("Apply or cancel your changes first.", "warning")
