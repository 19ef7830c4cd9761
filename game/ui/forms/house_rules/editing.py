"""House rules as they are being edited, when they may not yet make sense together."""

import re
from typing import Any

from msgspec import inspect, structs

from game.battle.model.house_rules import HouseRules
from game.rules.log.house_rule_guide import ENTRIES, in_players_words, value_words
from game.ui.kit.field import TextField

USUAL = structs.asdict(HouseRules())
KINDS = {field.name: inspect.type_info(field.type) for field in structs.fields(HouseRules)}


class Editing:
    def __init__(self, house: HouseRules) -> None:
        self._values = structs.asdict(house)
        self.lists = {
            key: TextField(value_words(ENTRIES[key], value))
            for key, value in self._values.items()
            if isinstance(value, tuple)
        }
        """Lists of numbers are typed."""

    def __getitem__(self, key: str) -> Any:
        """None for a list that cannot be read."""
        if key not in self.lists:
            return self._values[key]
        # A comma inside a number, as in 2,700, does not end it.
        words = re.sub(r",(?=\d{3}\b)", "", self.lists[key].value).replace(",", " ").split()
        readable = all(re.fullmatch("[0-9]{1,10}", word) for word in words)
        return tuple(map(int, words)) if readable else None

    def set(self, key: str, value: Any) -> None:
        if key in self.lists:
            self.lists[key].value = value_words(ENTRIES[key], value)
        else:
            self._values[key] = value

    def is_usual(self, key: str) -> bool:
        return bool(self[key] == USUAL[key])

    def result(self) -> HouseRules | str:
        """The rules, or why they won't do."""
        for key in self.lists:
            if wanted := _wanted(KINDS[key], self[key]):
                return f"“{ENTRIES[key].label}” takes {wanted}, with spaces between."
        try:
            return HouseRules(**{key: self[key] for key in USUAL})
        except ValueError as error:
            return in_players_words(str(error))


def bounds(kind: inspect.Type) -> tuple[int, int]:
    assert isinstance(kind, inspect.IntType)
    return kind.ge or 0, kind.le or 100


def _wanted(kind: inspect.Type, numbers: tuple[int, ...] | None) -> str | None:
    """What a list should hold, if it doesn't."""
    if isinstance(kind, inspect.TupleType):
        count, (low, high) = len(kind.item_types), bounds(kind.item_types[0])
    else:
        assert isinstance(kind, inspect.VarTupleType)
        count, (low, high) = None, bounds(kind.item_type)
    if numbers and count in (None, len(numbers)) and all(low <= n <= high for n in numbers):
        return None
    return f"{count or 'some'} whole numbers from {low} to {high:,}"
