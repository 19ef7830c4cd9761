"""One command of the computer's, for tests that need some play."""

from game.ai.computer_view import view_for
from game.ai.players import LEVELS, next_command


def computer_command(battle, level):
    return next_command(battle, LEVELS[level](view_for(battle)))
