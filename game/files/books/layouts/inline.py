"""Blocks in running text, with short labels: the 3.5 paragraph, and old-school lines."""

import re
from collections.abc import Iterator

from game.files.books.block import Block, Book, Field
from game.files.books.fields.nature import SIZE_AND_TYPE
from game.files.books.fields.sheet import LONGEST_FIELD
from game.files.books.text import Flow, is_heading, joined, plain

_NUMBER = r"[+–−-]?[\d½¼]"
_OR_A_SLIP = rf"{_NUMBER}|[^\s,;]{{1,12}}[,;] (?:[A-Z#]|hp)"
_LABELS = {
    "hd": ("HD|Hit Dice", _OR_A_SLIP),
    "hp": ("hp|HP|Hp|Hit Points", _NUMBER),
    "ac": ("AC|Armou?r Class", _OR_A_SLIP),
    "cr": ("CR", _NUMBER),
    "initiative": ("Init", _NUMBER),
    "speed": ("Spd|Speed|MV|Mv|Move(?:ment)?", r"\d|(?i:fly|swim|nil)"),
    "base attack": ("Base Atk(?:/Grp)?|Base Attack|BAB(?:/Grp)?", _NUMBER),
    "grapple": ("Grp|Grapple", r"[+–—−-]"),
    "full attack": ("(?:Atk/|Atk or )?Full Att?(?:ac)?k", r"\S"),
    "attack": ("# ?A[Tt][Tt]?|Atk|Att|ATT?|Attacks?(?=:| \\d)", r"\S"),
    "damage": ("Dam|Dmg|DMG|Dm|DG|Damage(?=:| \\d)|(?<=[,;] )D(?=:? )", r"\S"),
    "thac0": ("THAC[0OØ]", r"\d"),
    "bonus": ("AB|BtH|BTH", _NUMBER),
    "reach": ("(?:Space|Face)/Reach", r"\d"),
    "special attacks": ("SA", r"\S"),
    "special": ("SQ|SD|Special(?=:)", r"\S"),
    "sr": ("(?<=; )SR", r"\d"),
    "saves": ("SV|Sv|Saves?(?: [Aa]s)?(?=:| [A-Z\\d])", r"\S"),
    "abilities": ("(?<=[;.] )(?=Str [\\d—–-]{1,2},? Dex)", "S"),
    "morale": ("ML|Ml|Morale", r"\d|[A-Za-z]+ \(\d"),
    "intelligence": ("(?<=; )Int", "[A-Za-z]"),
    "alignment": ("AL|Al(?= [A-Z])", r"\w"),
    "size": ("SZ|Size(?=:)", r"\w"),
    "xp": ("(?:CL/)?XP", r"\d"),
    "appearing": ("NA", r"\d"),
    "treasure": ("TT", r"\w"),
    "skills": ("Skills(?: and Feats| & Feats|/Feats)?(?=:)", r"\S"),
    "feats": ("Feats(?=:)", r"\S"),
}
_KEYS = list(_LABELS)
_TOKEN = re.compile(
    r"(?<![\w/])(?=[#A-Zh])(?:"
    + "|".join(
        rf"({label})(?![A-Za-z](?<!\bS))\.?:? ?(?={start})" for label, start in _LABELS.values()
    )
    + ")"
)
_VITAL = {"hd", "hp", "ac", "cr"}
_END = re.compile(r"[()\n]|(?<!\bft)\.(?= [A-Z\d]|\n)")
_COUNT = re.compile(r"^(\d{1,3}) (?=\D)| ?\((\d{1,3})\)$|(?: [x×] ?|, )(\d{1,3})$")
_LEAD_IN = re.compile(r".*\b(?:an? |(?=\d+ ))(?=\d* ?[a-z])")
"""As in "Here lurk 3 guards" or "and an ogre"."""
_SENTENCE_END = re.compile(r"(?:^|[a-z)]{3})[.!?)]+ (?=\w)")
_WIDEST_GAP = 4
"""So many empty lines stand for a block that another layout has taken."""
_LONGEST_LEAD = 200
_LONGEST_DESCRIPTION = 6
"""In lines."""


def find_inline(book: Book) -> Iterator[Block]:
    flow = book.rest()
    tokens = _tokens(flow.text)
    nth = floor = 0
    while nth < len(tokens):
        first = tokens[nth].start()
        fields, nth, end = _fields(flow, tokens, nth)
        vitals = ("ac" in fields) + bool(fields.keys() & {"hd", "hp"})
        if vitals and len(fields) >= (3 if vitals == 2 else 5):
            yield _block(book, flow, fields, range(floor, first), end)
            floor = end


def _tokens(text: str) -> list[re.Match[str]]:
    """A label is only a remark in "AC 5 (AC 7 from behind)"."""
    found = list(_TOKEN.finditer(text))
    ends = [each.start() for each in found[1:]] + [len(text)]
    return [
        token
        for token, end in zip(found, ends, strict=False)
        if text[token.start() - 1 : token.start()] != "(" or ")" not in text[token.end() : end]
    ]


def _key(token: re.Match[str]) -> str:
    return _KEYS[(token.lastindex or 1) - 1]


