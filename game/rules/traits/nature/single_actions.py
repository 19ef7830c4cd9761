"""Single actions: the sluggishness of a zombie."""

from game.battle.model.figure import Figure
from game.rules.traits.trait import Flag


class SingleActions(Flag):
    key = "single_actions"
    meaning = "In a turn it moves or makes one attack, not both, but it can charge."


def is_sluggish(figure: Figure) -> bool:
    """It has a single action a turn, by nature or by a condition."""
    is_slowed = bool(figure.conditions) and not figure.can("act twice")
    return is_slowed or SingleActions.key in figure.stats.traits
