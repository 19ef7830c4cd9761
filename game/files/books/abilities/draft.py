"""One ability as it is being read, and the keys that it has come to so far."""

import re
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from game.files.books.abilities.passage import Passage
from game.files.books.entry import Entry
from game.files.toml import values
from game.files.units.powers import load_powers

Keys: TypeAlias = dict[str, Any]

_VERBS = {"bite": "bitten|biting", "sting": "stung|stinger", "touch": "touched"}


class NotRead(Exception):
    """The referee has nothing for it, or its words do not say enough."""


@dataclass
class Draft:
    entry: Entry
    keys: Keys
    """A copy of the entry's, which takes their place if all goes well."""
    name: str
    """In lower case, without its numbers."""
    listed: str
    """As `plain` gives it."""
    words: Passage
    """What is listed, and then its paragraph."""
    riding: tuple[str, ...] = ()
    """The names of the attacks that list it after their damage."""
    assumed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """What is not applied, besides any sentences that were not read."""

    @property
    def is_d20(self) -> bool:
        return self.entry.layout.startswith("3.5")

    @property
    def level(self) -> int:
        return values.level(self.keys.get("level", 1))

    @property
    def size(self) -> str:
        return str(self.keys.get("size", "medium"))

    @property
    def attacks(self) -> list[Keys]:
        return list(self.keys.get("attacks", ()))

    def modifier(self, attribute: str) -> int:
        score = str(self.keys.get("abilities", {}).get(attribute))
        return (int(score) - 10) // 2 if score.isdigit() and int(score) else 0

    def usual_dc(self, attribute: str) -> int:
        dc = max(1, 10 + self.level // 2 + self.modifier(attribute))
        gift = f" + its {attribute.title()} modifier" if self.modifier(attribute) else ""
        self.assumed.append(f"DC {dc} under d20: 10 + half its hit dice{gift}")
        return dc

    def attacks_in(self, text: str) -> list[Keys]:
        """Those that the words name."""

        def is_named(attack: Keys) -> bool:
            last = noun_of(attack)
            return bool(re.search(rf"\b(?:{re.escape(last)}s?|{_VERBS.get(last, '$^')})\b", text))

        return list(filter(is_named, self.attacks))

    def add_to(self, key: str, *items: str) -> None:
        """For a trait whose entry is a list."""
        before = self.keys[key].split(", ") if key in self.keys else []
        self.keys[key] = ", ".join(dict.fromkeys((*before, *items)))

    def add_immunities(self, *kinds: str) -> None:
        self.keys["immune"] = list(dict.fromkeys((*self.keys.get("immune", ()), *kinds)))

    def add_power(self, power: Keys) -> None:
        self.keys.setdefault("powers", []).append(self._named(power))

    def add_rider(self, attacks: list[Keys], power: Keys) -> None:
        for attack in attacks:
            attack.setdefault("power", []).append(self._named(power))

    def _named(self, power: Keys) -> Keys:
        """Under the name of a known power it would take on that one's keys."""
        is_taken = values.folded(self.name) in load_powers()
        return {"name": f"{self.name} attack" if is_taken else self.name} | power


def noun_of(attack: Keys) -> str:
    """
    >>> noun_of({"name": "Great Claws"})
    'claw'
    """
    words = re.findall(r"[a-z]+", re.sub(r"\(.*", "", attack["name"].casefold())) or ["attack"]
    return str(words[-1]).removesuffix("s")
