"""Vulnerability: half as much again from a type of damage, or in older books double."""

import re
from collections.abc import Iterator

from game.battle.model.plans import ENERGIES, Modifier
from game.rules.traits.damage_types import QUALITIES, SHAPES, read_types
from game.rules.traits.trait import Trait


class Vulnerable(Trait):
    key = "vulnerable"
    example = "fire"
    meaning = 'It takes half as much again from these types, or double with "x2" after them.'

    def __init__(self, text: str) -> None:
        kinds, double = re.subn(r"(?i)\s*[x×]\s*2\s*$", "", text)
        self._kinds = read_types(kinds, (*ENERGIES, *SHAPES, *QUALITIES))
        self._percent = 200 if double else 150
        super().__init__(", ".join(self._kinds) + " ×2" * double)

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        if kind := next((kind for kind in self._kinds if kind in types), None):
            yield Modifier(f"{kind} vulnerability", 0, "taken", self._percent)
