"""What a player asks for, and how it is refused. Rule sets bring the commands themselves."""

from game.battle.model.data import Data


class Command(Data, tag=True):
    """Saves name a command by its class."""


class Refusal(Data):
    name: str
    """For code and tests."""
    reason: str
    """For the player."""


class Refused(Exception):
    """A command or an answer was refused, and the battle is as it was."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.refusal = refusal
