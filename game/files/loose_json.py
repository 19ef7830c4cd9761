"""Fits JSON that a person has edited to a struct, and says what is wrong in their words."""

from pathlib import Path
from typing import Any

from msgspec import inspect

from game.files.errors import FileError, did_you_mean, quoted
from game.files.scenarios import values
from game.files.scenarios.tables import plain_key


class Fitter:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.unknown: list[str] = []
        """A complaint for each key that no field has. The key itself is kept."""

    def fitted(self, value: Any, kind: inspect.Type, place: str = "") -> Any:
        """Plain data, ready for `msgspec.convert`. Raises FileError."""
        if isinstance(kind, inspect.StructType) and isinstance(value, dict):
            return self._fields(value, {field.name: field.type for field in kind.fields}, place)
        try:
            return _plain(value, kind)
        except ValueError as error:
            raise FileError(self._path, f"{place} cannot be {quoted(value)}: {error}") from None

    def _fields(self, given: dict[str, Any], kinds: dict[str, inspect.Type], place: str) -> Any:
        fields = {}
        for typed, value in given.items():
            if (key := plain_key(typed)) in kinds:
                fields[key] = self.fitted(value, kinds[key], f"{place}.{key}".lstrip("."))
            else:
                where = f" in {place}" if place else ""
                self.unknown.append(f"unknown key {quoted(typed)}{where}{did_you_mean(key, kinds)}")
                fields[typed] = value
        return fields


def _plain(value: Any, kind: inspect.Type) -> Any:
    match kind:
        case inspect.BoolType():
            return values.yes_or_no(value)
        case inspect.LiteralType() if isinstance(kind.values[0], str):
            return values.one_of(value, map(str, kind.values))
        case inspect.IntType() | inspect.FloatType() if kind.ge is not None and kind.le is not None:
            if isinstance(kind, inspect.IntType):
                return values.whole_number(value, kind.ge, kind.le)
            return values.number(value, kind.ge, kind.le)
    return value
