"""Works out a Tiled map's terrain from what its tiles, objects and layers are marked as."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count, groupby
from typing import NamedTuple, TypeAlias, cast, get_args
from xml.etree.ElementTree import Element

import numpy as np
from msgspec import structs
from numpy.typing import NDArray
from pytmx import TiledObject

from game.board.marker_lists import FIELDS, MOST_OF_A_KIND, Marker, free_numbers, spread
from game.board.markers import Light, Note
from game.board.terrain import Area, AreaKind, Barrier, BarrierKind, Ground, Terrain
from game.files.maps.game_map import MOST_CELLS, MapArt, refuse_over
from game.files.maps.lines import is_ring, joined
from game.files.maps.tiled.colliders import Colliders
from game.files.maps.tiled.contents import Contents, Layer, Tags
from game.files.maps.tiled.conventions import blocker_in, is_low
from game.files.maps.tiled.geometry import Pixel
from game.files.maps.tiled.read_markers import BLANKS, MarkerReader, at_cell
from game.files.maps.tiled.shapes import lies_on_squares, long_axis, outline
from game.files.maps.tiled.tile_data import TILE_BITS
from game.files.maps.tiled.words import Mark, Word, layer_word, read_mark
from game.files.maps.welding import WALL_WELD, fitted
from game.grid.cells import Cell
from game.grid.grid import Axial, Grid, LatticePoint
from game.grid.lines import cells_held

_Cells: TypeAlias = tuple[NDArray[np.intp], NDArray[np.intp]]
"""Rows and columns."""
_Line: TypeAlias = tuple[LatticePoint, ...]

_AREAS = get_args(AreaKind)
_BARRIERS = get_args(BarrierKind)
_THIN = 0.5
_FURTHEST = 2.0 * MOST_CELLS


@dataclass(frozen=True)
class Meanings:
    """What the GM says that layers and tiles mean, in place of any word that they carry."""

    layers: Mapping[int, Word] = field(default_factory=dict)
    """By `LayerInfo.key`."""
    tiles: Mapping[int, Word] = field(default_factory=dict)
    """By `TileInfo.key`."""


class OwnMarker(NamedTuple):
    """A light, pin, trap or exit, with where the map has it."""

    marker: Marker
    node: Element | None
    """None for a tile in a layer."""
    offset: Pixel
    """Its layer's."""
    is_art: bool
    """It comes with something else, such as a torch's picture, that must stay as it is."""


def _said(word: Word | None) -> tuple[Tags, ...]:
    return (Tags("", word, {}),) if word else ()


