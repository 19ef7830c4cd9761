"""A map's lights, pins, traps and exits as one list, and the limits on them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import count
from typing import TypeAlias, TypeVar

from msgspec.structs import asdict, replace

from game.board.markers import Exit, Light, Markers, Note, Trap
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.util.typed import LONGEST_NAME
from game.util.words import sentence

Marker: TypeAlias = Light | Note | Trap | Exit
M = TypeVar("M", bound=Marker)

FIELDS: dict[type[Marker], str] = {Light: "lights", Note: "notes", Trap: "traps", Exit: "exits"}
MOST_OF_A_KIND = 2000
LONGEST = {"number": 6, "name": 100, "text": 20_000, "read_aloud": 20_000, "harm": 300, "to": 1000}
LONGEST |= {"calls": LONGEST_NAME}
MOST = {"gold": 9_999_999, "find_dc": 99}


def listed(markers: Markers) -> list[Marker]:
    return [*markers.lights, *markers.notes, *markers.traps, *markers.exits]


def holding(markers: Markers, wanted: Iterable[Marker]) -> Markers:
    """With just these, in reading order, so that equal sets are equal however they were made."""
    ordered = sorted(wanted, key=lambda each: (each.cell.y, each.cell.x, repr(each)))
    kinds = {name: tuple(m for m in ordered if type(m) is kind) for kind, name in FIELDS.items()}
    return replace(markers, **kinds)


def without(these: Iterable[M], those: Iterable[M]) -> list[M]:
    """One of those takes away only one of these."""
    return list((Counter(these) - Counter(those)).elements())


def cells_under(marker: Marker) -> set[Cell]:
    return {marker.cell, *getattr(marker, "cells", ())}


def spread(marker: M, cells: Collection[Cell]) -> M:
    """At the middle of these cells. A pin or a trap also covers them, if there are several."""
    x, y = (sum(axis) / len(cells) for axis in zip(*cells, strict=True))
    middle = min(cells, key=lambda cell: (abs(cell.x - x) + abs(cell.y - y), cell.y, cell.x))
    return placed(marker, middle, cells)


def placed(marker: M, cell: Cell, cells: Iterable[Cell] = ()) -> M:
    if isinstance(marker, Light | Exit):
        return replace(marker, cell=cell)
    others = set(cells) - {cell}
    covered = others | {cell} if others and isinstance(marker, Note) else others
    return replace(marker, cell=cell, cells=tuple(sorted(covered, key=lambda each: each[::-1])))


def placeless(marker: M) -> M:
    """What stays the same when it is moved."""
    return placed(marker, Cell(0, 0))


def moved(marker: M, grid: Grid, to: Cell) -> M:
    """Any of its cells that would leave the map are dropped."""
    (q, r), (to_q, to_r) = grid.to_axial(marker.cell), grid.to_axial(to)
    cells = (grid.moved(cell, (to_q - q, to_r - r)) for cell in cells_under(marker))
    return placed(marker, to, (cell for cell in cells if cell in grid))


def free_numbers(notes: Iterable[Note]) -> Iterable[str]:
    taken = {note.number for note in notes}
    return (number for number in map(str, count(1)) if number not in taken)


def title_of(marker: Marker) -> str:
    """
    >>> title_of(Note(Cell(0, 0), "3", "Crypt")), title_of(Light(Cell(1, 0)))
    ('3. Crypt', 'Light at B1')
    >>> title_of(Exit(Cell(0, 0), "cellar.toml"))
    'Stairs'
    """
    if isinstance(marker, Note):
        return f"{marker.number}. {marker.name}" if marker.name else f"Pin {marker.number}"
    return f"Light at {marker.cell}" if isinstance(marker, Light) else sentence(marker.name)


def markers_fault(markers: Markers, grid: Grid) -> str | None:
    """The first limit that they break."""
    for name in FIELDS.values():
        if len(getattr(markers, name)) > MOST_OF_A_KIND:
            return f"a map may have at most {MOST_OF_A_KIND:,} {name}"
    for marker in listed(markers):
        whose, values = f"the {type(marker).__name__.lower()}", asdict(marker)
        if not all(cell in grid for cell in cells_under(marker)):
            return f"one of its {FIELDS[type(marker)]} is off the map"
        for name, value in values.items():
            if name in LONGEST and len(value) > LONGEST[name]:
                return f"{whose} at {marker.cell} has a {name} of over {LONGEST[name]:,} characters"
            if name in MOST and not 0 <= value <= MOST[name]:
                return f"{whose} at {marker.cell} has an impossible {name}"
        if not re.fullmatch("(#[0-9a-fA-F]{6})?", values.get("colour", "")):
            return f"{whose} at {marker.cell} has an impossible colour"
    return None
