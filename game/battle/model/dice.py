"""Dice expressions, their odds, and the seeded dice that the computer rolls."""

import hashlib
import re
from functools import lru_cache

import numpy as np

from game.battle.model.data import Data

MOST_DICE = 100
MOST_SIDES = 100
MOST_BONUS = 9999

_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]{0,9})\s*d\s*([0-9]{1,9})|([0-9]{1,9}))\s*")
_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:-|to)\s*([0-9]{1,9})(?![0-9]|\s*d)")
REAL_DICE = (4, 6, 8, 10, 12, 20, 100)
_MOST_TERMS = 12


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
        return sum(self.faces(seed, count))

    def faces(self, seed: int, roll: int | str) -> tuple[int, ...]:
        """What each die shows on the roll of this count or name."""
        return tuple(_face(f"{seed}:{roll}:{die}", sides) for die, sides in enumerate(self.sides))


class Throw(Data):
    """Dice from the roller, which no rule asked for."""

    dice: Dice
    faces: tuple[int, ...]
    number: int
    """From 1, among the game's shown throws or among its secret ones."""

    def __post_init__(self) -> None:
        pairs = zip(self.faces, self.dice.sides, strict=True)
        if not all(1 <= face <= sides for face, sides in pairs):
            raise ValueError("a die shows a number that it does not have")

    @property
    def total(self) -> int:
        return sum(self.faces) + self.dice.bonus

    def __str__(self) -> str:
        """
        >>> print(Throw(Dice((6, 6), -1), (4, 2), 1), Throw(Dice((20,)), (7,), 1), sep="; ")
        2d6-1: 4 + 2 - 1 = 5; 1d20: 7
        """
        terms = [*map(str, self.faces), *[str(self.dice.bonus)] * bool(self.dice.bonus)]
        working = f"{' + '.join(terms).replace('+ -', '- ')} = " * (1 < len(terms) <= _MOST_TERMS)
        return f"{self.dice}: {working}{self.total}"


def parse_dice(text: str) -> Dice:
    """Raises ValueError with the reason if the text is no dice expression.

    >>> str(parse_dice("D8 + 2d6 - 1"))
    '1d8+2d6-1'
    >>> str(parse_dice("2-12 + 1"))
    '2d6+1'
    """
    text = re.sub("[−‐‑‒–—]", "-", text.lower())
    sides: list[int] = []
    bonus = position = 0
    if span := _RANGE.match(text):
        dice = _dice_for(int(span[1]), int(span[2]))
        sides, bonus, position = list(dice.sides), dice.bonus, span.end()
        text = text.rstrip()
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
    if not sides and _TERM.fullmatch(text) is None:
        raise ValueError("write dice like 3d8+1, with their sides, or a single number")
    return Dice(tuple(sides), bonus)


def _dice_for(least: int, most: int) -> Dice:
    """Those that old modules mean by a range: real dice alone, or else the fewest and a bonus."""
    ways = [
        (count, sides)
        for sides in (*REAL_DICE, 3, 2)
        for count, rest in [divmod(most - least, sides - 1)]
        if not rest and 1 <= count <= (max(1, least) if sides > 2 else 1)
    ]
    if not ways:
        raise ValueError(f"no dice give {least} to {most}: write dice like 1d8+2")
    count, sides = min(ways, key=lambda way: (way[0] != least or way[1] not in REAL_DICE, way[0]))
    _check_count(count)
    return Dice((sides,) * count, least - count)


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
