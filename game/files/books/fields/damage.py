"""What a hit does: its dice, its critical, and whatever else follows."""

import re
from typing import Any

from game.files.books.fields.sheet import Sheet, items_in
from game.files.toml import values

DICE = r"(?:\d+ ?- ?\d+(?![\dd])|\d*d\d+|\d+)(?: ?[+-] ?\d+(?![\dd]))?"
_HIT = re.compile(
    rf"(?P<dice>{DICE})\**"
    r"(?:[/,] ?(?P<threat>\d\d) ?- ?20)?(?:(?:/ ?x?| x) ?(?P<critical>[2-5])\b)?[*/]*(?P<words>.*)",
    re.IGNORECASE,
)
_ENERGY = re.compile(
    r"(?:acid|cold|fire|electricity|lightning|sonic|force|(?:un)?holy|(?:posi|nega)tive energy)"
)
_FILLER = re.compile(
    r"(?i)\b(?:points? of |points?\b|damage\b|each\b|per\b(?! r)|hit points?\b|hp\b)"
)
_NOT_HIT_POINTS = re.compile(
    r"(?i)\b(?:str|dex|con|int|wis|cha)(?:\b|ength|terity|stit|ell|dom|ris)"
)
_PLURALS = [
    (re.compile(f"(?:{ending})$", re.IGNORECASE), one)
    for ending, one in (
        ("(?<=oo|ar|ie|el|ol)ves", "f"),
        ("(?<=kni)ves", "fe"),
        ("(?<=m)(?<!dom|cim)en", "an"),
        ("(?<!zomb|rown|faer|lkyr|kelp)(?<![np]ix|gen)ies", "y"),
        ("(?<=ch|sh|ss|nx|ox)es|(?<![su])(?<!clop|cero)s", ""),
    )
]


def read_hit(sheet: Sheet, name: str, text: str) -> dict[str, Any]:
    """The keys of an attack, from such words as "1d8+2/19-20 plus 1d6 fire and poison"."""
    first, *more = items_in(
        text, r",(?! ?\d\d ?- ?20)|;| plus | and |\+ ?(?=[a-zA-Z]{2}|\d+d)"
    ) or [""]
    found = _HIT.fullmatch(first)
    keys: dict[str, Any] = {"damage": "0"}
    if not found or _NOT_HIT_POINTS.search(found["words"]):
        sheet.assumed(f"the {name} takes no hit points")
        sheet.list_ability(first, "rider", name)
    else:
        keys["damage"] = str(values.damage(found["dice"]))
        keys |= {k: int(found[k]) for k in ("threat", "critical") if found[k]}
        words = _FILLER.sub("", found["words"]).strip()
        if _ENERGY.fullmatch(words.casefold()):
            keys["types"] = [words.casefold()]
        elif words.startswith("("):
            sheet.unread(f"{words}, after the damage of the {name}" * bool(words.strip("() ")))
        else:
            sheet.list_ability(words, "rider", name)
    for part in more:
        found = _HIT.fullmatch(part)
        kind = _FILLER.sub("", found["words"]).strip().casefold() if found else ""
        if found and _ENERGY.fullmatch(kind):
            keys.setdefault("extra", []).append(f"{values.damage(found['dice'])} {kind}")
        elif found and not kind:
            sheet.unread(f"{part}, after the damage of the {name}")
        else:
            sheet.list_ability(part, "rider", name)
    return keys


def attack_words(attack: dict[str, Any]) -> str:
    count = f"{attack['count']} × " if attack.get("count", 1) > 1 else ""
    damage = " plus ".join((attack["damage"], *attack.get("extra", ())))
    return f"{count}{attack['name']} {attack['bonus']:+} ({damage})"


def set_attacks(sheet: Sheet, routines: list[list[dict[str, Any]]]) -> None:
    """The attacks of one routine are made together, and one routine is made in a round."""
    routines = [routine for routine in routines if routine]
    words = "; or ".join(" and ".join(map(attack_words, routine)) for routine in routines)
    for nth, routine in enumerate((each for each in routines if len(each) > 1), 1):
        for attack in routine:
            attack["routine"] = "full attack" if nth == 1 else f"full attack {nth}"
    sheet.understood(words or "none", attacks=[each for routine in routines for each in routine])


def singular(name: str) -> str:
    """
    >>> [singular(name) for name in ("claws", "hooves", "touches", "cutlass")]
    ['claw', 'hoof', 'touch', 'cutlass']
    >>> [singular(name) for name in ("Wolves", "Lizardmen", "Pixies", "Mummies", "Sphinxes")]
    ['Wolf', 'Lizardman', 'Pixie', 'Mummy', 'Sphinx']
    """
    for ending, one in _PLURALS:
        if found := ending.search(name):
            return name[: found.start()] + one
    return name
