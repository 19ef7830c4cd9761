"""Subtypes and races, for the abilities that name some."""

import re

from game.battle.model.stats import StatBlock
from game.rules.traits.trait import Trait


class Subtypes(Trait):
    key = "subtypes"
    example = "elf, good"
    meaning = "What it is besides its type, for abilities that work only on some, or spare some."

    def __init__(self, text: str) -> None:
        words = [" ".join(word.split()) for word in text.casefold().split(",")]
        if not all(re.fullmatch(r"[^\W\d][\w' -]*", word) for word in words):
            raise ValueError(f'write words with commas between, as in "{self.example}"')
        super().__init__(", ".join(dict.fromkeys(words)))


def is_of(stats: StatBlock, kind: str) -> bool:
    """Whether it has every word of `kind`, such as "evil outsider", as its type or a subtype.

    One of no stated type is a humanoid.
    """
    own = {stats.type or "humanoid", *stats.traits.get(Subtypes.key, "").split(", ")}
    return kind in own or own.issuperset(kind.split(maxsplit=1))
