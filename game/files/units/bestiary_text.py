"""The text of the user's bestiary, cut into pieces that can be read and rewritten one at a time.

A thousand creatures take seconds to parse. So each table is a piece to itself, and one that starts
with its key or its name is parsed only when that creature is wanted.
"""

import re
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from game.files.decoding import text_of
from game.files.disk import read_bytes
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.toml.toml_text import parse_toml
from game.files.toml.values import folded

LARGEST_BESTIARY = 20_000_000
OWN_PREFIX = "my-"
"""Starts each key that the window gives, so that none is ever a bundled creature's."""


_HEADING = re.compile(
    r"\n(?:#[^\n]*+\n)*+[ \t]*+\[\[?[ \t]*+(?i:(figure)|power)[ \t]*+\][^\n]*+"
    r'(?:\n(key|name) = "([^"\\\n]++)")?'
)
_PICTURE = re.compile(r"""(?i)\n[ \t"']*+picture""")
_KEY = re.compile(r"""(?i)\n[ \t"']*+key""")


class Piece(NamedTuple):
    text: str
    line: int
    """How many lines come before it."""
    key: str = ""
    """That of its one creature, if reading it can wait."""

    def parsed(self, path: Path) -> dict[str, Any]:
        """Raises FileError."""
        try:
            return parse_toml(path, self.text.encode())
        except FileError:
            # Again, so that the error counts lines as the whole file does.
            return parse_toml(path, ("\n" * self.line + self.text).encode())


def bestiary_path() -> Path:
    return user_folder() / "bestiary.toml"


def bestiary_content() -> bytes:
    """Empty if there is no such file. Raises FileError."""
    path = bestiary_path()
    return read_bytes(path, LARGEST_BESTIARY) if path.exists() else b""


@lru_cache(maxsize=1)
def pieces_of(path: Path, content: bytes) -> tuple[Piece, ...]:
    """Joined, they are the file's text. The first is its top. Raises FileError."""
    text = text_of(path, content, exact=True)
    headings = list(_HEADING.finditer(text))
    starts = [*(heading.start() + 1 for heading in headings), len(text)]
    pieces = [Piece(text[: starts[0]], 0)]
    for heading, (start, stop) in zip(headings, pairwise(starts), strict=True):
        part, (is_figure, first, value) = text[start:stop], heading.groups()
        is_known = is_figure and first and (first == "key" or not _KEY.search(part))
        # Every token picture must be known from the start.
        key = folded(value) if is_known and not _PICTURE.search(part) else ""
        pieces.append(Piece(part, pieces[-1].line + pieces[-1].text.count("\n"), key))
    return tuple(pieces)
