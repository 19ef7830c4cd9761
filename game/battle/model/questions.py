"""What a rule asks for in place of rolling or prompting, and the answers it can be given."""

from typing import Literal, TypeAlias

from game.battle.model.data import Data
from game.battle.model.dice import Dice
from game.battle.model.figure import FigureId

MOST_CALLED = 999


class Rolled(Data, tag=True):
    total: int
    """The dice and their own bonus. The referee adds what the situation gives."""
    natural: int | None = None
    """What the dice showed. None if a player called only the total, from a sheet of their own."""


class Verdict(Data, tag=True):
    """Just "hit" or "miss"."""

    success: bool


class Chosen(Data, tag=True):
    option: int


class Waived(Data, tag=True):
    """A free attack is let go just as its die is asked for."""


Answer: TypeAlias = Rolled | Verdict | Chosen | Waived


class Roll(Data):
    kind: Literal["initiative", "tie", "attack", "confirm", "stray", "damage", "check"]
    side: str
    """Whose dice they are."""
    dice: Dice
    prompt: str
    figure: FigureId | None = None
    needs: int | None = None
    """The least total that succeeds, for a roll that succeeds or fails."""
    called: bool = False
    """Only the player knows the true dice and bonus, so any total may be right."""
    added: tuple[tuple[str, int], ...] = ()
    """What the referee adds to the total, by rule. `needs` already allows for it."""
    waivable: bool = False
    amount: str = ""
    """For a power's dice, which are all of the kind "damage": damage, healing or duration."""
    any_total: bool = False
    """For a skill, in which a player may have ranks that the stat block lacks."""
    purpose: str = ""
    """What a check is for, with nothing that the players may not know: "for a Will save"."""

    @property
    def takes_any_total(self) -> bool:
        """A player may know of more than the stat block does, such as a sneak attack's dice."""
        own_initiative = self.kind == "initiative" and self.figure is not None
        is_own = self.called or self.any_total
        return is_own or own_initiative or self.kind in ("attack", "confirm", "damage")

    def showing(self, natural: int) -> Rolled:
        return Rolled(natural + self.dice.bonus, natural)

    def totalling(self, total: int) -> Rolled:
        return Rolled(total) if self.called else self.showing(total - self.dice.bonus)

    def objection(self, answer: Answer) -> str | None:
        """Why this roll cannot have come out so, if it cannot."""
        if isinstance(answer, Verdict) and self.needs is not None:
            return None
        if isinstance(answer, Waived) and self.waivable:
            return None
        if not isinstance(answer, Rolled) or (answer.natural is None and not self.takes_any_total):
            return f"This needs a roll of {self.dice}."
        if answer.natural is None:
            possible = abs(answer.total) <= MOST_CALLED
            return None if possible else f"A total is at most {MOST_CALLED}."
        naturals, bonus = self.dice.naturals, self.dice.bonus
        if answer.natural in naturals and answer == self.showing(answer.natural):
            return None
        shows = f"{Dice(self.dice.sides)} shows {naturals[0]} to {naturals[-1]}"
        totals = f", for a total of {naturals[0] + bonus} to {naturals[-1] + bonus}"
        return f"{shows}{totals if bonus else ''}."


class Choice(Data):
    kind: Literal["free attack", "pass-through", "readied", "kind of blow"]
    side: str
    """Who decides."""
    prompt: str
    options: tuple[str, ...]
    """The first is what anyone would usually pick."""
    figure: FigureId | None = None

    def objection(self, answer: Answer) -> str | None:
        if isinstance(answer, Chosen) and 0 <= answer.option < len(self.options):
            return None
        return f"Choose one of: {', '.join(self.options)}."


Question: TypeAlias = Roll | Choice
