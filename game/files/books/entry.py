"""One creature's entry in a book, as it is read."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from game.warbands.band import Unit


class Finding(NamedTuple):
    """Something that the GM is told about a reading."""

    kind: Literal["understood", "assumed", "unread"]
    about: str
    """As in "Armour class"."""
    words: str
    line: int | None = None
    """In the whole text, from 1."""


class Ability(NamedTuple):
    """A special ability as it is listed, such as "rend 2d6+9" or "DR 5/silver"."""

    listed: str
    role: Literal["attack", "quality", "feat", "subtype", "rider"]
    """A `rider` follows an attack's damage, as in "plus poison"."""
    line: int
    attack: str = ""
    """The name of a rider's attack."""


@dataclass
class Entry:
    """A layout fills in the numbers and lists the abilities. `abilities` then works those in."""

    name: str
    layout: str
    """As in "3.5 table"."""
    lines: range
    """Its part of the whole text, counted from 1."""
    keys: dict[str, Any] = field(default_factory=dict)
    """Those of a `[[figure]]` table, so that whatever is imported can be typed and saved."""
    count: int = 1
    alignment: str = ""
    """As it is printed."""
    listed: list[Ability] = field(default_factory=list)
    prose: str = ""
    """The paragraphs that describe it and its kind, one to a line."""
    findings: list[Finding] = field(default_factory=list)
    applied: list[str] = field(default_factory=list)
    """The names of the abilities that the referee applies. The rest are in its `reminders` key."""


class Creature(NamedTuple):
    entry: Entry
    unit: Unit


class Unreadable(NamedTuple):
    name: str
    lines: range
    error: str
    """It names the line."""
