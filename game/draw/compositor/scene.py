"""The mat with its figures. Both windows, the editor and `render` paint it through this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import pygame

from game.battle.model.figure import Figure, FigureId
from game.battle.model.sketch import public
from game.battle.model.state import State
from game.board.secret_doors import DoorPatch, door_patch, shut_secret_doors
from game.board.terrain import Terrain
from game.draw.compositor.composite import Composite
from game.draw.compositor.mat import Mat, MatLook
from game.draw.compositor.tile_cache import TileCache
from game.draw.figures.airborne import Airborne, airborne_of, may_be_aloft, tag_for, under_picture
from game.draw.figures.badges import badges_of
from game.draw.figures.token_cache import TokenCache
from game.draw.figures.tokens import Token, base_width, centre_of, draw_token, priming
from game.draw.fog.layer import FogLayer
from game.draw.map.coverings import Covered
from game.draw.map.door_patches import is_picture
from game.draw.map.map_art import MapPainter
from game.draw.primitives import shapes, theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.damage import aligned_within, around
from game.draw.primitives.paint_queue import PaintJob, PaintQueue
from game.draw.spaces.registry import painter_of
from game.files.maps.game_map import MapArt
from game.files.units.tokens import emblem_by_looks
from game.grid.cells import Cell, Point, between
from game.grid.footprints import Size, middle, span
from game.grid.grid import Grid
from game.rules.visibility.terrain_memory import marked

USUAL_PPI = 64
LONGEST_USUAL_SIDE = 4096
MOST_PIXELS = 250_000_000
LONGEST_SIDE = 30_000


def _centred(picture: pygame.Surface, at: tuple[int, int]) -> tuple[pygame.Surface, pygame.Rect]:
    return picture, picture.get_rect(center=at)


@dataclass(slots=True)
class _PlacedToken:
    key: FigureId
    is_standing: bool
    token: Token
    at: Point
    width: float
    airborne: Airborne | None
    sharp: dict[tuple[int, int], pygame.Surface] = field(default_factory=dict)
    """Its latest picture by its diameters, since a token is slow to look up."""


_Blit: TypeAlias = tuple[pygame.Surface, pygame.Rect]
_InView: TypeAlias = tuple[_PlacedToken, tuple[int, int], tuple[int, int]]
"""With its diameters and its centre, in pixels."""


class Scene:
    """One map and its figures. What is slow to paint is left to the `queue`, if there is one."""

    is_for_players = False
    """It ends at the map's edge, and no earlier picture stands in, lest it show too much."""

    stretches = False
    """An earlier picture stands in all the same, for a map that is zoomed while it is watched."""

    def __init__(
        self,
        art: MapArt,
        grid: Grid,
        pictures: Mapping[str, bytes],
        painted: Terrain | None = None,
        painter: MapPainter | None = None,
    ) -> None:
        """`painted` is the terrain that the art shows. Ground that differs from it is marked.

        `painter` is another scene's of the same art, so that it is decoded and kept only once.
        """
        self.grid = grid
        self.pictures = pictures
        self.painter = painter or MapPainter(art, grid)
        self.tiles: TileCache[Mat] = TileCache()
        self._painted, self._is_blank = painted, not art.sprites
        self._is_picture = is_picture(art)
        self._mat: tuple[object, Mat] | None = None
        self._placed: tuple[State, list[_PlacedToken]] | None = None
        self._stacked: tuple[State, set[FigureId], list[_PlacedToken]] | None = None
        """From the bottom up, while these are on the move."""
        self._tokens = TokenCache()
        self._composite = Composite()

    def draw_map(
        self,
        surface: pygame.Surface,
        camera: Camera,
        state: State,
        gm: bool = True,
        *,
        fog: FogLayer | None = None,
        queue: PaintQueue | None = None,
        behind: Sequence[pygame.Rect] = (),
        **looks: Any,
    ) -> None:
        """Covers the surface, except `behind` opaque panels. `looks` are as for `mat`."""
        mat = self.mat(state, camera, gm, fog, **looks)
        clip = surface.get_clip()
        self.tiles.show(mat, camera, clip, queue)
        parts = [clip]
        for panel in map(aligned_within, behind):
            parts = [rest for part in parts for rest in around(panel, part) if rest]
        if queue:
            self._composite.draw(surface, self.tiles, camera, parts)
        else:
            self.tiles.draw_parts(surface, camera, parts)

    def mat(
        self,
        state: State,
        camera: Camera,
        gm: bool,
        fog: FogLayer | None,
        *,
        grid_lines: bool = True,
        cell_names: bool = False,
        ground_marks: bool = False,
        patches: tuple[DoorPatch, ...] | None = None,
    ) -> Mat:
        """What `tiles` is to show. That is a new one if more than doors and fog have changed.

        The players' terrain grows as they explore, so their tiles outlast a change of that too.
        """
        terrain, space, cropped = state.terrain, painter_of(state), self.is_for_players
        turn = camera.quarter_turns
        scale = (camera.scale_x, camera.scale_y) if cropped else None
        key = cropped or terrain, gm, space, grid_lines, cell_names, ground_marks, turn, scale
        patches = self._patches(state, gm) if patches is None else patches
        patches = tuple(each for each in patches if self.shows_patch(each))
        look = self._mat[1].look if self._mat and self._mat[0] == key else None
        is_new = look is None
        if look is None or (look.terrain, look.patches) != (terrain, patches):
            cells = None if ground_marks or self._is_blank else self._unpainted(terrain)
            look = MatLook(
                terrain, cells, self._is_blank, gm, space, grid_lines, cell_names, cropped, patches
            )
        if is_new:
            self.tiles = TileCache(look.backdrop, stand_ins=self.stretches or not cropped)
        covered = tuple(Covered(hazard.covering, hazard.cells) for hazard in state.hazards)
        sketch = state.sketch if gm else public(state.sketch)
        mat = Mat(self.painter, look, state.open_doors, fog, covered, sketch)
        if self._mat is None or self._mat != (key, mat):
            self._mat = key, mat
        return self._mat[1]

    def _patches(self, state: State, gm: bool) -> tuple[DoorPatch, ...]:
        """A side's view has walls for the secret doors, which the art shows all the same."""
        terrain = state.terrain if gm else self._painted or state.terrain
        keys, now = shut_secret_doors(terrain, state.open_doors), state.terrain.barriers
        if self._is_blank or len(now) != len(terrain.barriers):
            return ()
        return tuple(
            filter(None, (door_patch(terrain, k) for k in keys if gm or now[k].kind == "wall"))
        )

    def shows_patch(self, patch: DoorPatch) -> bool:
        return not self._is_blank and (self._is_picture or patch.on_tiles)

    def _unpainted(self, terrain: Terrain) -> frozenset[Cell]:
        return marked(terrain, self._painted or terrain).sketched

    def token_for(self, state: State, figure: Figure) -> Token:
        stats = figure.stats
        return Token(
            side=state.side_index(figure.side),
            emblem=emblem_by_looks(stats) if figure.true_name else stats.emblem or stats.name,
            number=figure.number,
            health=min(1.0, max(0.0, figure.hp / stats.hp)),
            badges=badges_of(figure),
            fallen=not figure.is_standing,
            dead=figure.status == "dead",
            hidden=figure.hidden,
            picture=None if figure.true_name else self.pictures.get(stats.picture),
            crop=stats.crop,
        )

    def draw_figures(
        self,
        surface: pygame.Surface,
        camera: Camera,
        state: State,
        places: Mapping[FigureId, Point] | None = None,
        queue: PaintQueue | None = None,
    ) -> None:
        """`places` holds the figures that are on the move, which pass over the rest."""
        places = places or {}
        pairs = painter_of(state).engaged(state) if state.engagements else []
        pixels = {
            f.id: camera.to_screen(places.get(f.id) or middle(self.grid, f.cell, f.stats.size))
            for pair in pairs
            for f in pair
        }
        bonds = [(pixels[a.id], pixels[b.id]) for a, b in pairs]
        shapes.strokes(surface, bonds, theme.faded(theme.WHITE, 0.6), camera.scale * 1.08)
        in_view = self._in_view(surface.get_clip(), camera, state, places)
        surface.blits(self._pictures(in_view, camera, may_stretch=queue is not None), False)
        if queue:
            self._tokens.sharpen(queue)
        for (a, b), bond in zip(pairs, bonds, strict=True):
            at = between(*bond, span(a.stats.size) / (span(a.stats.size) + span(b.stats.size)))
            shapes.badge(surface, at, max(6, camera.scale * 0.19), "sword", theme.WHITE, 1)

    def painting_tokens(
        self, area: pygame.Rect, camera: Camera, state: State, places: Mapping[FigureId, Point]
    ) -> PaintJob[list[_Blit]]:
        """The sharp pictures that show in an area, from the bottom up, and where each goes."""
        in_view = self._in_view(area, camera, state, places)
        for placed, size, _ in in_view:
            if not (size in placed.sharp or self._tokens.has_sharp(placed.token, size)):
                yield from priming(placed.token, *size)
                self._tokens.picture(placed.token, size, may_stretch=False)
        return self._pictures(in_view, camera, may_stretch=False)

    def _pictures(self, in_view: list[_InView], camera: Camera, may_stretch: bool) -> list[_Blit]:
        """Shadows and wings go under every token, and heights over them all."""
        under, tokens, tags = [], [], []
        for placed, size, at in in_view:
            if not (picture := placed.sharp.get(size)):
                picture, is_sharp = self._tokens.picture(
                    placed.token, size, may_stretch=may_stretch
                )
                placed.sharp = {size: picture} if is_sharp else {}
            tokens.append((picture, picture.get_rect(center=at)))
            if placed.airborne:
                under.append(_centred(under_picture(placed.airborne, size[0]), at))
                tags += tag_for(placed.airborne, camera, at, size[1], placed.token.miniature)
        return [*under, *tokens, *tags]

    def _in_view(
        self, area: pygame.Rect, camera: Camera, state: State, places: Mapping[FigureId, Point]
    ) -> list[_InView]:
        if self._stacked is None or self._stacked[0] is not state or self._stacked[1] != {*places}:
            in_order = sorted(
                self.figures(state),
                key=lambda s: (
                    s.is_standing, s.key in places, s.airborne or (), -s.width, len(s.token.badges)
                ),
            )  # fmt: skip
            self._stacked = state, {*places}, in_order
        (left, top), (right, bottom) = camera.bounds(area)
        in_order, in_view = self._stacked[2], []
        sizes = {
            width: (round(width * camera.scale_x), round(width * camera.scale_y))
            for width in {placed.width for placed in in_order}
        }
        for placed in in_order:
            x, y = at = places.get(placed.key, placed.at)
            far = placed.width + (placed.airborne is not None)
            if left - far <= x < right + far and top - far <= y < bottom + far:
                x, y = camera.to_screen(at)
                in_view.append((placed, sizes[placed.width], (round(x), round(y))))
        return in_view

    def figures(self, state: State) -> list[_PlacedToken]:
        if self._placed is None or self._placed[0] is not state:
            # Most figures are as they were a moment ago.
            old, placed = self._placed or (state, [])
            same = {s.key: s for s in placed if old.figures[s.key] == state.figures.get(s.key)}
            same = same if old.sides == state.sides else {}
            if old.terrain is not state.terrain:  # Which may put one in the air, or on the ground.
                same = {key: s for key, s in same.items() if not may_be_aloft(old.figures[key])}
            on_mat = (figure for figure in state.figures.values() if figure.is_on_mat)
            self._placed = state, [same.get(f.id) or self._stand(state, f) for f in on_mat]
            self._tokens.keep_only([each.token for each in self._placed[1]])
        return self._placed[1]

    def _stand(self, state: State, figure: Figure) -> _PlacedToken:
        token, width = self.token_for(state, figure), base_width(self.grid, figure.stats.size)
        at, airborne = centre_of(state, figure), airborne_of(state, figure)
        return _PlacedToken(figure.id, figure.is_standing, token, at, width, airborne)

    def draw_figure(
        self, surface: pygame.Surface, camera: Camera, token: Token, size: Size, at: Point
    ) -> None:
        width, centre = base_width(self.grid, size), camera.to_screen(at)
        margin = 2 * width * camera.scale
        if surface.get_clip().inflate(margin, margin).collidepoint(centre):
            draw_token(surface, token, centre, width * camera.scale_x, width * camera.scale_y)


def canvas_for(grid: Grid, ppi: float | None) -> tuple[pygame.Surface, Camera]:
    """The map's rectangle. Raises ValueError, with a message, if it would be too large."""
    ppi = ppi or min(USUAL_PPI, LONGEST_USUAL_SIDE / max(grid.extent))
    width, height = (max(1, round(cells * ppi)) for cells in grid.extent)
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise ValueError(f"at {ppi:g} pixels an inch it would be {width}x{height}: use fewer")
    return pygame.Surface((width, height), 0, 32), Camera(ppi, ppi)


def picture_of(
    state: State, art: MapArt, pictures: Mapping[str, bytes], *, ppi: float | None = None
) -> pygame.Surface:
    """A still picture of the mat as the GM sees it. Raises ValueError as `canvas_for` does."""
    surface, camera = canvas_for(state.terrain.grid, ppi)
    scene = Scene(art, state.terrain.grid, pictures)
    scene.draw_map(surface, camera, state)
    scene.draw_figures(surface, camera, state)
    return surface
