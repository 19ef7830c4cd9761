"""A table of several creatures, cut into a block for each."""

import re
from dataclasses import replace

from game.files.books.block import Block, Field
from game.files.books.entry import Finding
from game.files.books.fields.nature import SIZE_AND_TYPE
from game.files.books.text import joined, plain, split_outside_brackets

_NEW_LIST = r"(?<![,;:])(?<!\bor)(?<!\band) (?=(?!DR|SR|DC|Str|Dex|Con\b|Wis|Cha\b)[A-Z]|-(?: |$))"
_NEW_ATTACK = r"(?:(?<=[)*-])|(?<=ranged)|(?<=melee)) (?=[A-Z]|\+?\d+ (?!melee|ranged)\w|-(?: |$))"
_FEAT_ENDS = (
    "ness", "Dodge", "Track", "Run", "esse", "ttack", "ive", "Will", "xes", "tude", "Cleave",
    "ance", "ility", "Casting", "Sunder", "Rush", "Fight", "Shot", "Blow", "Stealthy",
)  # fmt: skip
_BETWEEN_CELLS = {
    "kind": r" (?=(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)\b)",
    "hd": r"(?<=hp\)) ",
    "initiative": r" (?=[+-]\d)",
    "speed": r"(?:(?<=[.)])|(?<=ft)) (?=\d|[A-Z])|(?<=s) (?=\d+ ft\.? \(\d+ sq)",
    "ac": r"(?<=[\d)]) (?=\d|AC \d)",
    "base attack": r"(?<!/) (?=[+-]\d)",
    "attack": _NEW_ATTACK,
    "full attack": _NEW_ATTACK,
    "reach": r"(?:(?<=[.)])|(?<=ft)) (?=\d)",
    "special attacks": _NEW_LIST,
    "special": _NEW_LIST,
    "saves": r" (?=Fort)",
    "abilities": r" (?=Str)",
    "cr": r"(?<![;,])(?<!or) (?=\d)",
    "feats": rf"(?:(?<=[)-])|{'|'.join(f'(?<={end})' for end in _FEAT_ENDS)}) (?=[A-Z]|-(?: |$))",
}
"""Where one cell ends and the next begins, once a PDF has made spaces of the tabs."""
_NEEDED = ("hd", "ac", "speed", "attack", "full attack", "saves", "cr")
_AS_BEFORE = re.compile(r"(?i)\(?same as [\w ]+ form\)?")
MOST_COLUMNS = 12


def in_columns(table: Block, headings: list[str]) -> list[Block]:
    """`headings` are the lines above the table, of which the last may name its columns."""
    count = _column_count(table)
    if count == 1:
        fields = {key: each._replace(text=plain(each.text)) for key, each in table.fields.items()}
        return [replace(table, name=" ".join(headings[-1:]), fields=fields)]
    blocks = [replace(table, name=name, fields={}, findings=[]) for name in _names(headings, count)]
    for key, field in table.fields.items():
        cells = _cells(key, field.text, count)
        for nth, block in enumerate(blocks):
            if len(cells) == count:
                text = cells[0] if _AS_BEFORE.fullmatch(cells[nth]) else cells[nth]
                block.fields[key] = field._replace(text=text)
            else:
                _uncut(block, key, field, count)
    if not any("\t" in field.text.strip() for field in table.fields.values()):
        for block in blocks:
            words = "no tabs part them, so they were told apart by their wording"
            block.findings.append(Finding("assumed", "Columns", words, table.lines[0]))
    return blocks


def _uncut(block: Block, key: str, field: Field, count: int) -> None:
    problem = f"cannot tell where each of its {count} columns begins"
    if key in _NEEDED:
        mend = "put a tab between them"
        block.error = block.error or f"line {field.line}: {field.label}: {problem}: {mend}"
    else:
        words = f"{problem}: {plain(field.text)}"
        block.findings.append(Finding("unread", field.label, words, field.line))


def _column_count(table: Block) -> int:
    texts = {key: table.fields[key].text if key in table.fields else "" for key in ("hd", "kind")}
    counts = (
        len([cell for cell in texts["hd"].split("\t") if cell.strip()]),
        len(re.findall(r"hp ?\)", texts["hd"])) * table.is_third_edition,
        len(SIZE_AND_TYPE.findall(texts["kind"])),
    )
    return min(MOST_COLUMNS, next((count for count in counts if count > 1), 1))


def _cells(key: str, text: str, count: int) -> list[str]:
    if "\t" in text.strip():
        cells = [plain(cell) for cell in text.strip(" ").removeprefix("\t").split("\t")]
        return cells[:count] if not any(cells[count:]) else [cell for cell in cells if cell]
    text = plain(text)
    words = text.split()
    share = len(words) // count
    if words == words[:share] * count:
        return [" ".join(words[:share])] * count
    if len(same := re.split(r" (?=\(same as)", text)) == count:
        return same
    if key in _BETWEEN_CELLS:
        return [cell for _, cell in split_outside_brackets(text, _BETWEEN_CELLS[key])]
    # One cell may span the table.
    cells = re.split(rf"(?<![,;]) (?={re.escape(words[0].rstrip(','))}\b)", text)
    return [text] * count if len(cells) == 1 else cells


def _names(headings: list[str], count: int) -> list[str]:
    if headings and len(cells := [c for c in headings[-1].split("\t") if c.strip()]) == count:
        return cells
    for first in dict.fromkeys((min(1, len(headings) - 1), 0)):
        row = " ".join(joined(headings[first:]).split())
        words = [re.escape(word.rstrip(",")) for word in row.split()] or [""]
        title = re.escape(headings[0].strip()) if first > 0 else "$"
        cuts = rf"(?<=^{title}) ", rf" (?={words[0]}\b)", rf"(?<=\b{words[-1]}) ", " "
        for cut in cuts:
            if len(cells := re.split(cut, row)) == count:
                return cells
    return [f"{' '.join(headings[:1]) or 'Column'} {nth + 1}" for nth in range(count)]
