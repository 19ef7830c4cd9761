"""What a creature is: its size, type, ability scores and special abilities."""

import re
from typing import Literal, get_args

from game.battle.model.stats import CreatureType
from game.files.books.fields.sheet import Sheet, items_in
from game.files.toml import values
from game.grid.footprints import Size

SIZES = "|".join(get_args(Size))
TYPES = "|".join(sorted(get_args(CreatureType), key=len, reverse=True))
SIZE_AND_TYPE = re.compile(
    rf"(?i)\b({SIZES})(?:-sized?)? +({TYPES}|beast|shapechanger|deathless)\b *(?:\(([^()]*)\))?"
)
_LETTERS = {"t": "tiny", "s": "small", "m": "medium", "l": "large", "h": "huge", "g": "gargantuan"}
_SCORE = re.compile(r"(?i)\b(str|dex|con|int|wis|cha)[a-z]*\.?:? ?(\d+|-+|Ø)\**")


def read_kind(sheet: Sheet, text: str) -> None:
    if not (found := SIZE_AND_TYPE.search(text)):
        sheet.unread(text)
        return
    read_size(sheet, found[1])
    read_type(sheet, f"{found[2]} ({found[3] or ''})")


def read_size(sheet: Sheet, text: str) -> None:
    found = re.match(rf"({SIZES})|([tsmlhg])\b", text.casefold())
    if not found:
        sheet.unread(text)
        return
    size = found[1] or _LETTERS[found[2]]
    sheet.understood(size, size=size)
    if text[found.end() :].strip():
        sheet.note(text)


def read_type(sheet: Sheet, text: str) -> None:
    kind, _, subtypes = text.casefold().partition("(")
    sheet.about = "Type"
    if found := re.search(TYPES, kind):
        sheet.understood(found[0], type=found[0])
    else:
        sheet.unread(kind)
    for subtype in items_in(subtypes.rstrip(") ")):
        sheet.list_ability(subtype, "subtype")


def read_scores(sheet: Sheet, text: str) -> None:
    scores: dict[str, int | str] = {}
    for name, score in _SCORE.findall(text):
        number = values.ability_score(score if score.isdecimal() and int(score) else "-")
        scores.setdefault(name.casefold(), values.score_as_typed(number))
    if scores:
        words = ", ".join(f"{name.capitalize()} {score}" for name, score in scores.items())
        sheet.understood(words, abilities=scores)
    sheet.unread(_SCORE.sub("", text).replace("and", ""))


def read_list(sheet: Sheet, text: str, role: Literal["attack", "quality", "feat"]) -> None:
    items = items_in(text if text.endswith("ft.") else text.rstrip("."))
    for item in items:
        sheet.list_ability(item, role)
    sheet.understood(", ".join(items) or "none")


def read_specials(sheet: Sheet) -> None:
    sheet.read("special attacks", "Special attacks", lambda s, text: read_list(s, text, "attack"))
    sheet.read("special", "Special qualities", lambda s, text: read_list(s, text, "quality"))
    sheet.read(
        "sr", "Spell resistance", lambda s, n: read_list(s, f"spell resistance {n}", "quality")
    )
    sheet.read("feats", "Feats", lambda s, text: read_list(s, text, "feat"))
