"""Resistance to spells and to turning, which the rules of powers read."""

import re

from game.battle.model.powers import Power
from game.rules.traits.trait import Trait


class _Rating(Trait):
    def __init__(self, text: str) -> None:
        entry = re.fullmatch(r"\+?([1-9][0-9]?)", text.strip())
        if entry is None:
            raise ValueError(f"write a number from 1 to 99, such as {self.example}")
        self.rating = int(entry[1])
        super().__init__(entry[1])


class SpellResistance(_Rating):
    key = "spell_resistance"
    short_names = ("sr",)
    example = "18"
    meaning = "A harmful spell touches it only if d20 plus the caster's level meets this."


class TurnResistance(_Rating):
    key = "turn_resistance"
    example = "2"
    meaning = "It is turned as if it had so many more hit dice."


class MagicImmunity(Trait):
    key = "magic_immunity"
    example = "yes"
    meaning = (
        "No spell that spell resistance could stop has any effect on it. "
        '"except magic missile, slow" lets those through.'
    )

    def __init__(self, text: str) -> None:
        text = " ".join(text.casefold().split())
        entry = re.fullmatch(r"|yes|true|except (\w[^,]*(?:, ?\w[^,]*)*)", text)
        if entry is None:
            raise ValueError('write true or false, or the spells that work, as in "except slow"')
        self._except = [name.strip() for name in entry[1].split(",")] if entry[1] else []
        super().__init__(f"except {', '.join(self._except)}" if self._except else "yes")

    def stops(self, power: Power) -> bool:
        return power.is_spell and power.name.casefold() not in self._except
