"""Senses other than plain sight, and the light that a creature sheds."""

import re

from game.rules.traits.trait import Flag, Trait

_FEET = re.compile(r"([1-9]\d{0,3})\s*(?:ft\.?|feet|')?")


class Sense(Trait):
    """One that reaches so many feet."""

    example = "60 ft"

    def __init__(self, text: str) -> None:
        entry = _FEET.fullmatch(text.strip().casefold())
        if entry is None:
            raise ValueError("write how many feet it reaches, such as 60")
        self.feet = int(entry[1])
        super().__init__(f"{self.feet} ft")


class Darkvision(Sense):
    key = "darkvision"
    meaning = "It sees so far in the dark. Only shown, since every map is lit."


class LowLightVision(Flag):
    key = "low_light_vision"
    meaning = "It sees twice as far by a light. Only shown, since every map is lit."

    @property
    def title(self) -> str:
        return "low-light vision"


class Blindsight(Sense):
    key = "blindsight"
    meaning = "So far, it makes out the invisible, and needs no eyes."


class Blindsense(Sense):
    key = "blindsense"
    meaning = "So far, it knows where the invisible are, but still strikes wildly at them."


class Tremorsense(Sense):
    key = "tremorsense"
    meaning = "As blindsense, for whatever is on the ground."


class Scent(Flag):
    key = "scent"
    meaning = "It smells what it cannot see. Only shown."


class Light(Sense):
    key = "light"
    example = "20 ft"
    meaning = "It sheds bright light so far. Only shown, since every map is lit."
