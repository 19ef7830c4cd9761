"""True dragons' two tables by age, as a block for each age."""

import re
from collections.abc import Iterator

from game.files.books.block import Block, Book, Field
from game.files.books.text import Flow, plain

_TITLE = re.compile(r"\b([A-Z]\w+ Dragon)s? by Age\b")
_AGES = (
    "wyrmling", "very young", "young", "juvenile", "young adult", "adult", "mature adult", "old",
    "very old", "ancient", "wyrm", "great wyrm",
)  # fmt: skip
_AGE = f"(?ai:{'|'.join(_AGES)})"
_FEAR_AN_AGE = 30
_ROW = re.compile(rf"\b(?=[A-Z])({_AGE}) (?=[A-Z] \d|\d+ ft)")
_NUMBERS = re.compile(
    r"(?P<size>[TSMLHGC]) (?P<hd>\d+d\d+[+\d ]*)\((?P<hp>\d+)\) (?P<scores>(?:\d+ ){6})"
    r"(?P<base>\+\d+ ?/ ?[+-]?\d+) (?P<bonus>[+-]?\d+) (?P<fort>\S+) (?P<ref>\S+) (?P<will>\S+) "
    r"(?P<breath>\d+d\d+) ?\((?P<dc>\d+)\) (?P<fear>\d+|-)"
)
_ABILITIES = re.compile(
    r"(?P<speed>[^+]+?) (?P<initiative>[+-]\d+) (?P<ac>\d+ ?\(.{,80}?footed \d+)"
    r"(?P<special>.{,200}?) (?P<caster>\d+(?:st|nd|rd|th)\**|-) (?P<sr>\d+|-)"
)
_BY_SIZE = {
    "T": ("Tiny", 0, 5, 30, "1d4 1d3"),
    "S": ("Small", 5, 5, 40, "1d6 1d4"),
    "M": ("Medium", 5, 5, 60, "1d8 1d6 1d4"),
    "L": ("Large", 5, 10, 80, "2d6 1d8 1d6 1d8"),
    "H": ("Huge", 10, 15, 100, "2d8 2d6 1d8 2d6"),
    "G": ("Gargantuan", 15, 20, 120, "4d6 2d8 2d6 2d8"),
    "C": ("Colossal", 20, 30, 140, "4d8 4d6 2d8 4d6"),
}
"""Its reach, that of its bite, the length of a line of breath, and the dice of its `_WEAPONS`."""
_WEAPONS = (("bite", 0, 2), ("2 claws", -5, 1), ("2 wings", -5, 1), ("tail slap", -5, 3))
"""Each with what it takes off the attack bonus, and the halves of Strength that it adds."""
_SCORES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
LONGEST = 12_000


def find_dragons(book: Book) -> Iterator[Block]:
    flow = book.rest()
    titles = list(_TITLE.finditer(flow.text))
    floor = 0
    for title, after in zip(
        titles, [*(t.start() for t in titles[1:]), len(flow.text)], strict=False
    ):
        limit = min(after, title.end() + LONGEST)
        rows = _rows(flow, title.end(), limit)
        if not rows:
            continue
        floor = max(floor, title.start() - 2000)
        heading = re.compile(rf"{title[1]}\s+Dragon \(").search(flow.text, floor, title.start())
        start = (heading or title).start()
        floor = max(end for pair in rows.values() for _, _, end in pair)
        lines = range(flow.index_at(start) + 1, flow.index_at(floor - 1) + 2)
        book.taken.update(range(lines.start - 1, lines.stop - 1))
        head = Field("Challenge Rating", plain(flow.text[start : title.start()]), lines.start)
        breath = re.search(
            r"\b(line|cone) of ([a-z() ]{,30}?)(?:[.,]| and)", flow.text[floor:limit]
        )
        gained: dict[str, str] = {}
        for age, pair in rows.items():
            block = Block(f"{title[1]}, {age}", "3.5 tables by age", lines, {})
            _fill(block, age, [field for field, _, _ in pair], head, breath, gained)
            yield block


