"""Saying what a Tiled map's layers and tiles mean."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial

import pygame
from pygame import Rect

from game.draw.map.map_art import sprite_pictures
from game.draw.primitives import regions, theme
from game.files.maps.tiled.read import LayerInfo, TiledMap
from game.files.maps.tiled.words import WORDS, Word
from game.grid.cells import Cell, Point
from game.ui.kit.gui import Gui
from game.ui.kit.layout import cut_left, cut_right
from game.ui.screens.editor.context import EditorContext
from game.ui.screens.editor.model.map_changes import sprites_at, with_meanings
from game.ui.screens.editor.model.painting import trail
from game.ui.screens.editor.tools.tool import Tool
from game.ui.screens.editor.widgets import Panel

_BRUSHES: dict[Word | None, str] = {None: "A click shows the tiles there"}
_BRUSHES |= {word: f"A drag marks tiles as {word}" for word in WORDS}


def _options(own: Word | None) -> dict[Word | None, str]:
    return {None: f"({own})" if own else "(unmarked)"} | {word: word.title() for word in WORDS}


def saying(said: Mapping[int, Word], key: int, word: Word | None) -> dict[int, Word]:
    return {k: w for k, w in {**said, key: word}.items() if w}


class TileTool(Tool):
    label, icon, key = "Tiles", "layers", "T"

    def __init__(self, context: EditorContext, tiled: TiledMap) -> None:
        super().__init__(context)
        self._tiled = tiled
        self._layers, self._tiles = tiled.layers(), tiled.tiles()
        self._art = tiled.tile_art()
        self._shows_tiles = len(self._layers) < 2
        self._cell: Cell | None = None
        self._here: list[int] = []
        self._brush: Word | None = None
        self._swept: set[Cell] = set()
        self._last: Point = (0, 0)

    @cached_property
    def _pictures(self) -> list[pygame.Surface]:
        return sprite_pictures(self._art)

    def hint(self) -> str:
        if self._brush:
            return f"Drag over tiles to mark them, and every one like them, as {self._brush}."
        return "Say what a whole layer means, or click a tile on the map to say it for all like it."

    def _tiles_at(self, cell: Cell) -> list[int]:
        """Their places in the list of tiles, from the top down."""
        found = dict.fromkeys(sprites_at(self._tiled.art, self._tiled.grid.centre(cell)))
        return [i for sprite in found for i, each in enumerate(self._art.sprites) if each == sprite]

    def press(self, point: Point, clicks: int) -> bool:
        cell = self._tiled.grid.cell_at(point)
        self._cell = cell if cell in self._tiled.grid else None
        self._here, self._last = self._tiles_at(cell), point
        if self._brush:
            self.drag(point)
        return self._brush is not None

    def drag(self, point: Point) -> None:
        self._swept.update(map(self._tiled.grid.cell_at, trail(self._last, point, 0.3)))
        self._last = point

    def release(self, point: Point, dragged: bool) -> None:
        said = dict(self.context.draft.meanings.tiles)
        for index in {top for cell in self._swept for top in self._tiles_at(cell)[:1]}:
            said = saying(said, self._tiles[index].key, self._brush)
        self.stop()
        self._say(tiles=said)

    def stop(self) -> None:
        self._swept = set()

    def draw(self, gui: Gui, point: Point | None) -> None:
        cells = self._swept or ({self._cell} if self._cell else set())
        regions.region(
            gui.surface, self.context.camera, self._tiled.grid, cells, None, theme.WHITE, gui.px(3)
        )

    def options(self, panel: Panel) -> None:
        gui = panel.gui
        panel.dropdown(_BRUSHES, self._brush, partial(setattr, self, "_brush"))
        if self._cell and self._here:
            panel.heading(f"Tiles at {self._cell}")
            for index in self._here:
                panel.add(partial(self._tile, gui, index))
            panel.heading("The whole map")
        show = partial(setattr, self, "_shows_tiles")
        panel.segmented({False: "Layers", True: "All tiles"}, self._shows_tiles, show)
        if self._shows_tiles:
            for index in sorted(range(len(self._tiles)), key=lambda i: -self._tiles[i].uses):
                panel.add(partial(self._tile, gui, index), gap=4)
        else:
            for layer in reversed(self._layers):
                panel.add(partial(self._layer, gui, layer), gap=4)

    def _layer(self, gui: Gui, layer: LayerInfo, rect: Rect) -> None:
        said = self.context.draft.meanings.layers
        gui.dropdown(
            cut_right(rect, gui.px(126), gui.gap), _options(layer.word), said.get(layer.key),
            lambda word: self._say(layers=saying(said, layer.key, word)),
        )  # fmt: skip
        name = layer.name or "Unnamed"
        gui.area(rect, tooltip=name + ("" if layer.visible else "\nHidden, but it still counts."))
        gui.text(rect, name, colour=theme.TEXT if layer.visible else theme.MUTED)

    def _tile(self, gui: Gui, index: int, rect: Rect) -> None:
        tile, said = self._tiles[index], self.context.draft.meanings.tiles
        gui.dropdown(
            cut_right(rect, gui.px(126), gui.gap), _options(tile.word), said.get(tile.key),
            lambda word: self._say(tiles=saying(said, tile.key, word)),
        )  # fmt: skip
        gui.area(rect.copy(), tooltip=tile.name)
        frame, picture = cut_left(rect, rect.height, gui.gap), self._pictures[index]
        gui.box(frame, theme.WELL, radius=2)
        place = picture.get_rect().fit(frame)
        gui.surface.blit(pygame.transform.smoothscale(picture, place.size), place)
        gui.text(rect, f"× {tile.uses}", theme.SMALL, theme.MUTED)

    def _say(self, **changes: dict[int, Word]) -> None:
        draft = self.context.history.settled
        meanings = replace(draft.meanings, **changes)
        self.context.history.commit(with_meanings(draft, self._tiled, meanings))
