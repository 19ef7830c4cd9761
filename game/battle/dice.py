"""Dice expressions, their odds, and the seeded dice that the computer rolls."""

import hashlib
import re
from functools import lru_cache

import numpy as np

from game.battle.data import Data

MOST_DICE = 100
MOST_SIDES = 100
MOST_BONUS = 9999

_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]{0,9})\s*d\s*([0-9]{1,9})|([0-9]{1,9}))\s*")


class Dice(Data):
    sides: tuple[int, ...]
    """One entry a die: 2d6 is (6, 6)."""
    bonus: int = 0

    def __post_init__(self) -> None:
        _check_count(len(self.sides))
        if not all(1 <= sides <= MOST_SIDES for sides in self.sides):
            raise ValueError(f"a die has 1 to {MOST_SIDES} sides")
        if abs(self.bonus) > MOST_BONUS:
            raise ValueError(f"the bonus is at most {MOST_BONUS}")

    def __str__(self) -> str:
        dice = "+".join(f"{self.sides.count(n)}d{n}" for n in dict.fromkeys(self.sides))
        if not dice:
            return str(self.bonus)
        return f"{dice}{self.bonus:+d}" if self.bonus else dice

    @property
    def naturals(self) -> range:
        """What the dice can show in all, before the bonus."""
        return range(len(self.sides), sum(self.sides) + 1)

    @property
    def highest(self) -> int:
        """The most that it can come to, bonus included."""
        return sum(self.sides) + self.bonus

    @property
    def mean(self) -> float:
        """Bonus included.

        >>> parse_dice("2d6+1d4-1").mean
        8.5
        """
        return (len(self.sides) + sum(self.sides)) / 2 + self.bonus

    def chances(self, rolls: int = 1) -> dict[int, float]:
        """The chance of each total over so many rolls, bonus included."""
        least = (len(self.sides) + self.bonus) * rolls
        return dict(enumerate(_chances(self.sides * rolls), least))

    def roll(self, seed: int, count: int) -> int:
        """What the dice show on a battle's `count`-th roll, on any machine and any Python."""
        return sum(_face(f"{seed}:{count}:{die}", sides) for die, sides in enumerate(self.sides))


def parse_dice(text: str) -> Dice:
    """Raises ValueError with the reason if the text is no dice expression.

    >>> str(parse_dice("D8 + 2d6 - 1"))
    '1d8+2d6-1'
    """
    text = text.lower().replace("−", "-").replace("–", "-")
    sides: list[int] = []
    bonus = position = 0
    while position == 0 or position < len(text):
        term = _TERM.match(text, position)
        if not term or (position and not term[1]) or (term[3] and term[1] == "-"):
            raise ValueError("write dice like 1d8+2, d6 or 3")
        if term[3]:
            count = int(term[2] or 1)
            if not count:
                raise ValueError("roll at least one die, or write a plain number")
            _check_count(len(sides) + count)
            sides += [int(term[3])] * count
        else:
            bonus += int(term[1] + term[4])
        position = term.end()
    return Dice(tuple(sides), bonus)


def _check_count(dice: int) -> None:
    if dice > MOST_DICE:
        raise ValueError(f"at most {MOST_DICE} dice are rolled at once")


def _face(key: str, sides: int) -> int:
    return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=8).digest()) % sides + 1


@lru_cache(maxsize=256)
def _chances(sides: tuple[int, ...]) -> list[float]:
    chances = np.ones(1)
    for faces in sides:
        chances = np.convolve(chances, np.full(faces, 1 / faces))
    return [float(chance) for chance in chances]
