"""Blocks with a label on each line: the SRD's tables, and older games' monster entries."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from game.files.books.block import Block, Book, Field
from game.files.books.fields.nature import SIZE_AND_TYPE
from game.files.books.layouts.columns import in_columns
from game.files.books.text import LONGEST_HEADING, is_heading, joined

_SPELLINGS = {
    "hd": "hit dice, hd, level",
    "hp": "hit points, hp",
    "initiative": "initiative, init",
    "speed": "speed, move, movement, mv",
    "ac": "armor class, armour class, ac",
    "base attack": "base attack/grapple, base attack, base atk/grp",
    "attack": "attack, attacks, no. of attacks",
    "full attack": "full attack",
    "damage": "damage, damage/attack",
    "thac0": "thac0, thaco",
    "reach": "space/reach, face/reach",
    "special attacks": "special attacks",
    "special": "special qualities, special, special defenses, special defences, special abilities",
    "saves": "saves, save as, save, saving throw, saving throws",
    "abilities": "abilities",
    "feats": "feats",
    "cr": "challenge rating, cr",
    "morale": "morale",
    "size": "size",
    "type": "type",
    "kind": "size/type, size and type",
    "intelligence": "int, intelligence",
    "appearing": "no. appearing, no. encountered, number encountered, no. enc.",
    "treasure": "treasure, treasure type, hoard class",
    "organization": "organization, organisation",
    "environment": "environment, climate/terrain",
    "alignment": "alignment, disposition",
    "xp": "xp, xp value, challenge level/xp",
    **{word: word for word in ("skills", "advancement", "level adjustment", "frequency")},
    **{word: word for word in ("magic resistance", "sanity", "diet", "activity cycle")},
    **{word: word for word in ("% in lair", "psionic ability", "attack/defense modes")},
}
_LABELS = {label: key for key, labels in _SPELLINGS.items() for label in labels.split(", ")}
_LONG = "|".join(
    re.escape(each) for each in sorted(_LABELS, key=len, reverse=True) if len(each) > 4
)
_MARKED = re.compile(r"([A-Z%][A-Za-z0./ ]{1,24}?) ?(?::|(?=\t))")
_UNMARKED = re.compile(
    rf"(?=[A-Z])((?i:{_LONG})|XP)(?= ?(?:[\d+–—-]|Fort |Str |D\d)| (?<=ck )[A-Z]|$)"
)
_TWO_WORDS = re.compile(r"(?=[A-Z])((?i:full attack|special attacks|special qualities)) ?")
_NO_COLON = re.compile(r"(Environment|Organization|Alignment|Treasure|Skills|Feats) (?=[A-Z])")
_WITHIN = re.compile(rf"(?<=[\s\d)])(?=[A-Z])((?i:{_LONG})|HD|AC|HP|XP) ?:")
_FIRST = (
    "hd",
    "hp",
    "ac",
    "kind",
    "size",
    "type",
    "appearing",
    "frequency",
    "environment",
    "speed",
)
_LAST = ("xp", "level adjustment")
_NAMES_OF_COLUMNS = 5
"""The most lines that a heading and a broken row of names take up."""
FEWEST_LABELS = 4
MOST_BROKEN_LINES = 30

Row = tuple[str, str, str]
"""A label's key, the label, and what follows it."""


@lru_cache(maxsize=1024)
def _key(label: str) -> str | None:
    label = label.casefold().replace(" /", "/").replace("/ ", "/")
    if label in _LABELS or len(label) < 5:
        return _LABELS.get(label)
    close = get_close_matches(label, _LABELS, n=1, cutoff=0.8)
    return _LABELS[close[0]] if close and abs(len(close[0]) - len(label)) < 3 else None


def _row(line: str) -> Row | None:
    for pattern in (_MARKED, _TWO_WORDS, _NO_COLON, _UNMARKED):
        if (found := pattern.match(line)) and (key := _key(found[1])):
            return key, found[1], line[found.end() :].lstrip(" ")
    return None


def find_labelled(book: Book) -> Iterator[Block]:
    rows = [_row(line) for line in book.lines]
    at = 0
    while at < len(rows):
        fields, end = _fields(book, rows, at) if (rows[at] or "_")[0] in _FIRST else ({}, at + 1)
        numbered = (
            re.match(r"\s*\W?\d", fields[key].text) for key in ("hd", "ac") if key in fields
        )
        if len(fields) >= FEWEST_LABELS and any(numbered):
            yield from _blocks(book, _with_run_in_labels(fields), at, end)
            at = end
        else:
            at += 1


def _fields(book: Book, rows: list[Row | None], start: int) -> tuple[dict[str, Field], int]:
    """Those that start at this line, and the index of the line after them."""
    fields: dict[str, Field] = {}
    at = start
    while row := rows[at]:
        key, label, text = row
        fields[key] = Field(label, text, at + 1)
        after, broken = _next_row(book, rows, at, fields)
        if after is None:
            broken = broken[: _unfinished(text, [book.lines[n] for n in broken])]
        fields[key] = Field(label, joined([text, *(book.lines[n] for n in broken)]), at + 1)
        if after is None:
            return fields, max([at, *broken]) + 1
        at = after
    return fields, at


