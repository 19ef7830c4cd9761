"""Edits to lights, pins, traps and exits. Those that cannot be made raise EditError."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.board.marker_lists import Marker, cells_under, holding, listed, markers_fault, without
from game.board.markers import Light, Note, Trap
from game.board.terrain import Ground, Terrain
from game.grid.cells import Cell
from game.rules.combat.power_phrases import parse_harm
from game.ui.screens.editor.model.draft import EditError


def marker_at(markers: Iterable[Marker], cell: Cell) -> Marker | None:
    """One whose own cell it is comes first, and a light last. A pin's other cells don't count."""
    here = (m for m in markers if cell in ({m.cell} if isinstance(m, Note) else cells_under(m)))
    return min(here, key=lambda each: (each.cell != cell, isinstance(each, Light)), default=None)


def swap(terrain: Terrain, old: Marker | None, new: Marker | None) -> Terrain:
    others = without(listed(terrain.markers), [old] if old else [])
    if new and (problem := _clash(others, old, new) or place_problem(terrain, old, new)):
        raise EditError(problem)
    markers = holding(terrain.markers, [*others, new] if new else others)
    if new and (fault := markers_fault(markers, terrain.grid)):
        raise EditError(f"{fault[0].upper()}{fault[1:]}.")
    return replace(terrain, markers=markers)


def _clash(others: list[Marker], old: Marker | None, new: Marker) -> str | None:
    if not isinstance(new, Note) or (isinstance(old, Note) and old.number == new.number):
        return None
    is_taken = any(isinstance(each, Note) and each.number == new.number for each in others)
    return f"There is already a pin {new.number}." if is_taken else None


def place_problem(terrain: Terrain, old: Marker | None, new: Marker) -> str | None:
    if old and old.cell == new.cell:
        return None
    if new.cell not in terrain.grid:
        return "That is off the map."
    if terrain.ground_at(new.cell) == Ground.WALL:
        return f"{new.cell} is solid wall."
    is_taken = any(type(m) is type(new) and m.cell == new.cell for m in listed(terrain.markers))
    return f"There is one at {new.cell} already." if is_taken else None


def harm_problem(trap: Trap) -> str | None:
    try:
        if trap.harm:
            parse_harm(trap.harm)
    except ValueError as error:
        return f"Harm: {error}."
    return None
