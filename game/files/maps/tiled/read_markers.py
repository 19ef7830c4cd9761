"""Reads lights, pins, traps and exits from the properties of Tiled's tiles and objects."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.board.marker_lists import LONGEST, MOST, Marker, placed
from game.board.markers import MOST_RADIUS, Exit, Light, Note, Trap
from game.files.images import PictureError
from game.files.maps.tiled.attributes import read_colour
from game.files.maps.tiled.contents import Contents, Tags
from game.files.names import tidy_name
from game.files.toml import values
from game.grid.cells import Cell
from game.grid.grid import Grid
from game.rules.combat.power_phrases import parse_harm

_NOWHERE = Cell(0, 0)
BLANKS: dict[str, Marker] = {
    "light": Light(_NOWHERE),
    "note": Note(_NOWHERE, ""),
    "trap": Trap(_NOWHERE),
    "exit": Exit(_NOWHERE, ""),
}
"""By terrain word. Each property is named as the field that it fills."""
ALSO_NAMED = {"colour": "color", "read_aloud": "read aloud", "find_dc": "find dc"}


def _radius(text: str) -> int:
    return round(values.number(text, 1, MOST_RADIUS, values.FEET))


def colour_text(text: str) -> str:
    return "#" + bytes((read_colour(text) or ())[:3]).hex()


def _text(text: str, longest: int) -> str:
    return values.text(text.replace("\r\n", "\n"), longest)


_READERS: dict[str, Callable[[str], object]] = {
    **{name: partial(_text, longest=longest) for name, longest in LONGEST.items()},
    **{name: values.between(0, most) for name, most in MOST.items()},
    "radius": _radius,
    "colour": colour_text,
    "repeats": values.yes_or_no,
    "secret": values.yes_or_no,
    "arrive": values.cell,
}


class MarkerReader:
    """Bad values are ignored, with warnings. It keeps the pins' `pictures`, by their keys."""

    def __init__(self, contents: Contents, grid: Grid, warnings: list[str]) -> None:
        self._contents, self._grid, self._warnings = contents, grid, warnings
        self.pictures: dict[str, bytes] = {}
        self._readers = _READERS | {"picture": self._picture, "cells": self._cells}

    def read(self, word: str | None, chain: Sequence[Tags], **own: str) -> Marker | None:
        """What the tags make, not yet placed. `own` is an object's name, and any words on it."""
        if word in BLANKS:
            given = Tags(chain[0].place, "", {name: text for name, text in own.items() if text})
            return self._filled(BLANKS[word], (chain[0], given, *chain[1:]))
        glow = _glow(chain)
        return glow and self._filled(glow, chain)

    def _filled(self, blank: Marker, chain: Sequence[Tags]) -> Marker:
        fields: dict[str, Any] = {}
        for name in blank.__struct_fields__[1:]:
            for tags in chain:
                text = tags.properties.get(name, tags.properties.get(ALSO_NAMED.get(name, name)))
                if text is None:
                    continue
                try:
                    fields |= {name: self._readers[name](text.strip())} if text.strip() else {}
                    break
                except (ValueError, PictureError) as error:
                    shown = tidy_name(text[:40])
                    self._warnings.append(f"{tags.place}: {name} = '{shown}' is ignored: {error}")
        try:
            if fields.get("harm"):
                parse_harm(fields["harm"])
        except ValueError as error:
            # It is kept as typed, for the GM to mend.
            self._warnings.append(f"{chain[0].place}: the trap's harm cannot be read: {error}")
        return replace(blank, **fields)

    def _picture(self, reference: str) -> str:
        key = self._contents.picture_at(reference)
        self.pictures[key] = self._contents.pictures[key]
        return key

    def _cells(self, text: str) -> tuple[Cell, ...]:
        cells = tuple(map(values.cell, text.replace(",", " ").split()))
        if outside := [cell for cell in cells if cell not in self._grid]:
            raise ValueError(f"{outside[0]} is off the map")
        return cells


def _glow(chain: Sequence[Tags]) -> Light | None:
    """Anything may shed light as well. A `light` that is no radius is another program's."""
    for tags in chain:
        if "light" in tags.properties:
            with suppress(ValueError):
                return Light(_NOWHERE, _radius(tags.properties["light"]))
            break
    return None


def at_cell(marker: Marker, cell: Cell) -> Marker:
    """With any cells that its properties list."""
    return placed(marker, cell, getattr(marker, "cells", ()))
