"""Speeds, in feet a round."""

import re

from game.files.books.fields.sheet import NOTHING, Sheet
from game.files.toml import values

_MODE = r"fl(?:y|ying|ight)?|sw(?:im|imming)?|cl(?:imb|imbing)?|bu?r(?:row|rowing)?"
_SPEED = re.compile(
    rf"(?:\b(?P<before>{_MODE})\b(?: speed)?:? ?)?(?P<feet>\d+) ?(?P<unit>ft\b\.?|feet|''|'|\")?"
    r"(?: ?\((?P<round>\d+)'\))?"
    rf"(?: ?\((?P<within>{_MODE})\)| (?P<after>{_MODE})\b(?!:? ?\d| speed))?"
)
_REMARK = re.compile(r"\((?:\d+ squares?|perfect|good|average|poor|clumsy|[a-e])\)")
_STROKES = re.compile(r'(?<=") ?/(/)? ?(?=\d+"(?! ?\(?[a-z]{2}))')
"""In a move of 6"/18"//12", the second is for flying and the third for swimming."""
_MODES = {"f": "fly", "s": "swim", "c": "climb", "b": "burrow"}
_MOST_INCHES = 24
_FEET_AN_INCH = 2.5
"""A man's move of 12 inches is a speed of 30."""


def read_speeds(sheet: Sheet, text: str, *, by_turn: bool = False) -> None:
    """Games whose AC counts downwards give a move `by_turn`: in inches, or three times over."""
    speeds: dict[str, int] = {}
    text = _REMARK.sub("", text.casefold())
    text = _STROKES.sub(lambda found: " swim " if found[1] else " fly ", text)
    worn, base, bare = text.partition("base ")
    is_converted, others, end = False, [], 0
    for found in _SPEED.finditer(worn):
        word = found["before"] or found["within"] or found["after"]
        mode, feet = _MODES[word[0]] if word else "speed", int(found["feet"])
        is_remark = worn.count("(", 0, found.start()) > worn.count(")", 0, found.start())
        if mode in speeds or (is_remark and not word):
            continue
        others.append(worn[end : found.start()])
        end = found.end()
        if found["unit"] in ('"', "''") or (
            by_turn and not found["unit"] and (feet <= _MOST_INCHES or is_converted)
        ):
            feet, is_converted = _in_cells(feet * _FEET_AN_INCH), True
        elif by_turn and found["round"]:
            feet = int(found["round"])
        elif by_turn and feet >= 60 and not feet % 30:
            feet, is_converted = feet // 3, True
        speeds[mode] = values.speed(feet)
    if not speeds and text.strip() not in NOTHING:
        raise ValueError('write feet, as in "30 ft., fly 60 ft."')
    words = ", ".join(f"{mode} {feet} ft".removeprefix("speed ") for mode, feet in speeds.items())
    speeds.setdefault("speed", 0)
    if is_converted:
        sheet.assumed(f"{words} a round, for {sheet.field.text}", **speeds)
    else:
        sheet.understood(words or "none", **speeds)
    rest = " ".join((*others, worn[end:], base + bare))
    if base:
        sheet.note(sheet.field.text)
    else:
        sheet.unread(" ".join(rest.split()))


def _in_cells(feet: float) -> int:
    return max(5, int(feet / 5 + 0.5) * 5) if feet else 0
