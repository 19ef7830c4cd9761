"""What rules may ask about the ground, so that each rule is written once for every kind of map."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.battle.model.commands import Refusal
from game.battle.model.events import Event
from game.battle.model.figure import Figure, Position
from game.battle.model.powers import Power
from game.battle.model.stats import Attack
from game.board.safe_routes import Route
from game.board.templates import Corner, Template
from game.board.terrain import Cover, DoorId
from game.grid.cells import Cell, Feet


class Stride(NamedTuple):
    feet: Feet
    odd_diagonal: bool
    drop: Feet = 0
    """How far it then falls."""


Path: TypeAlias = Route[Position]


Step: TypeAlias = tuple[Position, Position]


class Provoking(NamedTuple):
    places: Iterable[Position]
    """Every step from these provokes."""
    steps: Iterable[Step]
    """So do these, from elsewhere."""


class Way(NamedTuple):
    """A path as far as the first closed door, and that door."""

    steps: tuple[Position, ...]
    door: DoorId | None


class Geometry(Protocol):
    """Where figures fit, how far apart they are and what they see.

    In every protocol here, a figure is measured where the argument says that it stands.
    """

    has_cells: bool
    """Its places are cells, so there are feet to measure and straight lines to run along."""

    def cells(self, figure: Figure) -> Sequence[Cell]:
        """The cells of the map that it is drawn on, and sees from."""

    def room_for(self, figure: Figure, at: Position) -> Refusal | None:
        """Whether the terrain lets it stand there."""

    def occupants(self, figure: Figure, at: Position) -> list[Figure]:
        """The other standing figures that keep it from stopping there."""

    def room_near(self, figure: Figure) -> Position | None:
        """The nearest place where it could stand without sharing it."""

    def outwards(self, start: Cell) -> Iterable[Cell]:
        """The cells that a crowd gathering there would fill, the nearest first."""

    def feet_between(self, a: Figure, b: Figure) -> Feet: ...

    def elevation(self, figure: Figure) -> Feet:
        """How far above the floor it is, by flying or by standing on raised ground."""

    def is_aloft(self, figure: Figure) -> bool:
        """It is above the ground, or on the wing over what would not bear it."""

    def range_band(self, attacker: Figure, target: Figure, ends: Sequence[Feet]) -> int | None:
        """The index of the target's range band, given where each ends. None beyond the last."""

    def in_range(self, user: Figure, target: Figure, feet: Feet) -> bool: ...

    def cover(self, attacker: Figure, target: Figure, reach: Feet | None = None) -> Cover:
        """What the terrain gives: full if there is no sight.

        With a `reach` that the target is within, only their cells that are so near count.
        """

    def field_of_view(self, figure: Figure, sight: Feet | None) -> NDArray[np.bool_]:
        """`[y, x]`: the cells that it sees, as far as this. Never to be changed."""

    def template(
        self, user: Figure, power: Power, aim: Position, corner: Corner
    ) -> Template | Refusal:
        """Where a power's area lies when it is aimed at this place."""

    def burst(self, feet: Feet, cell: Cell, corner: Corner) -> Template:
        """On the cell, or on this corner of it where the rules centre bursts on crossings."""

    def area(self, template: Template) -> frozenset[Cell]: ...

    def catches(self, template: Template, figure: Figure) -> bool:
        """Whether the figure is in its area, and neither too high nor too low for it."""

    def neighbourhood(self, centre: Position) -> frozenset[Cell]:
        """The area that pass-through fire covers round this place."""

    def overlapping(self, figure: Figure, cells: Iterable[Cell]) -> Sequence[Position]:
        """Where the figure would stand on any of these cells."""


