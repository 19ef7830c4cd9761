"""A book's text as lines, and the mending of what a PDF does to them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable

from game.files.names import without_terminal_codes

_CLEAN: dict[int, str | None] = {
    **dict.fromkeys((*range(9), *range(11, 32), *range(127, 160), 0xA0, 0x2028, 0x2029), " "),
    **dict.fromkeys((*range(0x2000, 0x200B), 0x202F, *range(0xD800, 0xE000)), " "),
    **dict.fromkeys((0x200B, 0xAD, 0xFEFF, *range(0xE000, 0xF900))),
    **dict.fromkeys((0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2060, 0x206A))),
    **dict.fromkeys(map(ord, "▶►▸"), " "),
    # A PDF gives the signs of its symbol font as private characters.
    **{0xF0D7: "×", 0xF0B4: "×", 0xF02D: "–", 0xF02B: "+"},
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}
_PLAIN = str.maketrans(
    dict.fromkeys("−‐‑‒–—", "-")
    | dict.fromkeys("’‘′", "'")
    | dict.fromkeys("”“″", '"')
    | {"×": "x", "⁄": "/", "_": " ", "½": "1/2", "¼": "1/4", "⅓": "1/3", "⅙": "1/6", "⅛": "1/8"}
)
_COMPOUND = re.compile(
    r"(?i)\b(?:flat|low|two|one|half|non|mind|all|\d+(?:st|nd|rd|th))-(?!er)|-(?:like|based|foot)\b"
)
_SMALL_WORD = re.compile(r"an?|as|and|by|of|or|the|in|on|to|with|\W*\d.*|\W+")
_PAGE = re.compile(
    r"(?i:chapter \w+\b[^.]*|page \d+(?: of \d+)?)|\d{1,3} \W{0,2}[A-Z]\D+|[A-Z]\D+ \d{1,3}"
)
LONGEST_HEADING = 70


def lines_in(text: str) -> list[str]:
    """Without ligatures, control characters or runs of spaces. Tabs stay."""
    text = re.sub("\xad\r?\n", "-\n", without_terminal_codes(text)).translate(_CLEAN | {13: "\r"})
    return [line.strip(" ") for line in re.split(r"\r\n?|\n", re.sub(" +", " ", text))]


def plain(text: str) -> str:
    """With one spelling of each dash, quotation mark and fraction."""
    return " ".join(text.translate(_PLAIN).split())


def is_heading(line: str) -> bool:
    words = line.split() if len(line) <= LONGEST_HEADING else []
    if not words or not words[0][0].isupper() or line.rstrip()[-1] in ".,;-" or ":" in line:
        return False
    return all(not word.lstrip("(")[:1].islower() or _SMALL_WORD.fullmatch(word) for word in words)


def page_furniture(lines: list[str]) -> set[int]:
    """The indexes of running headers, page numbers and the blank lines beside them."""

    def is_header(at: int) -> bool:
        line = lines[at]
        return (
            len(line) <= LONGEST_HEADING
            and bool(_PAGE.fullmatch(line))
            and not re.search(r"[,;\t+/]", line)
            and is_heading(re.sub(r"^\d+\W+|(?i:^(chapter \w+)):", r"\1", line))
            and (len(re.findall(r"[^\W\d]{4,}", line)) > 1 or line[:4].casefold() in "page chap")
            and not (at and lines[at - 1].endswith((",", ":")) and not line.isupper())
        )

    headers = {at for at in range(len(lines)) if is_header(at)}
    found = set(headers)
    for at, line in enumerate(lines):
        if line.isdecimal() and len(line) <= 3:
            near = [n for n in (at - 1, at + 1) if 0 <= n < len(lines)]
            titles = {n for n in near if n in found or re.fullmatch(r"[A-Z '’&()]{8,}", lines[n])}
            # After a word or a sign, a number by itself is the end of a broken field.
            if titles or not at or not re.search(r"[^\d.)]$|\(\d+\)$", lines[at - 1][-5:]):
                found |= {at, *sorted(titles - found)[: not titles & headers]}
    blanks = (n for at in found for n in (at - 1, at + 1) if 0 <= n < len(lines) and not lines[n])
    return found | set(blanks)


def _joint(before: str, after: str) -> tuple[str, str]:
    """The first line without a hyphen that only broke a word, and what goes between the two."""
    if before[-1:] == "-" and before[-2:-1].isalpha() and after[:1].isalpha():
        word = before[-30:].rsplit(" ", 1)[-1] + after[:30].split(" ", 1)[0]
        return before if after[0].isupper() or _COMPOUND.search(word) else before[:-1], ""
    is_broken = re.fullmatch(r"\S/.|\d[-–+]\d|.[+–−]\d|\w-\w", before[-2:] + after[:1])
    return before, "" if is_broken else " "


class Flow:
    """Broken lines as running text, in which a blank line is a newline."""

    def __init__(self, numbered: Iterable[tuple[int, str]]) -> None:
        rows = list(numbered)
        self.indexes = [at for at, _ in rows]
        self.starts: list[int] = []
        parts, length = [], 0
        for (_, line), (_, after) in zip(rows, [*rows[1:], (0, "")], strict=False):
            self.starts.append(length)
            parts.append("".join(_joint(line, after)) if line and after else line + "\n")
            length += len(parts[-1])
        self.text = "".join(parts)

    def index_at(self, offset: int) -> int:
        return self.indexes[bisect_right(self.starts, offset) - 1]

    def line_start(self, offset: int) -> int:
        return self.starts[bisect_right(self.starts, offset) - 1]

    def line_end(self, offset: int) -> int:
        after = bisect_right(self.starts, offset)
        return self.starts[after] if after < len(self.starts) else len(self.text)


def joined(lines: Iterable[str]) -> str:
    """
    >>> joined(["flat-", "footed 15, dark-", "vision (19–", "20)"])
    'flat-footed 15, darkvision (19–20)'
    """
    return Flow(enumerate(filter(None, lines))).text.rstrip("\n")


def split_outside_brackets(text: str, separator: str) -> list[tuple[str, str]]:
    """Each part that is not empty, with the separators that came before it.

    >>> split_outside_brackets("a (b, c), or d", r",| or ")
    [('', 'a (b, c)'), (', or', 'd')]
    """
    parts, depth, start, before = [], 0, 0, ""
    for found in re.finditer(rf"[()]|{separator}|\Z", text):
        if found[0] in ("(", ")"):
            depth = depth + 1 if found[0] == "(" else max(0, depth - 1)
        elif not depth or found.start() == len(text):
            if part := text[start : found.start()].strip():
                parts.append((before.strip(), part))
                before = ""
            before, start = before + found[0], found.end()
    return parts
