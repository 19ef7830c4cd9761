"""A stat block that has been found in a text, but not yet read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.files.books.entry import Finding
from game.files.books.text import Flow, page_furniture


class Field(NamedTuple):
    label: str
    text: str
    line: int
    """In the whole text, from 1."""


@dataclass
class Block:
    name: str
    layout: str
    lines: range
    """From its name to its last field, counted from 1. The columns of a table share theirs."""
    fields: dict[str, Field]
    """By one key for all the labels that mean the same, such as "ac"."""
    findings: list[Finding] = field(default_factory=list)
    prose: str = ""
    error: str = ""

    @property
    def is_third_edition(self) -> bool:
        return self.layout.startswith("3.5")


class Book:
    """A text's lines. Each layout takes those of its blocks, and leaves the rest to the next."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.furniture = page_furniture(lines)
        self.taken: set[int] = set()

    def rest(self) -> Flow:
        rows = ((at, line) for at, line in enumerate(self.lines) if at not in self.furniture)
        return Flow((at, "" if at in self.taken else " ".join(line.split())) for at, line in rows)

    def above(self, index: int) -> int | None:
        """The index of the nearest line of text before this one, unless a block has taken it."""
        for at in range(index - 1, max(-1, index - 12), -1):
            if at in self.taken:
                break
            if self.lines[at].strip() and at not in self.furniture:
                return at
        return None
