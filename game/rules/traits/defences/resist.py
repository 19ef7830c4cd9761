"""Energy resistance: so much less from each blow or blast of a type."""

import re
from collections.abc import Iterator

from game.battle.model.plans import ENERGIES, Modifier
from game.rules.traits.damage_types import is_all, read_types
from game.rules.traits.trait import Trait

_ENTRY = re.compile(r"(?:[a-z ,]+ [1-9]\d{0,2}\b)+")


class Resist(Trait):
    key = "resist"
    example = "fire 10, cold 5"
    meaning = "It takes so much less each time that it takes damage of that type."

    def __init__(self, text: str) -> None:
        text = " ".join(text.casefold().split())
        if not _ENTRY.fullmatch(text):
            raise ValueError('write each type with its amount, as in "fire 10, cold 5"')
        self._amounts = {
            kind: int(amount)
            for kinds, amount in re.findall(r"(\D+)(\d+)", text)
            for kind in read_types(kinds, ENERGIES)
        }
        super().__init__(", ".join(f"{kind} {amount}" for kind, amount in self._amounts.items()))

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        if is_all(types, self._amounts):
            amount, kind = min((n, kind) for kind, n in self._amounts.items() if kind in types)
            yield Modifier(f"{kind} resistance", -amount, "taken")
