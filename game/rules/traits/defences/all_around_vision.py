"""All-around vision, which also serves for improved uncanny dodge."""

from game.rules.traits.trait import Flag


class AllAroundVision(Flag):
    key = "all_around_vision"
    meaning = "It cannot be flanked, and gives no bonus to those who gang up on it."