def _fields(flow: Flow, tokens: list[re.Match[str]], nth: int) -> tuple[dict[str, Field], int, int]:
    """Those of the block that begins with this label, the next label, and where the block ends."""
    fields: dict[str, Field] = {}
    while True:
        token, key = tokens[nth], _key(tokens[nth])
        seen = {*fields, key}
        nth += 1
        while nth < len(tokens) and _key(tokens[nth]) in seen - _VITAL:
            nth += 1
        limit = tokens[nth].start() if nth < len(tokens) else len(flow.text)
        end = _value_end(flow.text, token.end(), limit)
        is_last = (
            nth == len(tokens)
            or _key(tokens[nth]) in seen
            or bool(flow.text[end:limit].strip(". \n"))
            or "\n" * _WIDEST_GAP in flow.text[end:limit]
            or (_key(tokens[nth]) in _VITAL and flow.text[end:limit].endswith("\n"))
        )
        if is_last and key not in ("abilities", "skills", "feats"):
            end = _last_value_end(flow, token.end(), end)
        text = plain(flow.text[token.end() : end]).strip(",; ")
        label = token[token.lastindex or 1] or key.capitalize()
        fields[key] = Field(label, text, flow.index_at(token.start()) + 1)
        if is_last:
            return fields, nth, end


def _value_end(text: str, start: int, limit: int) -> int:
    """At the end of the sentence, or of the brackets that hold the block."""
    depth, limit = 0, min(limit, start + LONGEST_FIELD)
    for mark in _END.finditer(text, start, limit + 1):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if depth < 0 or mark[0] == "\n" or (mark[0] == "." and not depth):
            return min(limit, mark.start())
    return limit


def _last_value_end(flow: Flow, start: int, limit: int) -> int:
    """With no full stop, it ends with the first line that leaves nothing open."""
    end = flow.line_end(start)
    while end < limit:
        text = flow.text[start:end].rstrip()
        is_open = text.count("(") > text.count(")") or text.endswith((",", "+", " and", " or"))
        if not is_open and not re.match(r"[a-z(\[+]|\d+(?:d\d|['’]| ft)", flow.text[end : end + 9]):
            break
        end = flow.line_end(end)
    return min(end, limit)


def _block(book: Book, flow: Flow, fields: dict[str, Field], before: range, end: int) -> Block:
    is_third = "base attack" in fields or "fort" in fields.get("saves", "  ")[1].casefold()
    head, start = words_before(flow, before)
    if is_third:
        head = _take_kind(fields, head, flow.index_at(start) + 1)
    layout = "3.5 paragraph" if is_third else "old-school line"
    first, opening = flow.index_at(start), flow.index_at(before.stop)
    if flow.line_start(before.stop) == before.stop and not is_heading(head):
        title = _title_over_description(book, opening)
        if title is not None:
            description = joined(book.lines[title + 1 : opening])
            fields.setdefault("about", Field("About", description, title + 2))
            head, first = plain(book.lines[title]), title
    return named_block(book, layout, fields, head, range(first, flow.index_at(end - 1)))


def _title_over_description(book: Book, opening: int) -> int | None:
    """The index of a name that a sentence or two part from its numbers. A room's has a number."""
    at = book.above(opening)
    if at is None or not book.lines[at].endswith("."):
        return None
    for _ in range(_LONGEST_DESCRIPTION):
        if (at := book.above(at)) is None:
            break
        if is_heading(book.lines[at]):
            return None if re.search(r"\d", book.lines[at]) else at
    return None


def _take_kind(fields: dict[str, Field], head: str, line: int) -> str:
    """The size and type have no label. They follow the challenge, or else the name."""
    if "cr" in fields and (parts := fields["cr"].text.partition(";"))[2]:
        fields["cr"] = fields["cr"]._replace(text=parts[0])
        head = f"{head.partition(':')[0]}:{parts[2]};{head.partition(':')[2]}"
    name, _, rest = head.partition(":")
    if kind := SIZE_AND_TYPE.search(rest):
        fields["kind"] = Field("Size and type", kind[0], line)
        rest = rest.replace(kind[0], "")
    if rest := rest.strip(",; "):
        fields["about"] = Field("About", rest, line)
    return name


def words_before(flow: Flow, before: range) -> tuple[str, int]:
    """What leads up to a block in its sentence, and where that begins."""
    floor = max(before.start, before.stop - _LONGEST_LEAD)
    start = max(floor, flow.line_start(before.stop))
    if start > floor and flow.text[start - 1] != "\n":
        # The name may be on the line above, or begin there.
        above = max(floor, flow.line_start(start - 1))
        here = flow.text[start : before.stop].strip("( ")
        if not here or here[0].islower() or (":" in flow.text[above:start] and ":" not in here):
            start = above
    head = flow.text[start : before.stop]
    cut = max((found.end() for found in _SENTENCE_END.finditer(head)), default=0)
    return plain(head[cut:]).strip(",;:.-( "), start + cut


def named_block(book: Book, layout: str, fields: dict[str, Field], head: str, span: range) -> Block:
    """`span` runs from the index of its first line to that of its last."""
    first = span.start
    if not head and (above := book.above(first)) is not None and is_heading(book.lines[above]):
        head, first = plain(book.lines[above]), above
    head = _LEAD_IN.sub("", head, 1)
    if count := _COUNT.search(head):
        fields["count"] = Field("Number", count[count.lastindex or 1], first + 1)
        head = head[: count.start()] + head[count.end() :]
    book.taken.update(range(first, span.stop + 1))
    return Block(head, layout, range(first + 1, span.stop + 2), fields)
