"""Shadow blend, which the rules of sight read."""

from game.rules.traits.trait import Flag


class ShadowBlend(Flag):
    key = "shadow_blend"
    meaning = "It is unseen wherever the map is dim or dark, whatever lamps and torches are lit."
