"""An entry while its fields are read, with a finding for each."""

from collections.abc import Callable
from typing import Any, Literal

from game.files.books.block import Block, Field
from game.files.books.entry import Ability, Entry, Finding
from game.files.books.text import split_outside_brackets
from game.files.errors import quoted

NOTHING = ("", "-", "--", "none", "nil", "n/a")
LONGEST_FIELD = 1500
LONGEST_NOTE = 200


class BlockError(Exception):
    """A block that cannot be read. The message names the line."""


class Sheet:
    def __init__(self, block: Block, entry: Entry) -> None:
        self.entry, self.keys = entry, entry.keys
        self.left = dict(block.fields)
        """The fields that are still to be read."""
        self.field = Field("", "", block.lines.start)
        self.about = ""
        self.notes: list[str] = []

    def read(self, key: str, about: str, parse: Callable[["Sheet", str], object]) -> bool:
        """Whether there was such a field. `parse` raises ValueError to say what is wrong."""
        self.lacks(about)
        self.field = self.left.pop(key, self.field)
        label, text, line = self.field
        try:
            if len(text) > LONGEST_FIELD:
                raise ValueError(f"it is over {LONGEST_FIELD} characters long")
            if label:
                parse(self, text)
        except ValueError as error:
            raise BlockError(f"line {line}: cannot read {label} {quoted(text)}: {error}") from None
        return bool(label)

    def lacks(self, about: str) -> None:
        """The next findings are about something that has no field."""
        self.about, self.field = about, Field("", "", self.entry.lines.start)

    def need(self, key: str, about: str, parse: Callable[["Sheet", str], object]) -> None:
        if not self.read(key, about, parse):
            raise BlockError(f"line {self.field.line}: this block gives no {about.casefold()}")

    def peek(self, key: str) -> str:
        return self.left[key].text[:LONGEST_FIELD] if key in self.left else ""

    def understood(self, words: object, **keys: Any) -> None:
        self._find("understood", words, keys)

    def assumed(self, words: object, **keys: Any) -> None:
        self._find("assumed", words, keys)

    def unread(self, words: str) -> None:
        """Kept in the notes, unless it is only punctuation."""
        if any(letter.isalnum() for letter in words):
            self._find("unread", words.strip(",;. "), {})
            self.note(self.field.text)

    def _find(
        self, kind: Literal["understood", "assumed", "unread"], words: object, keys: dict[str, Any]
    ) -> None:
        line = self.field.line if self.field.label else None
        self.entry.findings.append(Finding(kind, self.about, str(words), line))
        self.keys.update(keys)

    def note(self, text: str) -> None:
        brief = text if len(text) <= LONGEST_NOTE else text[: LONGEST_NOTE - 1] + "…"
        note = f"{self.field.label}: {brief}"
        if text.casefold() not in NOTHING and note not in self.notes:
            self.notes.append(note)

    def list_ability(
        self,
        listed: str,
        role: Literal["attack", "quality", "feat", "subtype", "rider"],
        of: str = "",
    ) -> None:
        listed = listed.strip("*, ")[:LONGEST_NOTE]
        ability = Ability(listed, role, self.field.line, of)
        if listed.casefold() not in NOTHING and ability not in self.entry.listed:
            self.entry.listed.append(ability)


def items_in(text: str, separator: str = "[,;]") -> list[str]:
    return [item for _, item in split_outside_brackets(text, separator)]
