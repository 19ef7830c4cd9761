"""Spells per day: slots by spell level, which all of a caster's spells of that level share."""

import re

from game.battle.model.powers import HIGHEST_SPELL_LEVEL
from game.rules.traits.trait import Trait

_COUNT = r"[0-9]{1,2}"
_BY_LEVEL = rf"(?:level )?([0-9])(?:st|nd|rd|th)?(?: ?[:=] ?| )({_COUNT})"


class SpellsPerDay(Trait):
    key = "spells_per_day"
    example = "4/3/2"
    meaning = (
        'Slots for spells of level 1, 2 and so on, or by level as in "0: 4, 1: 3". A power with '
        "a spell level takes one in place of its own uses, and a rest brings them back."
    )

    def __init__(self, text: str) -> None:
        text = " ".join(text.casefold().split())
        pairs = [re.fullmatch(_BY_LEVEL, part.strip()) for part in text.split(",")]
        if re.fullmatch(rf"{_COUNT}( ?/ ?{_COUNT}){{0,{HIGHEST_SPELL_LEVEL - 1}}}", text):
            self.slots = dict(enumerate(map(int, text.split("/")), 1))
        elif all(pairs):
            self.slots = dict(sorted((int(pair[1]), int(pair[2])) for pair in pairs if pair))
            if len(self.slots) < len(pairs):
                raise ValueError("give each spell level once")
        else:
            raise ValueError('write the slots from level 1 up, as in "4/3/2", or as "0: 4, 1: 3"')
        if list(self.slots) == list(range(1, len(self.slots) + 1)):
            super().__init__("/".join(map(str, self.slots.values())))
        else:
            super().__init__(", ".join(f"{level}: {n}" for level, n in self.slots.items()))
