"""Asks which layers or tiles are the walls of a Tiled map that marks none."""

from dataclasses import replace
from functools import partial

import numpy as np
import pygame

from game.board.terrain import Ground
from game.draw.primitives import regions, theme
from game.files.maps.tiled.read import TiledMap
from game.files.maps.tiled.terrain import Meanings
from game.files.maps.tiled.unmarked import has_walls
from game.files.maps.tiled.words import Word
from game.grid.cells import Cell, Point
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_bottom, cut_right
from game.ui.kit.scroll import Scroll
from game.ui.screens.editor import overlay, widgets
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model.map_changes import sprites_at, with_meanings
from game.ui.screens.editor.tools.tiles import saying
from game.ui.screens.editor.widgets import Button, Panel
from game.ui.shell.app import AppScreen


class WhichWallsScreen(AppScreen):
    """The question of what is a wall, over the editor, whose draft previews the answer."""

    def __init__(self, context: EditorContext, tiled: TiledMap) -> None:
        self._context, self._tiled = context, tiled
        self._layers = [layer for layer in reversed(tiled.layers()) if layer.word is None]
        self._tiles = dict(zip(tiled.tile_art().sprites, tiled.tiles(), strict=True))
        self._scroll = Scroll()
        self._painted: tuple[object, pygame.Surface] | None = None
        likely = tiled.likely_walls()
        self._has_layers = len(self._layers) > 1 or bool(likely)
        self._show(Meanings(layers=dict.fromkeys(likely[:1], "wall")))

    def _show(self, meanings: Meanings) -> None:
        history = self._context.history
        history.preview(with_meanings(history.settled, self._tiled, meanings))

    def _tick(self, key: int, is_wall: bool) -> None:
        said = self._context.draft.meanings
        self._show(replace(said, layers=saying(said.layers, key, "wall" if is_wall else None)))

    def _pick(self, point: Point) -> None:
        """The top tile there becomes a wall, or stops being one."""
        grid, said = self._tiled.grid, self._context.draft.meanings
        cell = grid.cell_at(point)
        for sprite in sprites_at(self._tiled.art, grid.centre(cell))[:1] if cell in grid else ():
            if tile := self._tiles.get(sprite):
                is_wall = self._context.draft.terrain.ground_at(cell) == Ground.WALL
                word: Word | None = (
                    None if tile.key in said.tiles else "floor" if is_wall else "wall"
                )
                self._show(replace(said, tiles=saying(said.tiles, tile.key, word)))

    def _take(self) -> None:
        self._context.history.commit(self._context.draft)
        self.close()

    def closed(self) -> None:
        self._context.history.abandon()

    def handle(self, event: pygame.Event) -> None:
        if (click := self._context.view.handle(event)) and click.button == pygame.BUTTON_LEFT:
            self._pick(click.point)

    def draw(self, gui: Gui) -> None:
        context, room = self._context, widgets.under_bar(gui)
        side = cut_right(room, gui.px(widgets.PANEL_WIDTH), gui.gap)
        hint = cut_bottom(room, gui.px(30), gui.gap)
        context.area = room
        context.view.place(room, gui.scale)
        context.view.bind_keys(gui)
        self._draw_map(gui)
        row = widgets.top_bar(gui)
        why_not = (
            None if has_walls(context.draft.terrain) else "Tick a layer or click a wall first."
        )
        widgets.bar_buttons(
            gui, row,
            Button("These are the walls", self._take, "check", "Enter", "primary", why_not),
            Button("It has no walls", self.close, key="Esc"),
        )  # fmt: skip
        gui.text(row, context.draft.name, bold=True)
        self._draw_panel(Panel(gui, side))
        widgets.hint_line(gui, hint, "Click a tile to make it, and all like it, a wall or not.")

    def _draw_map(self, gui: Gui) -> None:
        """Kept between frames, since a map may have thousands of walls."""
        context, draft = self._context, self._context.draft
        key = gui.rect.size, gui.scale, context.camera, draft.terrain
        if self._painted and self._painted[0] == key:
            gui.surface.blit(self._painted[1])
            return
        context.scene.draw_map(gui.surface, context.camera, draft.state, ground_marks=True)
        walls = np.argwhere(draft.terrain.ground_array() == Ground.WALL).tolist()
        cells, tint = (Cell(x, y) for y, x in walls), theme.faded(theme.BAD, 0.4)
        regions.region(gui.surface, context.camera, draft.grid, cells, tint, theme.BAD, gui.px(2))
        overlay.draw_barrier_lines(gui, context.camera, draft.terrain)
        self._painted = key, gui.surface.copy()

    def _draw_panel(self, panel: Panel) -> None:
        draft = self._context.draft
        panel.title("Which layers are walls?" if self._has_layers else "Which tiles are walls?")
        marks = "doors, but no walls" if self._context.terrain.doors() else "no walls"
        panel.note(
            f"This map marks {marks}. What you choose shows in red, and stops movement and sight."
        )
        for layer in self._layers if self._has_layers else ():
            is_wall = layer.key in draft.meanings.layers
            name = (layer.name or "Unnamed") + ("" if layer.visible else " (hidden)")
            panel.checkbox(name, is_wall, partial(self._tick, layer.key))
        panel.note("The answer is saved with the scenario.")
        panel.show(self._scroll)
