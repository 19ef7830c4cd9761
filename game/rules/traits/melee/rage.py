"""Rage: a fury that makes a creature stronger and easier to hit."""

import re

from game.rules.traits.trait import Trait

_TERM = re.compile(r"([+-]\d{1,2}) (str|con|ac)|(at will)")


class Rage(Trait):
    key = "rage"
    example = "+4 Str, +4 Con, -2 AC"
    meaning = 'Once hurt, or when it likes with "at will", it rages for the rest of the fight.'

    def __init__(self, text: str) -> None:
        text = " ".join(re.sub("[−–—]", "-", text).split())
        text = self.example if text.casefold() in ("", "yes", "true") else text
        terms = [_TERM.fullmatch(term.strip()) for term in text.casefold().split(",")]
        if not all(terms):
            raise ValueError(f'write it like "{self.example}", and add "at will" if it chooses')
        changes = {term[2]: int(term[1]) for term in terms if term and term[1]}
        self.changes = changes or {"str": 4, "con": 4, "ac": -2}
        self.at_will = any(term and term[3] for term in terms)
        super().__init__(text)
