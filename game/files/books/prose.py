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
_MOST_MEMBERS = 40
_MOST_STRANGERS = 3
"""So many entries in a row may belong to a family without naming it."""


class _Section(NamedTuple):
    heading: str
    paragraphs: list[str]
    end: int


def share_out_prose(book: Book, blocks: list[Block]) -> None:
    """Gives each the paragraphs of its family, then those of its table, then its own."""
    tables = [list(each) for _, each in groupby(blocks, lambda block: block.lines)]
    starts = [table[0].lines.start - 1 for table in tables] + [len(book.lines)]
    families = {0: _family(_sections(book, range(starts[0])), [])}
    waiting: list[Block] = []
    for nth, table in enumerate(tables):
        sections = _sections(book, range(table[0].lines.stop - 1, starts[nth + 1]))
        waiting += table
        # Tables that follow one another share the text under the last.
        if not sections and nth + 1 < len(tables) and table[0].layout == "3.5 table":
            continue
        families[nth + 1] = _family(sections, waiting)
        for block in waiting:
            _describe(block, sections, waiting, is_last=block in table)
        waiting = []
    for first, family in families.items():
        if family:
            text = "\n".join(family.paragraphs)[:LONGEST_PROSE]
            for block in chain(*_members(family, tables[first : first + _MOST_MEMBERS])):
                block.prose = f"{text}\n{block.prose}"[-LONGEST_PROSE:]


def _sections(book: Book, span: range) -> list[_Section]:
    """The text between two blocks, by heading. The first may have none."""
    found: list[tuple[str, list[list[str]], list[int]]] = [("", [], [span.start])]
    before = ""
    for at in span:
        if at in book.furniture:
            continue
        line = book.lines[at].strip()
        is_over = not before or before[-1] in ".!?:)”" or "\t" in before
        if not re.search(r"\w", line):
            line = ""
        elif is_over and "\t" not in line and is_heading(line):
            found.append((line.casefold(), [], [at + 1]))
            line = ""
        else:
            is_new = is_over and (len(before) > _UNBROKEN or _RUN_IN_HEADING.match(line))
            if not before or is_new or "\t" in before:
                found[-1][1].append([])
            found[-1][1][-1].append(line)
            found[-1][2].append(at + 1)
        before = line
    return [
        _Section(heading, [joined(lines) for lines in paragraphs], ends[-1])
        for heading, paragraphs, ends in found
        if heading or paragraphs
    ]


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
    for section in sections:
        if section.heading not in _ABOUT_THE_SAME:
            into = own if block in _subjects(section.heading, table) else None
        if into is not None:
            into += section.paragraphs
            block.lines = range(block.lines.start, section.end + 1) if is_last else block.lines
    block.prose = "\n".join((block.prose, *shared, *own)).strip()[:LONGEST_PROSE]


def _family(sections: list[_Section], before: list[Block]) -> _Section | None:
    """The last heading that has text on combat but no stat block, such as that of all hags."""
    for nth in range(len(sections) - 2, -1, -1):
        section, combat = sections[nth : nth + 2]
        if combat.heading == "combat" and section.heading not in _ABOUT_THE_SAME:
            if _subjects(section.heading, before):
                return None
            return section._replace(paragraphs=section.paragraphs + combat.paragraphs)
    return None


def _members(family: _Section, tables: list[list[Block]]) -> list[list[Block]]:
    """The tables under a family's heading, up to the last that goes on naming it."""
    word = family.heading.partition(",")[0].split()[-1].removesuffix("s")
    count = 1
    for nth, (block, *_) in enumerate(tables):
        if nth > count + _MOST_STRANGERS:
            break
        if word in f"{block.name} {block.fields.get('kind')} {block.prose}".casefold():
            count = nth + 1
    return tables[:count]
