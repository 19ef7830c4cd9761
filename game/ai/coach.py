"""The veteran's opinion of a turn, for hints and for the review."""

from game.ai.outlook import Advice, Outlook
from game.ai.veteran.style import VETERAN
from game.ai.veteran.turns import best
from game.ai.veteran.weighing import weigh

__all__ = ["advise", "weigh"]


def advise(outlook: Outlook) -> Advice:
    """What the veteran would do with the rest of this turn."""
    return best(outlook, VETERAN, outlook.rules.allowance(outlook.view))
