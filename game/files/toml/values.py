"""Values as people type them, in a file or in a form.

Each parser takes text or a TOML value. Its ValueError says what to write, and leaves it to the
caller to quote the value and say where it is.
"""

import re
from collections.abc import Callable
from datetime import date, time
from fractions import Fraction
from functools import partial

from game.battle.model.dice import Dice, parse_dice
from game.battle.model.objectives import MATCH_VALUE, UNIT_VALUE, Measure
from game.battle.model.powers import ATTRIBUTES as ATTRIBUTES
from game.battle.model.powers import Attribute
from game.battle.model.stats import NO_SCORE
from game.grid.cells import CELL_FEET, MOST_HEIGHT, Cell, Feet, parse_cell
from game.util.typed import FEET as FEET
from game.util.typed import LONGEST_NAME as LONGEST_NAME
from game.util.typed import folded as folded
from game.util.typed import name as name
from game.util.typed import one_of as one_of
from game.util.typed import plain
from game.util.typed import text as text
from game.util.typed import whole_number as whole_number

MOST_HIT_POINTS = 99_999
MOST_FEET: Feet = 5000
MOST_REACH: Feet = 100
MOST_BONUS = 100
FOR_DESCENDING_AC = "for one that counts downwards, write 20 less that number"

_CELLS = r"squares?|sq\.?|hex(?:es)?|cells?"
_INCHES = r"""[0-9] ?(?:["”“]|''|in\b|inch)"""
_NOTHING = ("-", "--", "—", "none", "n/a")
_YES_NO = {"true": True, "yes": True, "on": True, "1": True}
_YES_NO |= {"false": False, "no": False, "off": False, "0": False}


def number(value: object, least: float, most: float, unit: str = "") -> float:
    """
    >>> number("25,4 mm", 0, 99, "mm"), number("54½", 0, 99), number(".5", 0, 1)
    (25.4, 54.5, 0.5)
    """
    typed = plain(str(value).replace("½", ".5")).replace(" .", ".")
    match = re.fullmatch(
        rf"([+-]?[0-9]{{0,15}}(?:\.[0-9]+|,[0-9]{{1,2}}|[0-9])) ?(?:{unit})?", typed
    )
    if match and least <= (found := float(match[1].replace(",", "."))) <= most:
        return found
    raise ValueError(f"write a number from {least:g} to {most:g}")


def between(least: int, most: int) -> Callable[[object], int]:
    """A reader of whole numbers in this range."""
    return partial(whole_number, least=least, most=most)


def feet(value: object, least: Feet = 0, most: Feet = MOST_FEET) -> Feet:
    """
    >>> feet(30), feet("30 ft."), feet("30'"), feet("6 squares")
    (30, 30, 30, 30)
    """
    if re.search(_INCHES, typed := plain(value)):
        raise ValueError("write feet, since an inch is a different distance in each old game")
    if cells := re.fullmatch(rf"([0-9]{{1,9}}) ?(?:{_CELLS})", typed):
        value = int(cells[1]) * CELL_FEET
    try:
        return whole_number(value, least, most, FEET)
    except ValueError:
        raise ValueError(f"write a whole number of feet from {least} to {most}") from None


def unsigned(value: object, what: str) -> object:
    """A plus sign marks a modifier, where the whole number is wanted."""
    if plain(value).startswith("+"):
        raise ValueError(f"write the whole {what}, not what is added to it")
    return value


def speed(value: object) -> Feet:
    return feet(unsigned(value, "speed"))


def height(value: object) -> Feet:
    if (found := feet(value, most=MOST_HEIGHT)) % CELL_FEET:
        raise ValueError(f"write feet in steps of {CELL_FEET}, from 0 to {MOST_HEIGHT}")
    return found


def reach(value: object) -> Feet:
    if 0 < (found := feet(value, most=MOST_REACH)) < CELL_FEET:
        raise ValueError(f"write feet, at {CELL_FEET} to a cell, or 0 for a tiny creature")
    return found


