"""Hit dice, and the hit points and challenge that follow from them."""

import re
from fractions import Fraction
from typing import NamedTuple

from game.files.books.fields.sheet import Sheet
from game.files.toml import values

_POINTS = re.compile(
    r"(?i)\(? ?(?:(?<![\dd-])(\d+) ?(?:hp|hit points?)\b|\bhp:? ?(\d[\d, ]*)) ?\)?"
)
_ROLLED_POINTS = re.compile(r"(?i)\(?(\d+d\d+|\d+-\d+) ?(?:hp|hit points?)\)?")
_TERM = re.compile(r"(?i)(\d+(?:/[1-9]\d*)?)\**(?: ?\(?d(\d+)\)?)?(?: ?([+-]) ?(\d+)(?![\dd]))?\**")
_BONUS = re.compile(r"\(([+]\d+)\)")


class HitDice(NamedTuple):
    number: Fraction
    mean: Fraction
    """Of the hit points that they give."""
    points: str = ""
    """The hit points that are printed beside them."""
    stars: int = 0
    """Old games put one for each special ability."""
    bonus: int | None = None
    """Basic Fantasy prints the attack bonus here, where it is not the number of dice."""


def read_hit_dice(sheet: Sheet) -> HitDice:
    found: list[HitDice] = []

    def parse(sheet: Sheet, text: str) -> None:
        found.append(_hit_dice(sheet, text))
        level = values.level(max(1, int(found[0].number)))
        sheet.understood(text, level=level)

    if "hd" in sheet.left or not (points := re.match(r"\d{1,4}", sheet.peek("hp"))):
        sheet.need("hd", "Hit dice", parse)
        return found[0]
    sheet.lacks("Hit dice")
    levels = re.match(r"\d{1,2}", sheet.peek("class"))
    level = min(100, max(1, int(levels[0]) if levels else round(int(points[0]) / 4.5)))
    sheet.assumed(f"{level}, by its {'level' if levels else 'hit points'}", level=level)
    return HitDice(Fraction(level), Fraction(points[0]))


def _hit_dice(sheet: Sheet, text: str) -> HitDice:
    rolled, points, bonus = _ROLLED_POINTS.search(text), _POINTS.search(text), _BONUS.search(text)
    rest = _BONUS.sub("", _POINTS.sub("", _ROLLED_POINTS.sub("", text))).strip()
    number = mean = Fraction()
    while term := _TERM.match(rest):
        count, sides, more = Fraction(term[1]), int(term[2] or 8), int(term[4] or 0)
        if term[3] == "-" and not term[2] and more > count:
            sheet.assumed(f"the fewest of {term[0]}")
            more = 0
        number += count
        mean += count * (sides + 1) / 2 + (-more if term[3] == "-" else more)
        rest = rest[term.end() :]
        if not (joint := re.match(r" ?(?:plus|and|\+) ?(?=\d+d)", rest)):
            break
        rest = rest[joint.end() :]
    if not (number or points or rolled):
        raise ValueError('write dice, as in "4d8+12" or "3+1"')
    if re.match(r" \d+\**(?: |$)(?!\w)", rest):
        raise ValueError("it seems to have several columns: put a tab between them")
    sheet.unread(rest)
    if rolled:
        dice = values.dice(rolled[1])
        mean = Fraction(sum(dice.sides) + len(dice.sides), 2) + dice.bonus
    printed = (points[1] or points[2]) if points and not rolled else ""
    return HitDice(number, mean, printed, text.count("*"), int(bonus[1]) if bonus else None)


def read_hit_points(sheet: Sheet, dice: HitDice) -> None:
    if "hp" not in sheet.left and dice.points:
        sheet.left["hp"] = sheet.field._replace(text=dice.points)
    if not sheet.read("hp", "Hit points", _hit_points):
        points = max(1, int(dice.mean))
        sheet.assumed(f"{points}, the mean of its hit dice", hp=points)


def _hit_points(sheet: Sheet, text: str) -> None:
    if not (found := re.match(r"\d+(?![\dd])", text)):
        raise ValueError("write a number")
    points = values.hit_points(found[0])
    if re.search(r"\d", text[found.end() :]):
        sheet.assumed(f"{points} for each, the first of {text}", hp=points)
        sheet.note(text)
    else:
        sheet.understood(points, hp=points)


def assume_challenge(sheet: Sheet, dice: HitDice) -> None:
    """Two thirds of its hit dice, and one more for each special ability that the book stars."""
    rating = min(100, round(dice.number * 2 / 3) + dice.stars)
    if dice.number < 2:
        steps = ("1/4", "1/2", "1", "2")
        words = steps[min(3, int(dice.number) + dice.stars)]
    else:
        words = str(rating)
    sheet.lacks("Challenge")
    sheet.assumed(f"{words}, by its hit dice", cr=words)
