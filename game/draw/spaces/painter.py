"""What is drawn differently in each space."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import pygame

from game.battle.model.figure import Figure, Position
from game.battle.model.state import State
from game.board.terrain import Cover, DoorId, Terrain
from game.draw.primitives import theme
from game.draw.primitives.camera import Camera
from game.draw.primitives.nearby import Bounds
from game.draw.primitives.paint_queue import PaintJob
from game.draw.primitives.theme import Colour, faded
from game.grid.cells import Cell, Feet, Point
from game.grid.grid import Grid

NEAR_BAND: Colour = (150, 214, 255)
FAR_BAND: Colour = (255, 214, 120)
CASING = faded(theme.INK, 0.7)


@dataclass(frozen=True)
class Bands:
    """Where a figure can move: `near` leaves it an attack, and `far` takes the whole turn."""

    figure: Figure
    near: tuple[Position, ...]
    far: tuple[Position, ...]
    via: tuple[Position, ...]
    risky: tuple[Position, ...] = ()
    """The places that cannot be reached without giving a free attack."""


class BandShapes(Protocol):
    """The ground that some `Bands` cover."""

    bounds: Bounds

    def painting(
        self, surface: pygame.Surface, camera: Camera, line: float, tinted: bool
    ) -> PaintJob[None]:
        """Their outlines, and if `tinted` the ground within them."""


class Sighting(NamedTuple):
    """A line of sight, between the pair of cells that is best for whoever looks."""

    cells: tuple[Cell, Cell]
    cover: Cover
    feet: Feet | None
    """None where there are no feet to measure."""


class SpacePainter(Protocol):
    IS_LOCAL: bool
    """What it draws of a door or a path lies close by it, so nothing further off is repainted."""

    def draw_grid(self, surface: pygame.Surface, camera: Camera, grid: Grid, names: bool) -> None:
        """Goes under the barriers, if the user wants it."""

    def draw_places(
        self, surface: pygame.Surface, camera: Camera, terrain: Terrain, doors: frozenset[DoorId]
    ) -> None:
        """Goes over the barriers. `doors` are those that are open."""

    def route(self, state: State, figure: Figure, path: Sequence[Position]) -> list[Point]:
        """The line that a figure walks."""

    def MoveBands(self, state: State, bands: Bands) -> BandShapes: ...

    def engaged(self, state: State) -> list[tuple[Figure, Figure]]:
        """The pairs that are drawn with a bond between them."""

    def sighting(self, state: State, pairs: Sequence[tuple[Cell, Cell]]) -> Sighting: ...

    def unseen(self, state: State, eyes: tuple[Cell, ...], view: Bounds) -> frozenset[Cell]:
        """The cells that the eyes do not see, at least in this part of the mat."""
