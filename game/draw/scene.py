"""The mat with its figures. Both windows, the editor and `render` paint it through this."""

from collections.abc import Mapping

import numpy as np
import pygame

from game.battle.figure import Figure, FigureId
from game.battle.places import by_zones
from game.battle.powers import Effect
from game.battle.state import State
from game.board.terrain import Terrain
from game.draw import theme
from game.draw.camera import Camera
from game.draw.doors import draw_barriers
from game.draw.grid_lines import draw_grid_lines
from game.draw.ground import draw_ground_marks
from game.draw.map_art import MapPainter
from game.draw.tokens import Token, draw_token
from game.draw.zones import Melees, draw_zones
from game.files.maps.game_map import MapArt
from game.grid.cells import Cell, Point
from game.grid.footprints import Size, middle, span
from game.grid.grid import Grid
from game.rules.siege.dodge import DODGING

_STATUS_BADGES = {"unconscious": ("sleep",), "dying": ("blood",)}
_SQUARE_BASES: dict[Size, float] = {"tiny": 0.66, "small": 0.8, "medium": 0.9}
_HEX_BASES: dict[Size, float] = {"large": 1.55, "huge": 2.55, "gargantuan": 3.3}


def base_width(grid: Grid, size: Size) -> float:
    """A token's diameter, in cells."""
    if size in _SQUARE_BASES:
        return _SQUARE_BASES[size]
    return _HEX_BASES[size] if grid.is_hex else span(size) - 0.15


def centre_of(state: State, figure: Figure) -> Point:
    return middle(state.terrain.grid, figure.cell, figure.stats.size)


def badges_of(figure: Figure) -> tuple[str, ...]:
    """The icons for its conditions and effects, each once."""
    if not figure.is_standing:
        return _STATUS_BADGES.get(figure.status, ())
    bare = figure.conditions - {effect.condition for effect in figure.effects}
    return tuple(dict.fromkeys([*sorted(bare), *map(_effect_badge, figure.effects)]))


def _effect_badge(effect: Effect) -> str:
    if effect.condition:
        return "sleep" if effect.ends_on_damage else effect.condition
    if effect.is_harmful:
        return "bane"
    if effect.ac or effect.name == DODGING:
        return "shield"
    return "boon" if effect.attack or effect.damage or effect.saves else "hourglass"


class Scene:
    def __init__(
        self,
        art: MapArt,
        grid: Grid,
        pictures: Mapping[str, bytes],
        painted: Terrain | None = None,
    ) -> None:
        """`painted` is the terrain that the art shows. Ground that differs from it is marked."""
        self.grid = grid
        self.pictures = pictures
        self._painter = MapPainter(art, grid)
        self._painted, self._is_blank = painted, not art.sprites
        self._last: tuple[object, pygame.Surface] | None = None

    def draw_map(
        self,
        surface: pygame.Surface,
        camera: Camera,
        state: State,
        gm: bool = True,
        *,
        grid_lines: bool = True,
        cell_names: bool = False,
        ground_marks: bool = False,
    ) -> None:
        """Covers the whole surface. Drawing the same again costs one copy."""
        looks = gm, state.space, grid_lines, cell_names, ground_marks
        key = surface.size, camera, state.terrain, state.open_doors, looks
        if self._last is None or self._last[0] != key:
            reusable = self._last and self._last[1].size == surface.size
            mat = self._last[1] if self._last and reusable else pygame.Surface(surface.size, 0, 32)
            mat.fill(theme.BACKDROP)
            self._painter.paint(mat, camera)
            only = None if ground_marks or self._is_blank else self._unpainted(state.terrain)
            draw_ground_marks(
                mat, camera, state.terrain, only, open_doors=state.open_doors, inked=self._is_blank
            )
            if (grid_lines or cell_names) and not by_zones(state):
                draw_grid_lines(mat, camera, self.grid, names=cell_names)
            draw_barriers(mat, camera, state.terrain, state.open_doors, gm=gm)
            if by_zones(state):
                draw_zones(mat, camera, state.terrain, state.open_doors)
            self._last = key, mat
        surface.blit(self._last[1], (0, 0))

    def _unpainted(self, terrain: Terrain) -> frozenset[Cell]:
        if self._painted is None or self._painted.ground == terrain.ground:
            return terrain.sketched
        changed = np.argwhere(self._painted.ground_array() != terrain.ground_array())
        return terrain.sketched.union(Cell(x, y) for y, x in changed.tolist())

    def token_for(self, state: State, figure: Figure) -> Token:
        stats = figure.stats
        return Token(
            side=state.side_index(figure.side),
            emblem=stats.emblem or stats.name,
            number=figure.number,
            health=min(1.0, max(0.0, figure.hp / stats.hp)),
            badges=badges_of(figure),
            fallen=not figure.is_standing,
            dead=figure.status == "dead",
            hidden=figure.hidden,
            picture=self.pictures.get(stats.picture),
        )

    def draw_figures(
        self,
        surface: pygame.Surface,
        camera: Camera,
        state: State,
        places: Mapping[FigureId, Point] | None = None,
    ) -> None:
        """`places` holds the figures that are on the move, which pass over the rest."""
        places = places or {}
        melees = Melees(camera, state, places) if state.engagements else None
        if melees:
            melees.draw_bonds(surface)
        on_mat = (figure for figure in state.figures.values() if figure.is_on_mat)
        for figure in sorted(on_mat, key=lambda f: (f.is_standing, f.id in places)):
            at = places.get(figure.id) or centre_of(state, figure)
            self.draw_figure(surface, camera, self.token_for(state, figure), figure.stats.size, at)
        if melees:
            melees.draw_badges(surface)

    def draw_figure(
        self, surface: pygame.Surface, camera: Camera, token: Token, size: Size, at: Point
    ) -> None:
        width, centre = base_width(self.grid, size), camera.to_screen(at)
        margin = 2 * width * camera.scale
        if surface.get_clip().inflate(margin, margin).collidepoint(centre):
            draw_token(surface, token, centre, width * camera.scale_x, width * camera.scale_y)