def _rows(flow: Flow, start: int, limit: int) -> dict[str, list[tuple[Field, int, int]]]:
    """Each age's rows, with where they begin and end."""
    found = list(_ROW.finditer(flow.text, start, limit))
    rows: dict[str, list[tuple[Field, int, int]]] = {}
    for row, after in zip(found, [*(each.start() for each in found[1:]), limit], strict=False):
        text = plain(flow.text[row.end() : min(after, row.end() + 400)])
        read = _NUMBERS.match(text) or _ABILITIES.match(text)
        field = Field(row[1], text, flow.index_at(row.start()) + 1)
        end = row.end() + (read.end() if read else 0)
        rows.setdefault(row[1].casefold(), []).append((field, row.start(), end))
    return rows


def _fill(
    block: Block,
    age: str,
    rows: list[Field],
    head: Field,
    breath: re.Match[str] | None,
    gained: dict[str, str],
) -> None:
    first, second = _NUMBERS.match(rows[0].text), _ABILITIES.match(rows[-1].text)
    if not first or not second:
        line = rows[-1 if first else 0].line
        block.error = f"line {line}: cannot read this age from both of its tables"
        return
    size, reach, bite, length, dice = _BY_SIZE[first["size"]]
    category = _AGES.index(age) + 1
    radius = _FEAR_AN_AGE * category
    scores = first["scores"].split()
    strength = (int(scores[0][:3]) - 10) // 2
    attacks = (
        f"{name} {int(first['bonus'][:4]) + less:+} melee ({die}{strength * halves // 2:+})"
        for (name, less, halves), die in zip(_WEAPONS, dice.split(), strict=False)
    )
    area = (
        f"{length // (1 + (breath[1] == 'cone'))}-ft. {breath[1]} of {breath[2]}, "
        if breath
        else ""
    )
    harm = f"{first['breath']}, Reflex DC {first['dc']} half, age category {category}"
    specials = [f"breath weapon ({area}{harm})"]
    specials += [f"frightful presence ({radius}-ft. radius, DC {first['fear']})"] * (
        first["fear"] != "-"
    )
    specials += [f"spells (caster level {second['caster']})"] * (second["caster"] != "-")
    # An ability stays with age, until a better one of its name takes its place.
    listed = (each.strip() for each in second["special"].split(","))
    gained |= {re.split(r"\d", each)[0]: each for each in listed if each}
    subtypes = re.search(r"Dragon (\([^()]*\))", head.text)
    numbers = {
        "kind": ("Size and type", f"{size} Dragon {subtypes[1] if subtypes else ''}"),
        "hd": ("Hit Dice", f"{first['hd']}({first['hp']} hp)"),
        "abilities": ("Abilities", ", ".join(map(" ".join, zip(_SCORES, scores, strict=True)))),
        "base attack": ("Base Attack/Grapple", first["base"]),
        "full attack": ("Attack", " and ".join(attacks)),
        "reach": ("Reach", f"-/{reach} ft. ({bite} ft. with bite)"),
        "saves": ("Saves", f"Fort {first['fort']}, Ref {first['ref']}, Will {first['will']}"),
        "special attacks": ("Special Attacks", ", ".join(specials)),
        "assumed": ("Attacks", "their dice, their reach and its breath's area go by its size"),
    }
    abilities = {key: (key.capitalize(), second[key]) for key in ("speed", "initiative", "ac")}
    abilities["special"] = ("Special Abilities", ", ".join(gained.values()))
    abilities |= {"sr": ("SR", second["sr"])} if second["sr"] != "-" else {}
    for row, fields in ((rows[0], numbers), (rows[-1], abilities)):
        block.fields |= {key: Field(*pair, row.line) for key, pair in fields.items()}
    ratings = head.text.partition("Challenge Rating")[2].casefold()
    if rating := re.search(rf"[:;,] ?{age} (\d+)", ratings):
        block.fields["cr"] = head._replace(text=rating[1])
