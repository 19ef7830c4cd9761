"""From a book's text to its creatures."""

import re
from pathlib import Path

from msgspec.structs import replace

from game.files.books.abilities.reading import read_abilities
from game.files.books.block import Block, Book
from game.files.books.entry import Creature, Entry, Finding, Unreadable
from game.files.books.fields.damage import singular
from game.files.books.fields.old_school import read_old_school
from game.files.books.fields.sheet import BlockError, Sheet
from game.files.books.fields.third_edition import read_third_edition
from game.files.books.layouts.dragons import find_dragons
from game.files.books.layouts.inline import find_inline
from game.files.books.layouts.labelled import find_labelled
from game.files.books.layouts.sentences import find_sentences
from game.files.books.prose import share_out_prose
from game.files.books.text import lines_in
from game.files.errors import FileError
from game.files.toml import values
from game.files.toml.tables import MOST_TABLES, Table
from game.files.units.armoury import bundled_armoury
from game.files.units.unit_tables import UNIT_KEYS, read_unit

LONGEST_TEXT = 1_000_000
"""In characters."""
MOST_CREATURES = MOST_TABLES
LONGEST_NOTES = 4000
UNNAMED = "Unnamed creature"
_LAYOUTS = (find_labelled, find_dragons, find_sentences, find_inline)
_MINDLESS = ("construct", "ooze", "vermin")


def read_creatures(text: str) -> list[Creature | Unreadable]:
    """In the text's order. A text that is past the limits gives one `Unreadable`."""
    if len(text) > LONGEST_TEXT:
        return _refusal(f"is over the limit of {LONGEST_TEXT:,} characters")
    book = Book(lines_in(text))
    blocks = sorted((b for find in _LAYOUTS for b in find(book)), key=lambda b: b.lines.start)
    if len(blocks) > MOST_CREATURES:
        return _refusal(f"has over {MOST_CREATURES:,} stat blocks")
    for block in blocks:
        _report_furniture(book, block)
    share_out_prose(book, blocks)
    return [_creature(block) for block in blocks]


def _refusal(problem: str) -> list[Creature | Unreadable]:
    return [Unreadable("The text", range(1, 2), f"line 1: the text {problem}: take a part of it")]


def _report_furniture(book: Book, block: Block) -> None:
    for line in block.lines:
        if line - 1 in book.furniture and (words := book.lines[line - 1]):
            finding = Finding("assumed", "Page header", f"{words} is no part of it", line)
            block.findings.append(finding)


def _creature(block: Block) -> Creature | Unreadable:
    name = _name(block.name)
    if _is_group(block):
        name = _one_of(name)
    entry = Entry(name, block.layout, block.lines, {"name": name}, prose=block.prose)
    entry.findings += block.findings
    try:
        if block.error:
            raise BlockError(block.error)
        _fill(Sheet(block, entry), block)
        read_abilities(entry)
        armoury = bundled_armoury()
        unit = read_unit(Table(Path(), "", entry.keys, UNIT_KEYS), armoury, armoury.powers, {})
    except BlockError as error:
        return Unreadable(name, block.lines, str(error))
    except FileError as error:
        return Unreadable(name, block.lines, f"line {block.lines.start}: {error.problem}")
    return Creature(entry, replace(unit, count=entry.count))


def _name(printed: str) -> str:
    name = " ".join(printed.replace("*", "").split())[: values.LONGEST_NAME].strip(": ")
    if name.isupper():
        name = re.sub(r"[\w'’]+", lambda word: word[0].capitalize(), name)
    return name[:1].upper() + name[1:] or UNNAMED


def _is_group(block: Block) -> bool:
    """It gives a count, or the hit points of several."""
    if count := block.fields.get("count"):
        return count.text != "1"
    return "hp" in block.fields and bool(re.match(r"\d+, \d+\b", block.fields["hp"].text))


def _one_of(group: str) -> str:
    """
    >>> [_one_of(name) for name in ("Marsh lurkers", "Men-at-arms", "Harpies (young)", "Cyclops")]
    ['Marsh lurker', 'Man-at-arms', 'Harpy (young)', 'Cyclops']
    """
    noun, *rest = re.split(r"( of |-at-| ?[(,])", group, maxsplit=1)
    return singular(noun) + "".join(rest)


def _fill(sheet: Sheet, block: Block) -> None:
    keys = sheet.keys
    sheet.about = "Name"
    if keys["name"] == UNNAMED:
        sheet.assumed("none was found above the block")
    sheet.entry.alignment = sheet.peek("alignment")
    sheet.read("count", "Number", _count)
    (read_third_edition if block.is_third_edition else read_old_school)(sheet)
    sheet.read("assumed", "Attacks", Sheet.assumed)
    if "size" not in keys:
        sheet.lacks("Size")
        sheet.assumed("medium")
    _assume_morale(sheet)
    sheet.read("unread", "Other sentences", Sheet.unread)
    if labels := ", ".join(field.label for field in sheet.left.values()):
        for key in list(sheet.left):
            sheet.read(key, "Notes", Sheet.note)
        sheet.understood(labels)
    if sheet.notes:
        keys["notes"] = "\n".join(sheet.notes)[:LONGEST_NOTES]


def _count(sheet: Sheet, text: str) -> None:
    sheet.entry.count = values.whole_number(text, 1, 999)
    sheet.understood(text)


def _assume_morale(sheet: Sheet) -> None:
    if "morale" in sheet.keys:
        return
    wits = sheet.keys.get("abilities", {}).get("int", sheet.peek("intelligence").casefold())
    is_mindless = wits in ("—", "none", "non", "nil") or (
        not wits and sheet.keys.get("type") in _MINDLESS
    )
    sheet.lacks("Morale")
    if is_mindless:
        sheet.assumed("it never checks, since it is mindless")
    else:
        sheet.assumed("it checks with a save, since the book gives no score", morale="save")