class Melee(Protocol):
    """Who reaches whom, who is engaged, and which steps provoke."""

    def reaches(self, attacker: Figure, target: Figure, reach: Feet) -> bool:
        """Whether the target is within this reach and in sight."""

    def enemies_in_reach(self, figure: Figure, reach: Feet) -> list[Figure]:
        """The standing enemies that it `reaches`."""

    def within_reach_of(self, enemy: Figure, mover: Figure, reach: Feet) -> Iterable[Position]:
        """Every position at which the enemy would reach the mover."""

    def enemies_near(self, figure: Figure) -> Sequence[Figure]:
        """A quick first sift of its standing enemies: no other engages it or is provoked by it."""

    def engages(self, enemy: Figure, figure: Figure) -> bool:
        """Whether an enemy that is able to fight is engaged with the figure."""

    def provokes(
        self, enemy: Figure, mover: Figure, to: Position | None, height: Feet | None = None
    ) -> bool:
        """Whether a step, or with None a flight off the map, moves on past an able enemy.

        A step that closes on it does not. `height` is the mover's after it, if that changes.
        """

    def closes_on(self, enemy: Figure, mover: Figure, to: Position) -> bool: ...

    def provoking(self, enemy: Figure, mover: Figure) -> Provoking:
        """Wherever `provokes` holds."""

    def is_beyond(self, start: Position, end: Position, feet: Feet, safe: Feet) -> bool:
        """Whether a move of so many feet is more than a withdrawal that is safe up to `safe`."""

    def closing_in(self, attacker: Figure, target: Figure) -> Sequence[Event]:
        """What a melee attack brings about before its roll."""

    def stepping(self, mover: Figure, to: Position) -> Sequence[Event]:
        """What a step brings about before it is made."""


class Paths(Protocol):
    """What steps cost, and the ways that they make."""

    def stride(self, mover: Figure, to: Position, odd_diagonal: bool) -> Stride | Refusal:
        """One step over the terrain, whoever may be in the way."""

    def swoop(
        self, mover: Figure, to: Position, odd_diagonal: bool, rise: Feet
    ) -> Stride | Refusal:
        """One step that also goes 5 ft up or down. To its own place, it does only that."""

    def leap(self, mover: Figure, to: Position, odd_diagonal: bool) -> Stride | Refusal:
        """One step off a ledge, without climbing down."""

    def in_the_way(self, mover: Figure, at: Position) -> list[Figure]:
        """The enemies that keep it from passing there."""

    def half_move(self, figure: Figure, usual: Feet) -> Feet:
        """The movement that leaves an attack, given what the rule set allows on a grid."""

    def chore_feet(self, figure: Figure, usual: Feet) -> Feet:
        """What it costs to work a door or leave the map, given what it costs on a grid."""

    def ruggedness(self, mover: Figure, to: Position) -> int | None:
        """0 to 2 for the worst ground that a step enters, or None if there is none to rush."""

    def is_at_edge(self, figure: Figure) -> bool: ...

    def doors_beside(self, figure: Figure) -> Sequence[DoorId]: ...

    def in_doorway(self, door: DoorId) -> Figure | None:
        """A figure that stops this door from closing."""

    def straight_runs(
        self, mover: Figure, ends: Collection[Position]
    ) -> Iterable[tuple[Position, ...]]:
        """The straight paths that stop at the first of these places, barred or not."""

    def paths(
        self,
        mover: Figure,
        odd_diagonal: bool,
        threats: Mapping[Position, int],
        *,
        limit: Feet | None,
        step_threats: Mapping[Step, int] | None = None,
        via: Sequence[Position] = (),
        goal: Position | None = None,
    ) -> Mapping[Position, Sequence[Path]]:
        """For each position, the paths that no other beats in both feet and free attacks.

        `threats` holds, as bits, the enemies who get a free attack on leaving a position, and
        `step_threats` those who get one for a certain step.
        """

    def way_towards(
        self, mover: Figure, odd_diagonal: bool, enemies: Sequence[Figure], door_feet: Feet
    ) -> Way:
        """The cheapest way to the enemy nearest by path, or else to as near as can be."""


class Space(Geometry, Melee, Paths, Protocol):
    """The ground in one state."""


class SpaceWords(Protocol):
    """A space's places and distances, as players say them."""

    def place(self, at: Position) -> str: ...

    def at_place(self, at: Position) -> str:
        """As in "at C4" or "in the cellar"."""

    def area(self, centre: Position) -> str:
        """The ground that is covered round this place."""

    def walk(self, feet: Feet) -> str:
        """The acting figure's move, which has just ended."""

    def distance(self, figure: Figure, feet: Feet) -> str:
        """So much of this figure's movement."""

    def range(self, feet: Feet) -> str:
        """How far a power with this range carries."""

    def out_of_reach(self, attacker: Figure, target: Figure, attack: Attack) -> str: ...

    def out_of_range(self, attacker: Figure, target: Figure, furthest: Feet) -> str: ...
