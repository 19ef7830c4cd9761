"""Damage reduction: weapons do less, unless they are of a kind that gets through."""

import re
from collections.abc import Iterator

from game.battle.model.plans import Modifier
from game.rules.traits.trait import Trait

_ENTRY = re.compile(r"(?:dr\s*)?([1-9]\d{0,2})\s*(?:/\s*(?:[-–—]|(\+[1-9]|[a-z][a-z ]*)))?")
_KINDS = (
    "bludgeoning", "piercing", "slashing", "silver", "cold iron", "adamantine", "magic", "epic",
    "good", "evil", "lawful", "chaotic",
)  # fmt: skip


class DamageReduction(Trait):
    key = "damage_reduction"
    short_names = ("dr",)
    example = "5/silver"
    meaning = "Weapons do so much less, unless they are of the kind after the slash."

    def __init__(self, text: str) -> None:
        entry = _ENTRY.fullmatch(" ".join(text.casefold().split()))
        if entry is None:
            raise ValueError(
                'write the amount and what gets through, as in "5/silver", "10/magic and silver" '
                'or "3/-"'
            )
        self._amount, kinds = int(entry[1]), re.sub(r"\+\d", "magic", entry[2] or "")
        self._ways = [set(way.split(" and ")) for way in kinds.split(" or ") if way]
        if unknown := set().union(*self._ways).difference(_KINDS):
            raise ValueError(f"'{min(unknown)}' is not one of: {', '.join(_KINDS)}")
        super().__init__(f"{self._amount}/{kinds or '—'}")

    def taking_damage(self, types: frozenset[str], *, weapon: bool) -> Iterator[Modifier]:
        if weapon and not any(way <= types for way in self._ways):
            yield Modifier(self.title, -self._amount, "taken")
