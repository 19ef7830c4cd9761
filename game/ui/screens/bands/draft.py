"""The band being built, with what is selected and the way back."""

from typing import NamedTuple

from msgspec.structs import replace

from game.files.scenarios.drafts import MOST_FIGURES
from game.files.scenarios.original import Rows, rows_after
from game.warbands.band import Band, Unit


class _Step(NamedTuple):
    band: Band
    selected: int | None
    rows: Rows


class BandDraft:
    def __init__(self, band: Band, rows: Rows = ()) -> None:
        self.band = band
        self.rows = rows or (None,) * len(band.units)
        """Where each unit is in the band's file, as that was opened."""
        self.selected: int | None = None
        self._past: list[_Step] = []
        self._future: list[_Step] = []
        self._typing_in: int | None = None

    @property
    def unit(self) -> Unit | None:
        return None if self.selected is None else self.band.units[self.selected]

    @property
    def room(self) -> int:
        """How many more figures a band's file could hold."""
        return MOST_FIGURES - sum(unit.count for unit in self.band.units)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, band: Band) -> None:
        if band != self.band:
            self._past.append(_Step(self.band, self.selected, self.rows))
            units = ([id(unit) for unit in each.units] for each in (self.band, band))
            self.rows = rows_after(self.rows, *units)
            self.band, self._future, self._typing_in = band, [], None

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, source: list[_Step], other: list[_Step]) -> None:
        other.append(_Step(self.band, self.selected, self.rows))
        (self.band, self.selected, self.rows), self._typing_in = source.pop(), None

    def _splice(self, start: int, stop: int, *new: Unit) -> Band:
        units = self.band.units
        return replace(self.band, units=(*units[:start], *new, *units[stop:]))

    def add(self, unit: Unit) -> None:
        """A creature joins its like, and a new character is selected. The first unit leads."""
        units = self.band.units
        for index, old in enumerate(units):
            if not unit.made and replace(old, count=1, leader=False, commander=False) == unit:
                self.change(self._splice(index, index + 1, replace(old, count=old.count + 1)))
                return
        self.change(self._splice(len(units), len(units), replace(unit, leader=not units)))
        self.selected = len(units) if unit.made else None

    def edit(self, unit: Unit, is_typing: bool = False) -> None:
        """Replaces the selected unit. The letters of a name are undone together."""
        assert self.selected is not None
        band = self._splice(self.selected, self.selected + 1, unit)
        if is_typing and self._typing_in == self.selected:
            self.band = band
        elif band != self.band:
            self.change(band)
            self._typing_in = self.selected if is_typing else None

    def set_count(self, index: int, count: int) -> None:
        """A count of 0 removes the unit."""
        kept = [replace(self.band.units[index], count=count)] * bool(count)
        self.change(self._splice(index, index + 1, *kept))
        if not count and self.selected is not None and self.selected >= index:
            self.selected = None if self.selected == index else self.selected - 1

    def duplicate(self, index: int) -> None:
        copy = replace(self.band.units[index], count=1, leader=False)
        self.change(self._splice(index + 1, index + 1, copy))
        self.selected = index + 1

    def set_leader(self, index: int, leads: bool) -> None:
        units = (replace(u, leader=leads and i == index) for i, u in enumerate(self.band.units))
        self.change(replace(self.band, units=tuple(units)))
