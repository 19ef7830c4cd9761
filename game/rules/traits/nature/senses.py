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
    meaning = "Within that range it sees in the dark and in dim light as if they were bright."


class LowLightVision(Flag):
    key = "low_light_vision"
    meaning = "Every light carries twice as far for it."

    @property
    def title(self) -> str:
        return "low-light vision"


class Blindsight(Sense):
    key = "blindsight"
    meaning = "Within that range it makes out the invisible, and needs no eyes."


class Blindsense(Sense):
    key = "blindsense"
    meaning = "Within that range it knows where the invisible are, but strikes wildly at them."


class Tremorsense(Sense):
    key = "tremorsense"
    meaning = "As blindsense, for whatever is on the ground."


class Scent(Flag):
    key = "scent"
    meaning = "Within 30 ft, it knows where those in the dark are, though it cannot see them."


class Light(Sense):
    key = "light"
    example = "20 ft"
    meaning = "It sheds bright light so far, and dim light to twice that."
