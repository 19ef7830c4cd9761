"""Which of a book's paragraphs describe which creature."""

import re
from itertools import chain, groupby
from typing import NamedTuple

from game.files.books.block import Block, Book
from game.files.books.text import is_heading, joined

LONGEST_PROSE = 30_000
_UNBROKEN = 160
"""A line as long as this is a whole paragraph."""
_RUN_IN_HEADING = re.compile(r"[—•*]|[A-Z][\w ,’'/-]{,40}(?:\(\w\w\)|(?:\(\w\w\))? ?:)")
_ABOUT_THE_SAME = ("", "combat", "tactics", "description", "special abilities", "special")
_MOST_MEMBERS = _MOST_SECTIONS = 40
_MOST_STRANGERS = 2
"""So many entries in a row may belong to a family without naming it."""


class _Section(NamedTuple):
    heading: str
    paragraphs: list[str]
    end: int


def share_out_prose(book: Book, blocks: list[Block]) -> None:
    """Gives each the paragraphs of its family, then those of its table, then its own."""
    tables = [list(each) for _, each in groupby(blocks, lambda block: block.lines)]
    starts = [table[0].lines.start - 1 for table in tables] + [len(book.lines)]
    gaps: dict[int, tuple[list[_Section], list[Block]]] = {
        0: (_sections(book, range(starts[0])), [])
    }
    waiting: list[Block] = []
    for nth, table in enumerate(tables, 1):
        sections = _sections(book, range(table[0].lines.stop - 1, starts[nth]))
        waiting += table
        if sections or nth == len(tables) or not _goes_on(table[-1], tables[nth][0]):
            for block in waiting:
                _describe(block, sections, waiting, is_last=block.lines.start > starts[nth - 1])
            gaps[nth], waiting = (sections, waiting), []
    shared: list[tuple[Block, str]] = []
    for first, (sections, before) in gaps.items():
        after = tables[first : first + _MOST_MEMBERS]
        if after and (family := _family(sections, before, after[0][0])):
            text = "\n".join(each for part in family for each in (*part.paragraphs, ""))[
                :LONGEST_PROSE
            ]
            shared += [(block, text) for block in chain(*_members(family[0].heading, after))]
    for block, text in reversed(shared):
        block.prose = f"{text}\n{block.prose}"[-LONGEST_PROSE:]


def _goes_on(block: Block, after: Block) -> bool:
    """The tables of one kind of creature share the text under the last."""
    return block.layout == "3.5 table" and bool(_words(block.name) & _words(after.name))


def _sections(book: Book, span: range) -> list[_Section]:
    """The text between two blocks, by heading. The first may have none."""
    found: list[tuple[str, list[list[str]], list[int]]] = [("", [], [span.start])]
    before = ""
    for at in span:
        if at in book.furniture:
            continue
        line = book.lines[at].strip()
        is_over = not before or before[-1] in ".!?:)”" or "\t" in before or _is_row(before)
        is_row = _is_row(line) or any(map(_is_row, book.lines[at + 1 : min(at + 2, span.stop)]))
        if not re.search(r"\w", line):
            line = ""
        elif is_over and not is_row and "\t" not in line and is_heading(line):
            found.append((line.casefold(), [], [at + 1]))
            line = ""
        else:
            is_new = is_over and (len(before) > _UNBROKEN or _RUN_IN_HEADING.match(line))
            if not before or is_new or "\t" in before or (is_over and is_row) or _is_row(before):
                found[-1][1].append([])
            found[-1][1][-1].append(line)
            found[-1][2].append(at + 1)
        before = line
    return [
        _Section(heading, [joined(lines) for lines in paragraphs], ends[-1])
        for heading, paragraphs, ends in found
        if heading or paragraphs
    ]


def _is_row(line: str) -> bool:
    """Of a small table in the text, whose tabs a PDF has lost."""
    return is_heading(line) and bool(re.search(r" \d", line)) and "," not in line


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d]+", name.casefold())}


def _subjects(heading: str, blocks: list[Block]) -> list[Block]:
    """Those that a heading names, if any. "Wolf" names a wolf rather than a dire wolf."""
    named = [block for block in blocks if _words(heading) <= _words(block.name)]
    return [block for block in named if _words(heading) == _words(block.name)] or named


def _describe(block: Block, sections: list[_Section], table: list[Block], *, is_last: bool) -> None:
    own: list[str] = []
    shared: list[str] = []
    into: list[str] | None = shared
    for section in sections[:_MOST_SECTIONS]:
        if section.heading not in _ABOUT_THE_SAME:
            into = own if block in _subjects(section.heading, table) else None
        if into is not None:
            into += ["", *section.paragraphs]
            block.lines = range(block.lines.start, section.end + 1) if is_last else block.lines
    block.prose = "\n".join((block.prose, *shared, *own)).strip()[:LONGEST_PROSE]


def _family(sections: list[_Section], before: list[Block], first: Block) -> list[_Section]:
    """The text that leads up to a group's first stat block, such as that on all hags."""
    sections = sections[-_MOST_SECTIONS:]
    for nth in reversed(range(len(sections))):
        heading, paragraphs, _ = sections[nth]
        if heading in _ABOUT_THE_SAME or not paragraphs:
            continue
        if _subjects(heading, before) or heading.endswith("characters"):
            break
        has_combat = any(each.heading == "combat" for each in sections[nth + 1 : nth + 2])
        if has_combat or _is_named(heading, first):
            alike = (n for n, each in enumerate(sections) if _noun(each.heading) == _noun(heading))
            return sections[next(alike) :]
    return []


def _noun(heading: str) -> str:
    return heading.partition(",")[0].strip().rpartition(" ")[2].removesuffix("s")


def _is_named(heading: str, block: Block) -> bool:
    fields = (block.fields.get(key, "  ")[1] for key in ("kind", "special attacks", "special"))
    about = " ".join((block.name, *fields, block.prose.partition("\n")[0])).casefold()
    return len(noun := _noun(heading)) > 2 and noun in about


def _members(heading: str, tables: list[list[Block]]) -> list[list[Block]]:
    """The tables under a family's heading: they name it, or are out of alphabetical order."""
    count = 1
    for nth, (block, *_) in enumerate(tables):
        is_stray = block.name.strip()[:1].casefold() != heading[0] and nth == count
        if is_stray or (nth <= count + _MOST_STRANGERS and _is_named(heading, block)):
            count = nth + 1
    return tables[:count]