def weapon_range(value: object) -> Feet:
    return feet(value, CELL_FEET)


def bonus(value: object) -> int:
    return whole_number(value, -MOST_BONUS, MOST_BONUS)


def hit_points(value: object) -> int:
    if re.fullmatch(r"[0-9]* ?d ?[0-9].*|[0-9/]+ ?(?:[+-] ?[0-9]+|\*+|hd)", plain(value)):
        raise ValueError("write the hit points as one number, not the hit dice that give them")
    return whole_number(unsigned(value, "number"), 1, MOST_HIT_POINTS, "hp")


def armour_class(value: object) -> int:
    """Of an old-school pair, the one that counts upwards.

    >>> armour_class(14), armour_class("5 [14]")
    (14, 14)
    """
    if both := re.fullmatch(r"-?[0-9] ?\[([1-9][0-9])\]", typed := plain(value)):
        return int(both[1])
    if re.fullmatch(r"- ?[0-9]+", typed):
        raise ValueError(f"AC counts upwards here: {FOR_DESCENDING_AC}")
    return whole_number(unsigned(value, "AC"), 0, 100)


def level(value: object) -> int:
    return whole_number(value, 0, 100)


def ability_score(value: object) -> int:
    if plain(value) in _NOTHING:
        return NO_SCORE
    return whole_number(unsigned(value, "score"), 1, 100)


def score_as_typed(score: int) -> int | str:
    return "—" if score == NO_SCORE else score


def attacks_a_round(value: object) -> int:
    return whole_number(value, 1, 20)


def threat(value: object) -> int:
    """
    >>> threat(19), threat("18–20")
    (19, 18)
    """
    return whole_number(value, 2, 20, "- ?20")


def critical(value: object) -> int:
    """
    >>> critical(3), critical("x3"), critical("×4")
    (3, 3, 4)
    """
    return whole_number(plain(value).lstrip("x× "), 1, 10)


def gold(value: object) -> int:
    return whole_number(value, 0, 10**9, r"gp\.?|gold")


def dice(value: object) -> Dice:
    if isinstance(value, date | time):
        raise ValueError('that is a date or a time: write dice in quotes, such as "2d6" or "2-12"')
    return parse_dice(plain(value))


def damage(value: object) -> Dice:
    """An attack's. A weak creature's dice may come to less than 1, as in 1d3-4."""
    if not (found := dice(value)).sides and found.bonus < 0:
        raise ValueError('it is less than nothing: write dice, such as "2d6" or "2-12"')
    return found


def challenge_rating(value: object) -> str:
    """
    >>> [challenge_rating(typed) for typed in (2, "½", 0.25, " 1 / 3 ")]
    ['2', '1/2', '1/4', '1/3']
    """
    match = re.fullmatch(r"([0-9]{1,3})|1 ?/ ?([1-9][0-9]?)|([0-9]{0,3}\.[0-9]{1,9})", plain(value))
    if match:
        rating = Fraction(match[0].replace(" ", ""))
        if rating <= 100 and (1 in (rating.numerator, rating.denominator)):
            return str(rating)
    raise ValueError('write a whole number up to 100, or a fraction such as "1/3"')


def hit_dice(rating: str) -> int:
    """Those of a monster that gives only its challenge rating.

    >>> hit_dice("1/3"), hit_dice("4")
    (1, 4)
    """
    return max(1, int(Fraction(rating)))


def attribute(value: object) -> Attribute:
    return ATTRIBUTES[one_of(value, ATTRIBUTES)]


def measure(value: object) -> Measure:
    return one_of(value, (MATCH_VALUE, UNIT_VALUE))


def yes_or_no(value: object) -> bool:
    if (answer := _YES_NO.get(plain(value))) is None:
        raise ValueError("write true or false")
    return answer


def cell(value: object) -> Cell:
    if (found := parse_cell(plain(value))) is None:
        raise ValueError("write a column's letters and a row's number, such as \"B2\"")
    return found
