"""A scenario and its map at one moment of editing, and the history of such moments."""

from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

import numpy as np
from msgspec import structs

from game.battle.model.events import TerrainChanged
from game.battle.model.scenario import Scenario, with_arrivals_standing, with_arrivals_waiting
from game.battle.model.state import Side, State
from game.board.terrain import Terrain
from game.files.maps.game_map import GameMap, MapArt
from game.files.maps.tiled.terrain import Meanings
from game.files.names import in_words
from game.files.opening import Setup, state_of
from game.files.scenarios.original import Rows, rows_after
from game.grid.cells import Cell, Feet
from game.grid.grid import Grid

_FIRST_SIDES = (Side("Heroes"), Side("Monsters"))
T = TypeVar("T")


class EditError(Exception):
    """An edit that cannot be made. The message tells the user why."""


@dataclass(frozen=True)
class Draft:
    name: str
    state: State
    art: MapArt
    description: str = ""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """Token pictures, by `StatBlock.picture`."""
    meanings: Meanings = field(default_factory=Meanings)
    by_hand: frozenset[Cell] = frozenset()
    """Cells known to have been painted, which no meaning of a Tiled layer or tile changes."""
    rows: Rows = ()
    """Where each figure is in the scenario's file, as that was opened."""

    @classmethod
    def of(cls, subject: GameMap | Setup) -> "Draft":
        state = with_arrivals_standing(state_of(subject))
        state = structs.replace(state, sides=state.sides or _FIRST_SIDES)
        if isinstance(subject, GameMap):
            return cls(in_words(subject.name), state, subject.art)
        scenario = subject.scenario
        return cls(scenario.name, state, subject.art, scenario.description, subject.pictures)

    @classmethod
    def of_battle(cls, state: State, art: MapArt, pictures: dict[str, bytes]) -> "Draft":
        """With each door's `open` set to how it now stands."""
        barriers = tuple(
            structs.replace(barrier, open=index in state.open_doors)
            for index, barrier in enumerate(state.terrain.barriers)
        )
        draft = cls("Change the terrain", state, art, pictures=pictures)
        return draft.with_terrain(structs.replace(state.terrain, barriers=barriers))

    @property
    def terrain(self) -> Terrain:
        return self.state.terrain

    @property
    def grid(self) -> Grid:
        return self.state.terrain.grid

    @property
    def is_blank(self) -> bool:
        """It has no art, so the game must draw its walls."""
        return not self.art.sprites

    @property
    def scenario(self) -> Scenario:
        return Scenario(self.name, with_arrivals_waiting(self.state), self.description)

    def with_state(self, state: State) -> "Draft":
        places = ([(f.side, f.at) for f in each.figures.values()] for each in (self.state, state))
        return replace(self, state=state, rows=rows_after(self.rows, *places))

    def with_pictures(self, more: dict[str, bytes]) -> "Draft":
        return replace(self, pictures=self.pictures | more)

    def with_terrain(self, terrain: Terrain, pictures: dict[str, bytes] | None = None) -> "Draft":
        """`pictures` are any that its pins have gained."""
        art, doors = self.art, terrain.doors_open_at_start()
        art = structs.replace(art, pictures=art.pictures | pictures) if pictures else art
        draft = replace(self, art=art)
        return draft.with_state(structs.replace(self.state, terrain=terrain, open_doors=doors))


def differing_cells(a: Terrain, b: Terrain) -> list[Cell]:
    return [Cell(x, y) for y, x in np.argwhere(a.ground_array() != b.ground_array()).tolist()]


def differing_heights(a: Terrain, b: Terrain) -> dict[Cell, Feet]:
    """As they are in `b`."""
    cells = (Cell(x, y) for y, x in np.argwhere(a.height_array() != b.height_array()).tolist())
    return {cell: b.height_at(cell) for cell in cells}


def change_between(before: Terrain, after: Terrain) -> TerrainChanged:
    return TerrainChanged(
        ground=tuple((cell, after.ground_at(cell)) for cell in differing_cells(before, after)),
        barriers=None if after.barriers == before.barriers else after.barriers,
        areas=None if after.areas == before.areas else after.areas,
        heights=tuple(differing_heights(before, after).items()),
        markers=None if after.markers == before.markers else after.markers,
    )


class History(Generic[T]):
    """A drag previews many values and commits one, so it is undone as a whole."""

    def __init__(self, first: T) -> None:
        self.settled = first
        self.now = first
        """The settled value, or the preview that stands in for it."""
        self.past: list[T] = []
        self.future: list[T] = []

    def preview(self, value: T) -> None:
        self.now = value

    def abandon(self) -> None:
        self.now = self.settled

    def commit(self, value: T) -> None:
        if value != self.settled:
            self.past.append(self.settled)
            self.settled, self.future = value, []
        self.abandon()

    def amend(self, value: T) -> None:
        """Stands in for the settled value, with no step to undo."""
        self.settled = self.now = value

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[T], other: list[T]) -> None:
        if source:
            other.append(self.settled)
            self.settled = source.pop()
        self.abandon()
