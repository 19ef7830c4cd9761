"""Castles & Crusades paragraphs, which give a creature's numbers in sentences."""

import re
from collections.abc import Iterator

from game.files.books.block import Block, Book, Field
from game.files.books.fields.nature import SIZES, TYPES
from game.files.books.fields.sheet import items_in
from game.files.books.layouts.inline import named_block, words_before
from game.files.books.text import Flow, plain

_ANCHOR = re.compile(r"(?i)\bvital stat(?:istic)?s\b")
_REST = r"((?:ft\.(?! [A-Z])|[^.])+)"
_PATTERNS = {
    "hd": ("Hit dice", r"\b(?:HD|Hit Dice|Level):? ?(\d[\d/]*(?: ?\(?d\d+\)?)?(?: ?[+-] ?\d+)?)"),
    "ac": ("AC", r"\bAC:? ?(\d+(?: ?(?:/|or) ?\d+)?(?: ?\([^()]*\))?)"),
    "hp": ("HP", r"\b(?:HP|hit points):? ?(\d+(?:(?:,? and |, ?)\d+\b(?!d))*)"),
    "class": ("Class", r"\b(\d+ ?(?:st|nd|rd|th)[ -]level,? \w+(?: (?!whose|with|and)\w+)?)"),
    "speed": ("Move", r"\b(?:moves?|movement|speed|MV)\b[a-z :]{0,12}(\d+ ?(?:ft|feet|')[^.]*)"),
    "saves": ("Primes", rf"\b(?:prim(?:e|ary) attributes?|primes?|saves?) (?:are|is):? {_REST}"),
    "abilities": ("Attributes", rf"\bsignificant attributes? (?:are|is):? {_REST}"),
    "bonus": ("Attack bonus", r"\b(?:BtH|bonus to hit|attack bonus)(?: is| of|:)? ?([+-]?\d+)"),
    "attack": ("Attacks", rf"\b(?:attacks?|fights?|strikes?) (?:with|by|using) {_REST}"),
    "gear": ("Gear", rf"\b(?:wears?|carry|carries|wields?|(?:armed|equipped) with) {_REST}"),
    "special": (
        "Special",
        rf"\b(?:special abilit\w+ (?:are|is|of|include)|(?:they|he|she|it) ha(?:ve|s)) {_REST}",
    ),
    "size": ("Size", rf"\b({SIZES})\b(?=[^.]*vital stat)"),
    "type": ("Type", rf"\b({TYPES})(?=[^.]*vital stat)"),
}
_AND = r",? and (?!cold|fire|acid|poison|charm|sleep)"
_SEVERAL = ("attack", "gear", "special")
LONGEST = 3000


def find_sentences(book: Book) -> Iterator[Block]:
    flow = book.rest()
    anchors = [found.start() for found in _ANCHOR.finditer(flow.text)]
    floor = 0
    for anchor, after in zip(anchors, [*anchors[1:], len(flow.text)], strict=False):
        start = _start(flow, max(floor, anchor - 300), anchor)
        end = _end(flow, start, anchor, after)
        fields = _fields(flow, start, end)
        if fields.keys() & {"hd", "hp", "ac"}:
            head, first = words_before(flow, range(floor, start))
            span = range(flow.index_at(first), flow.index_at(end - 1))
            block = named_block(book, "Castles & Crusades paragraph", fields, head, span)
            block.prose = flow.text[start:end].strip("() ")
            yield block
            floor = end


def _start(flow: Flow, floor: int, anchor: int) -> int:
    """At its opening bracket, or else at its first sentence."""
    floor = max(floor, flow.text.rfind("\n", floor, anchor) + 1)
    depth = 0
    for at in range(anchor, floor - 1, -1):
        depth += {"(": -1, ")": 1}.get(flow.text[at], 0)
        if depth < 0:
            return at
    opening = re.search(
        r"\b(?:These|This|He|She|It|They|Their|His|Her|Its)\b", flow.text[floor:anchor]
    )
    return floor + opening.start() if opening else anchor


def _end(flow: Flow, start: int, anchor: int, next_anchor: int) -> int:
    limit = next_anchor
    if limit < len(flow.text):
        limit = max(
            anchor + 1,
            flow.text.rfind(". ", anchor, limit),
            flow.text.rfind(".)", anchor, limit) + 2,
        )
    depth, limit = 0, min(limit, start + LONGEST)
    for mark in re.compile(r"[()\n]").finditer(flow.text, start, limit):
        depth += 1 if mark[0] == "(" else -1
        if mark[0] == "\n" or (not depth and flow.text[start] == "("):
            return mark.end()
    return limit


def _fields(flow: Flow, start: int, end: int) -> dict[str, Field]:
    text = plain(flow.text[start:end]).removeprefix("(").removesuffix(")")
    fields, spans = {}, []
    for key, (label, pattern) in _PATTERNS.items():
        found = list(re.finditer(pattern, text, re.IGNORECASE))[: None if key in _SEVERAL else 1]
        if found:
            line = flow.index_at(min(end - 1, start + found[0].start(1) + 1)) + 1
            fields[key] = Field(label, "; ".join(each[1].strip() for each in found), line)
            spans += [each.start() for each in found]
    if "special" in fields:
        special = fields["special"]
        fields["special"] = special._replace(text=", ".join(items_in(special.text, _AND)))
    sentences = re.finditer(_REST, text)
    if left := [
        s[0].strip() for s in sentences if not any(s.start() <= n < s.end() for n in spans)
    ]:
        fields["unread"] = Field("Other sentences", ". ".join(left), flow.index_at(start) + 1)
    return fields
