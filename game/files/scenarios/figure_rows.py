"""Makes a file's `[[figure]]` tables, leaving as it was typed whatever still means the same."""

from collections.abc import Callable, Mapping
from pathlib import Path

from game.battle.model.powers import Power
from game.files.errors import FileError
from game.files.scenarios.drafts import FIGURE_KEYS, FILE_KEYS
from game.files.toml.rewriting import Keys, as_typed, rows_in
from game.files.toml.tables import Table
from game.files.toml.values import folded
from game.files.units.armoury import bundled_armoury, load_armoury
from game.files.units.origins import self_contained
from game.files.units.powers import bundled_powers, load_powers, power_keys, powers_defined
from game.files.units.stat_blocks import powers_in
from game.files.units.tokens import write_token_picture
from game.files.units.unit_tables import read_unit, unit_keys
from game.warbands.band import Unit

_FIRST = ("name", "unit", "archetype", "side", "at")


class FigureRows:
    """The maker of one file's tables. `old` is what it held. Token pictures go beside it."""

    def __init__(self, path: Path, old: Keys, pictures: Mapping[str, bytes]) -> None:
        self.old = rows_in(old, "figure")
        self.power_rows = list(rows_in(old, "power"))
        """Those that it defined before stay, even if no figure has them now."""
        self._path, self._pictures = path, pictures
        self._defined = dict(powers_defined(Table(path, "", old, FILE_KEYS)))
        self._powers = {**load_powers(), **self._defined}
        self._typed_pictures = [row["picture"] for row in self.old if "picture" in row]
        try:
            self.armoury = load_armoury()
        except FileError:
            # A fault in the user's own bestiary stops only the files that draw on it.
            if any("unit" in row for row in self.old):
                raise
            self.armoury = bundled_armoury()

    def define_powers_of(self, unit: Unit, source: int | None) -> None:
        """Gives the file each power that is new to it and not bundled. Do this before any `row`."""
        had = _powers_of(self._unit_in(self.old[source])) if source is not None else []
        for power in _powers_of(unit):
            key = folded(power.name)
            is_bundled = key in bundled_powers() and self._powers[key] == bundled_powers()[key]
            if is_bundled or key in self._defined or power in had:
                continue
            # One that only goes with a hit is written in its attack, over any of its name.
            if defined := power if self._stands_alone(power) else self._powers.get(key):
                self._defined[key] = self._powers[key] = defined
                self.power_rows.append(power_keys(defined))

    def _stands_alone(self, power: Power) -> bool:
        try:
            return bool(
                powers_defined(Table(self._path, "", {"power": power_keys(power)}, FILE_KEYS))
            )
        except FileError:
            return False

    def for_anywhere(self, unit: Unit, source: int | None) -> Unit:
        """One that is new to the file does not depend on the user's own bestiary."""
        return self_contained(unit, self.armoury) if source is None else unit

    def row(
        self, unit: Unit, source: int | None, more: Keys, meaning: Callable[[Table, Unit], object]
    ) -> Keys:
        """`more` has the keys that are not the unit's own, and `meaning` reads those."""

        def whole_meaning(keys: Keys) -> object:
            read = self._unit_in(keys)
            return read, meaning(Table(self._path, "", keys, FIGURE_KEYS), read)

        new = unit_keys(unit, self.armoury, self._powers) | more
        new = {key: new[key] for key in _FIRST if key in new} | new
        old = {} if source is None else self.old[source]
        row = _less_picture(new)
        row = as_typed(_less_picture(old), row, whole_meaning) if old else row
        if not unit.picture:
            return row
        typed = [old["picture"]] if "picture" in old else []
        content = self._pictures[unit.picture]
        name = write_token_picture(self._path, content, typed + self._typed_pictures)
        return row | {"picture": name}

    def _unit_in(self, row: Keys) -> Unit:
        table = Table(self._path, "", _less_picture(row), FIGURE_KEYS)
        return read_unit(table, self.armoury, self._powers, {})


def _less_picture(row: Keys) -> Keys:
    """Reading it would open its file."""
    return {key: value for key, value in row.items() if key != "picture"}


def _powers_of(unit: Unit) -> list[Power]:
    return [power for sheet in unit.typed.values() for power in powers_in(sheet)]
