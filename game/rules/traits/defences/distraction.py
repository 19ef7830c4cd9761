"""Distraction: a swarm sickens those that it crawls over."""

import re

from game.rules.traits.trait import Trait


class Distraction(Trait):
    key = "distraction"
    example = "DC 12"
    meaning = "A living enemy that begins its turn under it saves, or is nauseated for a round."

    def __init__(self, text: str) -> None:
        entry = re.fullmatch(r"(?i)(?:dc\s*)?([1-9]\d?)", text.strip())
        if entry is None:
            raise ValueError('write the DC of the Fortitude save, as in "DC 12"')
        super().__init__(f"DC {entry[1]}")
