"""The GM's tool for the piece of wall that covers a secret door in the map's art."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.battle.model.events import TerrainChanged
from game.board.secret_doors import DoorPatch, door_patch, usual_margin
from game.board.terrain import MOST_PATCH_MARGIN, Barrier, DoorId, Patch
from game.draw.map.door_patches import draw_patch_outline, sources_of
from game.draw.overlays.previews import Mark, Previews
from game.draw.primitives import theme
from game.draw.primitives.paint_queue import finish
from game.grid.cells import Cell, Point
from game.rules.gm.changes import ChangeTerrain
from game.ui.battle.context import BattleContext, Tool
from game.ui.battle.overruling import overrule
from game.ui.battle.picking import door_middle
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left
from game.ui.kit.map_view import Click


class _Source(NamedTuple):
    patch: DoorPatch
    offset: Point
    colour: theme.Colour

    def draw(self, previews: Previews) -> None:
        draw_patch_outline(previews.surface, previews.camera, self.patch, self.colour, self.offset)


class PatchTool(Tool):
    name = "Cover the secret door"
    hint = "Click a stretch of plain wall to copy it. Shift frees it from the grid."

    def __init__(self, context: BattleContext, door: DoorId) -> None:
        super().__init__(context)
        self._key, self._points = door, context.match.state.terrain.barriers[door].points

    @property
    def _door(self) -> Barrier | None:
        """None if an undo has taken it away."""
        there = self.context.match.state.terrain.barriers[self._key : self._key + 1]
        return next((door for door in there if door.secret and door.points == self._points), None)

    @property
    def _shown(self) -> DoorPatch | None:
        patch = self._door and door_patch(self.context.match.state.terrain, self._key)
        return patch if patch and self.context.scene.shows_patch(patch) else None

    def _set(self, patch: Patch | None) -> None:
        state = self.context.match.state
        barriers = [
            replace(each, open=key in state.open_doors)
            for key, each in enumerate(state.terrain.barriers)
        ]
        if (door := self._door) and patch != door.patch:
            barriers[self._key] = replace(door, patch=patch)
            overrule(self.context, ChangeTerrain(TerrainChanged(barriers=tuple(barriers))))

    def _change(self, **changes: Any) -> None:
        self._set(replace((self._door and self._door.patch) or Patch(), **{"on": True} | changes))

    def _offset(self, door: Barrier, point: Point) -> Point:
        """By whole cells, so that a grid in the art stays in step, unless Shift is held."""
        grid, (x, y) = self.context.match.state.terrain.grid, point
        (door_x, door_y), (left, top) = door_middle(grid, door), grid.centre(Cell(0, 0))
        if pygame.key.get_mods() & pygame.KMOD_SHIFT:
            return x - door_x, y - door_y
        x, y = grid.centre(grid.cell_at((x - door_x + left, y - door_y + top)))
        return x - left, y - top

    def click(self, click: Click) -> None:
        grid = self.context.match.state.terrain.grid
        if (door := self._door) and grid.cell_at(click.point) in grid:
            self._change(source=grid.to_lattice(self._offset(door, click.point)))

    def marks(self, point: Point | None) -> Sequence[Mark]:
        door, patch = self._door, self._shown
        if not (door and patch):
            return ()
        sources = finish(sources_of(self.context.scene.painter, patch))
        marks = [_Source(patch, source, theme.GOOD) for source in sources]
        return marks + ([_Source(patch, self._offset(door, point), theme.WHITE)] if point else [])

    def draw_options(self, gui: Gui, rect: Rect) -> None:
        door, patch = self._door, self._shown
        if door is None:
            return
        covered = cut_left(rect, gui.px(110), gui.gap)
        gui.checkbox(covered, "Covered", patch is not None, lambda on: self._change(on=on))
        margin = round(100 * (patch.margin if patch else usual_margin(door)))
        gui.text(cut_left(rect, gui.text_width("Margin"), gui.gap), "Margin", colour=theme.MUTED)
        gui.stepper(
            cut_left(rect, gui.px(190), gui.px(16)), margin, lambda new: self._change(margin=new),
            low=0, high=MOST_PATCH_MARGIN, step=5, unit="% of a cell",
        )  # fmt: skip
        gui.button(
            cut_left(rect, gui.button_width("Automatic")), "Automatic", partial(self._set, None),
            disabled=None if door.patch else "It has not been adjusted.",
        )  # fmt: skip
