"""The entries of traits that give a bonus against each of some kinds."""

import re

from game.rules.traits.trait import Trait


class BonusesByKind(Trait):
    def __init__(self, text: str) -> None:
        self.bonuses: dict[str, int] = {}
        for term in text.casefold().split(","):
            entry = re.fullmatch(r"\+?([1-9]\d?) (?:against )?([a-z][a-z -]*)", term.strip())
            if entry is None:
                raise ValueError(f'write each bonus and what it is against, as in "{self.example}"')
            self.bonuses[self.read_kind(entry[2])] = int(entry[1])
        super().__init__(", ".join(f"+{bonus} {kind}" for kind, bonus in self.bonuses.items()))

    def read_kind(self, word: str) -> str:
        return word

    def best(self, kinds: list[str]) -> tuple[str, int] | None:
        """They do not add up."""
        return max(((kind, self.bonuses[kind]) for kind in kinds), key=lambda b: b[1], default=None)
