"""Pasted text, what it was read as, and the GM's corrections and choices. Nothing here draws."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias, cast, get_args

from msgspec.structs import asdict, replace

from game.battle.model.house_rules import HouseRules
from game.battle.model.stats import StatBlock
from game.files.books.entry import Creature, Finding, Unreadable
from game.files.books.reading import LONGEST_TEXT, read_creatures
from game.files.errors import FileError
from game.files.units.armoury import OwnBestiary, bundled_armoury, load_own_bestiary
from game.files.units.origins import unit_of
from game.files.units.own_bestiary import Addition, is_kept, namesakes
from game.files.units.unit_tables import stats_in_file
from game.warbands.band import Unit, alone

Verdict: TypeAlias = Literal["unread", "reminder", "assumed", "applied", "understood"]
Standing: TypeAlias = Literal["new", "kept", "namesake"]
"""Whether the user's bestiary has it already, or another creature of its name."""


class Reading(NamedTuple):
    text: str
    found: list[Creature | Unreadable]
    own: OwnBestiary | None
    problem: str
    """Why the text, or else the user's bestiary, could not be read."""


def read(text: str) -> Reading:
    """All the slow work, for a thread."""
    if len(text) > LONGEST_TEXT:
        return Reading("", [], None, f"It is over {LONGEST_TEXT:,} characters: take a part of it.")
    found = read_creatures(text)
    try:
        own = load_own_bestiary()
        for each in found:
            if isinstance(each, Creature):
                namesakes(own, each.entry.name)
    except FileError as error:
        return Reading(text, found, None, str(error))
    return Reading(text, found, own, "")


@dataclass
class Choices:
    """What the GM has said of one creature, which outlasts reading the text again."""

    corrections: dict[str, Any] = field(default_factory=dict)
    """By the stat block's fields."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    keeps: bool = True
    replaces: bool = False
    count: int | None = None


class Block:
    """One creature in the text, or a stat block that could not be read."""

    def __init__(
        self, found: Creature | Unreadable, choices: Choices, rules: str, own: OwnBestiary | None
    ) -> None:
        self.choices, self._rules, self._own = choices, rules, own
        self.creature = found if isinstance(found, Creature) else None
        about = found.entry if isinstance(found, Creature) else found
        self.name, self.lines = about.name, about.lines
        self.error = found.error if isinstance(found, Unreadable) else ""
        named = re.search(r"\bline (\d+)", self.error)
        self.line = int(named[1]) if named else self.lines.start
        """That of its error, or else its first."""
        self.findings: list[Finding] = found.entry.findings if isinstance(found, Creature) else []
        self.unit: Unit | None = None
        self.stats: StatBlock | None = None
        self.standing: Standing = "new"
        self._namesake = ""
        self._work_out()

    def _as_read(self) -> StatBlock:
        assert self.creature
        return stats_in_file(self.creature.unit, bundled_armoury(), self._rules, HouseRules())

    def _work_out(self) -> None:
        if not self.creature:
            return
        self.unit, self.stats = alone(self.creature.unit), self._as_read()
        if corrections := self.choices.corrections:
            self.unit = unit_of(replace(self.stats, **corrections), bundled_armoury(), self._rules)
            self.stats = stats_in_file(self.unit, bundled_armoury(), self._rules, HouseRules())
        self.name, self.standing, self._namesake = self.stats.name, "new", ""
        if self._own and (others := namesakes(self._own, self.name)):
            self.standing = "kept" if is_kept(self._own, self.unit) else "namesake"
            self._namesake = others[-1].key

    def correct(self, stats: StatBlock | None, pictures: dict[str, bytes]) -> None:
        """None takes back every correction."""
        was = asdict(self._as_read())
        now = asdict(stats) if stats else was
        self.choices.corrections = {key: now[key] for key in was if now[key] != was[key]}
        self.choices.pictures = pictures
        self._work_out()

    @property
    def count(self) -> int:
        return self.choices.count or (self.creature.entry.count if self.creature else 1)

    @property
    def addition(self) -> Addition | None:
        """None if there is nothing to write."""
        if self.unit is None or not self.choices.keeps or self.standing == "kept":
            return None
        return Addition(self.unit, self._namesake * self.choices.replaces)

    @cached_property
    def findings_by_verdict(self) -> dict[Verdict, list[Finding]]:
        """Those about abilities are set apart from those about numbers."""
        sorted_out: dict[Verdict, list[Finding]] = {each: [] for each in get_args(Verdict)}
        if self.creature:
            applied = {name.casefold() for name in self.creature.entry.applied}
            left = applied | {each.name.casefold() for each in self._as_read().reminders}
            for finding in self.findings:
                about, verdict = finding.about.casefold(), cast(Verdict, finding.kind)
                if finding.kind == "unread" and about in left:
                    verdict = "reminder"
                elif finding.kind == "understood" and about in applied:
                    verdict = "applied"
                sorted_out[verdict].append(finding)
        return sorted_out


class Pasted:
    def __init__(self, rules: str) -> None:
        self._rules = rules
        self.lines = [""]
        self.blocks: list[Block] = []
        self.problem = ""
        self._choices: dict[tuple[str, int], Choices] = {}
        """By the name that was read, and which of that name it is."""
        self._in_use: list[tuple[str, int]] = []

    def take(self, reading: Reading) -> None:
        seen, keys = Counter[str](), []
        for each in reading.found:
            seen[name := each.entry.name if isinstance(each, Creature) else each.name] += 1
            keys.append((name, seen[name]))
        # One whose name has been mended is still in its place.
        if len(keys) == len(self._in_use):
            for old, new in zip(self._in_use, keys, strict=True):
                if old not in keys and new not in self._choices:
                    self._choices[new] = self._choices.pop(old)
        self.lines, self.problem, self._in_use = reading.text.split("\n"), reading.problem, keys
        self.blocks = [
            Block(each, self._choices.setdefault(key, Choices()), self._rules, reading.own)
            for key, each in zip(keys, reading.found, strict=True)
        ]

    @property
    def has_corrections(self) -> bool:
        return any(choices.corrections for choices in self._choices.values())

    def stranded(self) -> list[str]:
        """The names of corrected creatures that the text, as it was last read, does not give."""
        read = {k for k, block in zip(self._in_use, self.blocks, strict=True) if block.creature}
        return [k[0] for k, each in self._choices.items() if each.corrections and k not in read]

    def part(self, index: int) -> range:
        """The lines to show for a block: its own, and those up to the next block."""
        if not self.blocks:
            return range(1, len(self.lines) + 1)
        block, starts = self.blocks[index], [each.lines.start for each in self.blocks]
        cited = [finding.line for finding in block.findings if finding.line]
        start = 1 if block.lines.start == min(starts) else min([block.lines.start, *cited])
        after = min((s for s in starts if s > block.lines.start), default=len(self.lines) + 1)
        return range(start, max(after, block.lines.stop, *(line + 1 for line in cited)))

    def text_of(self, part: range) -> str:
        return "\n".join(self.lines[part.start - 1 : part.stop - 1])

    def text_with(self, part: range, mended: str) -> str:
        return "\n".join([*self.lines[: part.start - 1], mended, *self.lines[part.stop - 1 :]])