class TerrainMaker:
    """Builds terrain from layers, bottom first. `first` is the Tiled cell that is the grid's A1."""

    def __init__(
        self, contents: Contents, grid: Grid, first: tuple[int, int], art: MapArt, conventions: bool
    ) -> None:
        """With `conventions`, what has no terrain word may be marked as games mark it."""
        self._conventions, self._colliders = conventions, Colliders(contents, grid, art)
        self._edges = np.zeros((grid.height, grid.width), np.uint8)
        """As `Blocked.edges`. They wait here, as door tiles do."""
        self._contents, self._grid, self._first, self._art = contents, grid, first, art
        self.warnings: list[str] = []
        self._ground = np.zeros((grid.height, grid.width), np.uint8)
        self._sketched = np.zeros((grid.height, grid.width), bool)
        self._heights = np.zeros((grid.height, grid.width), np.int64)
        self._door_tiles = np.zeros((grid.height, grid.width), np.int32)
        """0, or 1 + an index of `_door_marks`. They wait here since a higher mark replaces them."""
        self._door_marks: list[Mark] = []
        self._barriers: list[Barrier] = []
        self.drawn_as: dict[int, tuple[TiledObject, Layer]] = {}
        """By index, the object behind each barrier that is not a tile in a layer."""
        self._reaches: dict[int, float] = {}
        self._areas: dict[tuple[AreaKind, str], list[_Cells]] = {}
        self._area_cells = self._shaped_cells = 0
        self.marker_reader = MarkerReader(contents, grid, self.warnings)
        self._markers: list[OwnMarker] = []
        self._counts: Counter[type[Marker]] = Counter()

    def add(self, layer: Layer, word: Word | None, tile_words: Mapping[int, Word]) -> None:
        inherited = (*_said(word), *layer.tags)

        def chain(own: tuple[Tags, ...], gid: int) -> tuple[Tags, ...]:
            tile = (*_said(tile_words.get(gid)), self._contents.tile(gid).tags) if gid else ()
            return (*own, *tile, *inherited)

        gids = layer.gids & TILE_BITS
        used = [gid for gid in np.unique(gids).tolist() if gid]
        by_mark: dict[Mark | None, list[int]] = {}
        shaped: dict[int, Mark] = {}
        for gid in used:
            found = read_mark(tags := chain((), gid), self.warnings, self._conventions)
            if not found and (mark := self._shapes_mark(gid, tags)):
                shaped[gid] = mark
            by_mark.setdefault(found, []).append(gid)
            if marker := self.marker_reader.read(found.word if found else None, tags):
                for y, x in np.transpose(self._under(layer, gids == gid)).tolist():
                    self._keep(OwnMarker(at_cell(marker, Cell(x, y)), None, layer.offset, True))
        for found, tiles in by_mark.items():
            if found and found.word not in BLANKS:
                self._fill(found, self._under(layer, np.isin(gids, tiles)), _area_name(layer))
        self._add_shaped_tiles(layer, shaped)
        for thing in layer.objects:
            tags = self._contents.tags_of(thing)
            if thing.Shape == "text" and not read_mark(tags, []):
                continue
            tags = chain(tags, thing.tile & TILE_BITS)
            found = read_mark(tags, self.warnings, self._conventions)
            self._add_marker(thing, layer, found.word if found else None, tags)
            # A tree that collides is in the way by its trunk, and not by its whole picture.
            mark = self._shapes_mark(thing.tile, tags) if thing.tile else None
            if mark and not read_mark(tags, []) and (not found or found.word == mark.word):
                for shape in self._colliders.of_object(thing):
                    if len(line := self._line(shape, layer)) > 1:
                        self._add_barrier(mark, line, is_ring(line))
            elif found and found.word not in BLANKS:
                index = len(self._barriers)
                self._add_object(thing, layer, found)
                if index < len(self._barriers):
                    self.drawn_as[index] = thing, layer

    def _shapes_mark(self, gid: int, tags: tuple[Tags, ...]) -> Mark | None:
        """What a tile's collision shapes are, if it has any that count."""
        if not (self._conventions and self._contents.tile(gid).colliders):
            return None
        if blocker_in(tags) == "floor":
            return None
        return Mark("impassable", Ground.IMPASSABLE) if is_low(tags) else Mark("wall", Ground.WALL)

    def _add_shaped_tiles(self, layer: Layer, marks: dict[int, Mark]) -> None:
        if not marks:
            return
        rows, columns = np.nonzero(np.isin(layer.gids & TILE_BITS, list(marks)))
        order = np.argsort(gids := layer.gids[rows, columns], kind="stable")
        used, starts = np.unique(gids[order], return_index=True)
        for gid, places in zip(used.tolist(), np.split(order, starts[1:]), strict=True):
            mark, blocked = marks[gid & TILE_BITS], self._colliders.of_tile(gid)
            self._shaped_cells += len(blocked) * len(places)
            refuse_over(self._contents.path, self._shaped_cells, "corners")
            for step, is_filled, edges in blocked:
                cells = self._moved(layer, (rows[places], columns[places]), step)
                if is_filled:
                    self._fill(mark, cells)
                elif mark.word == "wall":
                    self._edges[cells] |= edges

    def _edge_walls(self) -> list[Barrier]:
        refuse_over(self._contents.path, 10 * int(np.count_nonzero(self._edges)), "corners")
        sides = (
            (ring[side], ring[(side + 1) % len(ring)])
            for y, x in np.argwhere(self._edges).tolist()
            for ring in [self._grid.lattice_outline(Cell(x, y))]
            for side in range(len(ring))
            if self._edges[y, x] >> side & 1
        )
        return [Barrier("wall", line) for line in joined(sides)]

    def _add_marker(
        self, thing: TiledObject, layer: Layer, word: Word | None, tags: tuple[Tags, ...]
    ) -> None:
        node, grid = self._contents.source_of(thing), self._grid
        marker = self.marker_reader.read(
            word, tags, name=thing.name, text=node.findtext("text", "")
        )
        if marker is None:
            return
        line = self.line(thing, layer)
        xs, ys = zip(*map(grid.to_point, line), strict=True)
        middle = grid.cell_at(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2))
        covers = getattr(marker, "cells", None) == () and thing.Shape != "text"
        rows, columns = cells_held(grid, line) if covers and line[0] == line[-1] else ((), ())
        if len(rows):
            marker = spread(
                marker, [Cell(int(x), int(y)) for x, y in zip(columns, rows, strict=True)]
            )
        elif middle in grid:
            marker = at_cell(marker, middle)
        else:
            self.warnings += [f"{thing.Place}: it is off the map"] * (word in BLANKS)
            return
        is_art = isinstance(marker, Light) and (word != "light" or bool(thing.tile))
        self._keep(OwnMarker(marker, node, layer.offset, is_art))

    def _keep(self, own: OwnMarker) -> None:
        self._counts[kind := type(own.marker)] += 1
        if self._counts[kind] <= MOST_OF_A_KIND:
            self._markers.append(own)
        elif self._counts[kind] == MOST_OF_A_KIND + 1:
            self.warnings.append(f"only its first {MOST_OF_A_KIND:,} {FIELDS[kind]} are used")

    def markers(self) -> list[OwnMarker]:
        """Pins with no number get the lowest that are free."""
        notes = [own.marker for own in self._markers if isinstance(own.marker, Note)]
        numbers = iter(free_numbers(notes))
        return [
            own._replace(marker=structs.replace(own.marker, number=next(numbers)))
            if isinstance(own.marker, Note) and not own.marker.number
            else own
            for own in self._markers
        ]

    def is_playable(self) -> bool:
        """Whether anywhere is left to stand. Raises FileError, as `terrain` would."""
        self._count(self._edge_walls())
        return bool(np.isin(self._ground, (Ground.WALL, Ground.IMPASSABLE), invert=True).any())

    def _count(self, edges: list[Barrier]) -> None:
        barriers = len(self._barriers) + len(edges) + np.count_nonzero(self._door_tiles)
        refuse_over(self._contents.path, int(barriers), "walls, doors and windows")

    def terrain(self) -> Terrain:
        grid, doors = self._grid, []
        self._count(edges := self._edge_walls())
        for y, x in np.argwhere(self._door_tiles).tolist():
            ring = grid.lattice_outline(Cell(x, y))
            doors.append(
                _barrier(self._door_marks[self._door_tiles[y, x] - 1], (*ring, ring[0]), True)
            )
        areas = tuple(
            Area(kind, name, self._in_order(parts)) for (kind, name), parts in self._areas.items()
        )
        sketched = frozenset(Cell(x, y) for y, x in np.argwhere(self._sketched).tolist())
        lines = *self._barriers, *doors, *edges
        terrain = Terrain(grid, self._ground.tobytes(), lines, areas, sketched)
        return fitted(terrain.with_height_array(self._heights), self._reaches)

    def _in_order(self, parts: list[_Cells]) -> tuple[Cell, ...]:
        width = self._grid.width
        rows, columns = np.divmod(np.unique(np.hstack([y * width + x for y, x in parts])), width)
        return tuple(map(Cell, columns.tolist(), rows.tolist()))

    def take_barriers(self) -> tuple[Barrier, ...]:
        """The barriers so far, which are then forgotten, so that no later mark replaces one."""
        barriers = self.terrain().barriers
        self._barriers, self.drawn_as, self._reaches, self._door_tiles[:] = [], {}, {}, 0
        self._edges[:] = 0
        return barriers

    def erase_marker(self, word: str, at: LatticePoint) -> None:
        """One that comes with a tile."""
        place = type(BLANKS[word]), self._grid.cell_at(self._grid.to_point(at))
        self._markers = self.markers()
        for own in self._markers:
            if own.is_art and (type(own.marker), own.marker.cell) == place:
                self._markers.remove(own)
                return

    def erase_area(self, kind: str, name: str) -> None:
        self._areas = {key: cells for key, cells in self._areas.items() if key != (kind, name)}

    def line(self, thing: TiledObject, layer: Layer) -> _Line:
        """An object's outline on the lattice."""
        return self._line(outline(thing, self._contents), layer)

    def _line(self, pixels: list[Pixel], layer: Layer) -> _Line:
        corners = (self._on_lattice(pixel, layer) for pixel in pixels)
        return tuple(corner for corner, _ in groupby(corners))

    def _on_lattice(self, pixel: Pixel, layer: Layer) -> LatticePoint:
        point = self._art.to_point((pixel[0] + layer.offset[0], pixel[1] + layer.offset[1]))
        x, y = (min(max(part, -_FURTHEST), _FURTHEST) for part in point)
        return self._grid.to_lattice((x, y))

    def _under(self, layer: Layer, chosen: NDArray[np.bool_]) -> _Cells:
        """The grid's cells under some of a layer's tiles, which the layer's offset may move."""
        rows, columns = np.nonzero(chosen)
        return self._moved(layer, (rows, columns), (0, 0))

    def _moved(self, layer: Layer, places: _Cells, by: Axial) -> _Cells:
        grid, (rows, columns) = self._grid, places
        rows = rows + layer.first[1] - self._first[1]
        columns = columns + layer.first[0] - self._first[0]
        (x, y), (across, down) = grid.centre(Cell(0, 0)), self._art.scale
        moved = grid.cell_at((x + layer.offset[0] / across, y + layer.offset[1] / down))
        step = grid.to_axial(moved)[0] + by[0], grid.to_axial(moved)[1] + by[1]
        if not grid.is_hex:
            columns, rows = columns + step[0], rows + step[1]
        elif step != (0, 0):
            cells = map(Cell, columns.tolist(), rows.tolist())
            columns, rows = np.array([grid.moved(cell, step) for cell in cells]).T
        on_map = (columns >= 0) & (columns < grid.width) & (rows >= 0) & (rows < grid.height)
        return rows[on_map], columns[on_map]

    def _fill(self, mark: Mark, cells: _Cells, name: str = "") -> None:
        if mark.word in _AREAS:
            kind = cast(AreaKind, mark.word)
            numbered = (f"{kind.title()} {number}" for number in count(1))
            name = name or next(free for free in numbered if (kind, free) not in self._areas)
            if len(cells[0]):
                self._area_cells += len(cells[0])
                refuse_over(self._contents.path, self._area_cells, "cells in named areas")
                self._areas.setdefault((kind, name), []).append(cells)
            return
        if mark.word == "raised":
            self._heights[cells] = mark.height
            return
        self._ground[cells], self._door_tiles[cells] = mark.ground, 0
        self._sketched[cells], self._edges[cells] = mark.sketched, 0
        if mark.word == "door":
            self._door_marks.append(mark)
            self._door_tiles[cells] = len(self._door_marks)

    def _add_object(self, thing: TiledObject, layer: Layer, mark: Mark) -> None:
        grid, line = self._grid, self.line(thing, layer)
        is_closed = is_ring(line)
        is_box = is_closed and len(line) == 5 and thing.Shape in ("rectangle", "text")
        name = thing.name.strip() or _area_name(layer)
        if len(line) == 1:
            cell = grid.cell_at(grid.to_point(line[0]))
            if cell in grid:
                self._fill(mark, (np.array([cell.y]), np.array([cell.x])), name)
        elif is_closed and _marks_cells(mark, thing, is_box, lies_on_squares(grid, line)):
            self._fill_shape(mark, line, thing, name)
        elif mark.word not in _BARRIERS:
            self.warnings.append(
                f"{thing.Place}: a line cannot be marked '{mark.word}': use a polygon"
            )
        elif is_box and mark.fill is None and mark.word != "wall":
            self._add_opening(mark, line, thing)
        else:
            self._add_barrier(mark, line, is_box or (is_closed and mark.fill == "solid"))

    def _fill_shape(self, mark: Mark, ring: _Line, thing: TiledObject, name: str) -> None:
        cells = cells_held(self._grid, ring)
        if not len(cells[0]):
            problem = "it holds no cell's centre, so it marks nothing"
            self.warnings.append(f"{thing.Place}: {problem}")
        if mark.word in ("difficult", "cover", "impassable") and mark.fill is None:
            # A patch of mud is drawn roughly, and is not meant to breach the walls that it laps.
            is_open = (self._ground[cells] != Ground.WALL) & (self._door_tiles[cells] == 0)
            cells = cells[0][is_open], cells[1][is_open]
        self._fill(mark, cells, name)

    def _add_opening(self, mark: Mark, box: _Line, thing: TiledObject) -> None:
        """A rectangle that is a door or a window, and so a hole in any wall tiles beneath it."""
        axis, thickness = long_axis(self._grid, box)
        if mark.word == "window" and thickness >= _THIN:
            self._fill_shape(mark, box, thing, "")
            return
        rows, columns = cells_held(self._grid, box)
        walled = self._ground[rows, columns] == Ground.WALL
        self._ground[rows[walled], columns[walled]] = Ground.FLOOR
        self._door_tiles[rows, columns] = self._edges[rows, columns] = 0
        if thickness >= _THIN:
            self._add_barrier(mark, box, True)
        elif axis[0] != axis[1] and self._add_barrier(mark, axis, False):
            # The walls may meet the rectangle anywhere along its short sides.
            self._reaches[len(self._barriers) - 1] = thickness / 2 + WALL_WELD

    def _add_barrier(self, mark: Mark, line: _Line, solid: bool) -> bool:
        """Whether it was added, which it is unless it lies wholly off the map."""
        far = self._grid.to_lattice(self._grid.extent)
        axes = zip(zip(*line, strict=True), far, strict=True)
        on_map = all(max(axis) >= 0 and min(axis) <= limit for axis, limit in axes)
        if on_map:
            self._barriers.append(_barrier(mark, line, solid))
        return on_map


def _marks_cells(mark: Mark, thing: TiledObject, is_box: bool, on_squares: bool) -> bool:
    """Whether a closed shape marks the ground that it holds, and is not a barrier."""
    if mark.word not in _BARRIERS or mark.fill:
        return mark.word not in _BARRIERS or mark.fill == "cells"
    if mark.word == "wall":
        return is_box and on_squares and not mark.sketched
    return mark.word in ("cover", "impassable") and thing.Shape != "polyline"


def barrier_of(mark: Mark, line: _Line) -> Barrier | None:
    """The barrier with exactly this outline, if the mark is of a kind that can be one."""
    if mark.word not in _BARRIERS or len(line) < 2:
        return None
    return _barrier(mark, line, mark.fill == "solid" and line[0] == line[-1])


def _barrier(mark: Mark, line: _Line, solid: bool) -> Barrier:
    plain = Barrier(cast(BarrierKind, mark.word), line, solid, mark.cover, sketched=mark.sketched)
    return structs.replace(plain, open=mark.open, locked=mark.locked, secret=mark.secret)


def _area_name(layer: Layer) -> str:
    """A layer's name, unless that only says what kind of thing it holds."""
    return "" if layer_word(layer.name) in _AREAS else layer.name.strip()