def _next_row(
    book: Book, rows: list[Row | None], at: int, fields: dict[str, Field]
) -> tuple[int | None, list[int]]:
    """The index of the block's next label, if it has one, and those of the lines before that."""
    broken: list[int] = []
    is_past_blank = False
    for n in range(at + 1, min(at + MOST_BROKEN_LINES, len(rows))):
        line, row = book.lines[n], rows[n]
        if row and row[0] not in fields:
            # Under a heading, it opens the next block unless this one is half read.
            vital = {"hd", "ac"} & fields.keys()
            ahead = not vital or vital & {each[0] for each in rows[n : n + 4] if each}
            is_over = (rows[at] or "_")[0] in _LAST and n > at + 1
            return None if is_over or (
                ahead and broken and is_heading(book.lines[broken[-1]])
            ) else n, broken
        if n in book.furniture:
            continue
        if not line.strip():
            is_past_blank = True
        elif is_past_blank or (row and _MARKED.match(line)) or _opens_a_table(line):
            break
        else:
            broken.append(n)
    return None, broken


def _opens_a_table(line: str) -> bool:
    return bool(SIZE_AND_TYPE.match(line.strip())) and is_heading(line)


def _unfinished(text: str, lines: list[str]) -> int:
    """How many of these lines carry on a block's last field."""
    for count, line in enumerate(lines):
        is_open = text.count("(") > text.count(")") or text.endswith((",", ";", " and", " or"))
        if text.strip() and not is_open and not re.match(r"[a-z(]|\d+(?:,|$)", line):
            return count
        text += " " + line
    return len(lines)


def _with_run_in_labels(fields: dict[str, Field]) -> dict[str, Field]:
    """A label may have slipped to the end of the line above its own."""
    for key in list(fields):
        label, text, line = fields[key]
        start = 0
        for found in _WITHIN.finditer(text):
            if (inner := _key(found[1])) and inner not in fields:
                fields[key] = Field(label, text[start : found.start()], line)
                key, label, start = inner, found[1], found.end()
                fields[key] = Field(label, text[start:], line)
    return fields


def _blocks(book: Book, fields: dict[str, Field], start: int, end: int) -> list[Block]:
    is_third = "base attack" in fields or "fort" in fields.get("saves", ("", ""))[1].casefold()
    if is_third and "kind" not in fields:
        start = _take_kind(book, fields, start)
    most = _NAMES_OF_COLUMNS if _has_columns(fields) else 1 + is_third
    names, start = _names(book, start, most)
    layout = "3.5 table" if is_third else _older_layout(fields)
    book.taken.update(range(start, end))
    return in_columns(Block("", layout, range(start + 1, end + 1), fields), names)


def _older_layout(fields: dict[str, Field]) -> str:
    """Only Castles & Crusades saves by Primes. "NM" is an older game's normal man."""
    saves = fields["saves"].text if "saves" in fields else ""
    if re.fullmatch(r"(?i)(?!\W*nm)(?:[pmn]|none|physical|mental|\W)+", saves):
        return "Castles & Crusades entry"
    is_basic = "damage" in fields and not fields.keys() & {"thac0", "frequency"}
    return "Basic Fantasy" if is_basic else "old-school entry"


def _has_columns(fields: dict[str, Field]) -> bool:
    return "hd" in fields and len(re.findall(r"hp ?\)", fields["hd"].text)) > 1


def _take_kind(book: Book, fields: dict[str, Field], start: int) -> int:
    """The size and type stand above the labels, on as many lines as they need."""
    lines: list[str] = []
    at: int | None = start
    found = start
    while at is not None and len(lines) < 6 and (at := book.above(at)) is not None:
        lines.insert(0, book.lines[at])
        text = _header(lines)
        if (first := SIZE_AND_TYPE.match(text.strip())) and first[2]:
            if SIZE_AND_TYPE.sub("", text).strip():
                break
            fields["kind"], found = Field("Size and type", text, at + 1), at
            if len(SIZE_AND_TYPE.findall(text)) >= fields.get("hd", "  ")[1].count("hp"):
                break
    return found


def _header(lines: list[str]) -> str:
    """A table's header may go on in a second row."""
    if all(line.startswith("\t") for line in lines):
        return "\t".join(map(" ".join, zip(*(line.split("\t") for line in lines), strict=False)))
    text = joined(lines)
    kinds, subtypes = re.findall(r"[^() ][^()]*", text)[:1], re.findall(r"\([^()]*\)", text)
    kinds = [kind[0] for kind in SIZE_AND_TYPE.finditer("".join(kinds))]
    if len(kinds) == len(subtypes) > 1:
        return "\t".join(kind + subtype for kind, subtype in zip(kinds, subtypes, strict=True))
    return text


def _names(book: Book, start: int, most: int) -> tuple[list[str], int]:
    """The heading and the row of names, as far as there are such, and the index of the first."""
    names: list[str] = []
    while len(names) < most and (at := book.above(start)) is not None:
        line = book.lines[at]
        if not _is_name(line, is_nearest=not names, is_row=most == _NAMES_OF_COLUMNS):
            break
        names.insert(0, line)
        start = at
        if len(names) > 1 and not book.lines[at + 1]:
            break
    # With no other name, what looked like a page's header is one: "Town Guard 2".
    if not names and start - 1 in book.furniture and is_heading(book.lines[start - 1]):
        book.furniture.remove(start - 1)
        return [book.lines[start - 1]], start - 1
    return names, start


def _is_name(line: str, *, is_nearest: bool, is_row: bool) -> bool:
    if not re.search(r"[^\W\d]", line) or line.rstrip(")").endswith(".") or ":" in line:
        return False
    if "\t" in line:
        return line.startswith("\t") or (is_row and is_nearest)
    if is_row:
        return not any(word.islower() and word.isalpha() for word in line.split())
    return len(line) <= LONGEST_HEADING if is_nearest else is_heading(line)
