"""Cuts a creature's prose into the paragraphs that describe its abilities."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from game.files.books.abilities.passage import plain

_NAMED = re.compile(r"[—•]? ?([A-Z][\w ’'/-]{1,40}?)( ?\((?:Ex|Su|Sp)[\w ,]{0,10}\))? ?: ?(.*)")
_NO_ABILITY = re.compile(
    r"(?i)skills?|feats?|possessions|combat|special|description|notes?|treasure|development"
    r"|(?:area|room) \w+"
)
_SPELL_LIST = re.compile(r"(?i)(?:typical )?[\w ]{0,20}spells (?:known|prepared)")
_FRAGMENT = 110
"""A paragraph shorter than this only gives the numbers for its family's."""


class Paragraph(NamedTuple):
    name: str
    text: str
    is_marked: bool
    """As (Ex), (Su) or (Sp)."""


@lru_cache(maxsize=16)
def cut(prose: str) -> tuple[Paragraph, ...]:
    """Each runs on until the next name, a footnote or an empty line, and leaves out tables."""
    found: list[Paragraph] = []
    is_open = False
    for line in map(str.strip, prose.splitlines()):
        named = _NAMED.match(line)
        if _SPELL_LIST.match(line) and not (is_open and found[-1].name == "Spells"):
            found.append(Paragraph("Spells", line, False))
            is_open = True
        elif named and not _SPELL_LIST.match(line):
            if line[0] in "—•" and not named[2] and is_open:
                found[-1] = found[-1]._replace(text=f"{found[-1].text}\n{line}")
            elif is_open := not _NO_ABILITY.fullmatch(named[1]):
                found.append(Paragraph(named[1].strip(), named[3], bool(named[2])))
        elif not line or line.startswith("*"):
            is_open = False
        elif "\t" in line or re.match(r"Size\b.*DC|[A-Z][a-z]+ \d+\b[^.]*$", line):
            continue
        elif is_open:
            gap = " " if line[0].islower() else "\n"
            found[-1] = found[-1]._replace(text=found[-1].text + gap + line)
    return tuple(found)


def describing(name: str, prose: str) -> Paragraph | None:
    """The last, since a creature's own follow its family's. The name may be misspelt."""
    by_name: dict[str, list[Paragraph]] = {}
    for paragraph in cut(prose):
        for each in {plain(paragraph.name), *plain(paragraph.name).split("/")}:
            by_name.setdefault(each, []).append(paragraph)
    if not (close := get_close_matches(name, by_name, 1, 0.9)):
        return None
    *others, own = by_name[close[0]]
    general = [each for each in others if len(each.text) > _FRAGMENT]
    if len(own.text) > _FRAGMENT or not general:
        return own
    text = general[-1].text
    if dc := re.search(r"DC \d+", own.text):
        return own._replace(text=own.text + "\n" + re.sub(r"DC \d+", dc[0], text))
    is_whole = re.search(r"\dd\d", own.text)
    return own if is_whole else own._replace(text=f"{own.text}\n{text}")


def size_row(prose: str, column: str, size: str, cells: str) -> re.Match[str] | None:
    """The `cells` that follow a size, in the last table by sizes that has such a column."""
    lines = [plain(line) for line in prose.splitlines() if line.strip()]
    heads = [n for n, line in enumerate(lines) if line.startswith("size ") and column in line]
    rows = lines[heads[-1] :][:10] if heads else []
    return next(filter(None, (re.search(rf"\b{size} {cells}", row) for row in rows)), None)
