"""Saved battles: one file with the whole history, the map and every picture that it needs."""

import contextlib
import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from game.battle.engine.history import Battle, Branch, History, Spans
from game.battle.engine.resolution import Record, Resolution
from game.battle.model.commands import Command
from game.battle.model.data import Data
from game.battle.model.events import Event, MapEntered, TerrainChanged
from game.battle.model.questions import Answer
from game.battle.model.state import State
from game.board.templates import Template
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.maps.game_map import MapArt, picture_key
from game.files.migrations import MIGRATIONS, migrated, need_rule_set, reporting_damage
from game.files.save_archive import Archive, read_archive, write_archive
from game.files.save_checks import check_branches, check_change, check_template, checked_battle
from game.rules.rule_sets import RULE_SETS, rules_of

SAVE_SUFFIX = ".battle"
FORMAT = 2
"""Add a migration whenever it rises."""

C = TypeVar("C", bound=Command)


class Seat(Data):
    """Who plays a side."""

    computer: str | None = None
    """The computer player's level, or None for a person."""
    real_dice: bool = False


class Terms(Data):
    """What the players of a skirmish have agreed."""

    blind: bool = False
    """Each deploys without seeing the others."""
    free_undo: bool = False
    """Dice may be taken back without asking."""


class PlacedTemplate(Data):
    """A template that has been left on the mat."""

    template: Template
    public: bool
    map: str = ""
    """The `MapName.file` of the map that it lies on."""


class LaterArt(Data):
    """The art of a map that the game did not begin on."""

    key: str
    """As `MapName.art` gives it."""
    art: MapArt
    """Without its pictures."""
    pictures: tuple[str, ...]


@dataclass
class SavedBattle:
    """A battle's history, with all else that is needed to go on playing it."""

    name: str
    battle: Battle
    art: MapArt
    """Of the map that it began on."""
    pictures: dict[str, bytes]
    """Users' token pictures, by `StatBlock.picture`."""
    seats: dict[str, Seat]
    """By side."""
    gm: bool = False
    """The window belongs to a GM, who sees everything."""
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """What reading the file had to leave out."""
    terms: Terms | None = None
    """None unless it is a skirmish."""
    templates: tuple[PlacedTemplate, ...] = ()
    handed_over: Spans = ()
    """The records that were made while the computer stood in for a person."""
    unapplied: TerrainChanged | None = None
    """What the GM has drawn in the open terrain editor. Only an autosave keeps it."""
    later_art: tuple[LaterArt, ...] = ()
    """Only ever added to, since undone and abandoned play needs its art too."""
    later_pictures: dict[str, bytes] = field(default_factory=dict)

    def art_of(self, state: State) -> MapArt:
        if not state.map.art:
            return self.art
        later, held = next(a for a in self.later_art if a.key == state.map.art), self.later_pictures
        return replace(later.art, pictures={k: held[k] for k in later.pictures if k in held})

    def key_for(self, art: MapArt) -> str:
        """The same art has the same key, so that it is kept once."""
        bare = _in_full(replace(art, pictures={})), sorted(art.pictures)
        return "" if art == self.art else picture_key(msgspec.json.encode(bare))

    def keep_art(self, art: MapArt) -> None:
        if (key := self.key_for(art)) and all(each.key != key for each in self.later_art):
            bare = replace(art, pictures={})
            self.later_art += (LaterArt(key, bare, tuple(sorted(art.pictures))),)
            self.later_pictures = self.later_pictures | art.pictures


class _Record(Data, Generic[C]):
    command: C
    answers: tuple[Answer, ...]
    events: tuple[Event, ...]
    edition: int


class _Branch(Data, Generic[C]):
    at: int
    records: tuple[_Record[C], ...]
    handed_over: Spans


class _Pending(Data, Generic[C]):
    command: C
    answers: tuple[Answer, ...]


class _Stored(Data, Generic[C]):
    """battle.json, where C is any of the rule set's commands."""

    format: int
    name: str
    seats: dict[str, Seat]
    first: State
    records: tuple[_Record[C], ...]
    latest: State | None
    """After the last record, wherever the cursor is. An autosave has checksums in its place."""
    cursor: int
    pending: _Pending[C] | None
    art: MapArt
    """Without its pictures."""
    map_pictures: dict[str, str]
    token_pictures: dict[str, str]
    """Both give each key's name in the archive."""
    gm: bool = False
    terms: Terms | None = None
    templates: tuple[PlacedTemplate, ...] = ()
    handed_over: Spans = ()
    branches: tuple[_Branch[C], ...] = ()
    unapplied: TerrainChanged | None = None
    later_art: tuple[LaterArt, ...] = ()
    later_pictures: dict[str, str] = {}  # noqa: RUF012  (msgspec copies it)


class _RulesName(msgspec.Struct):
    rules: str


class _Opening(msgspec.Struct):
    first: _RulesName


def saves_folder() -> Path:
    return user_folder() / "saves"


def write_save(path: Path, saved: SavedBattle) -> None:
    """The same battle always gives the same bytes. What it replaces is kept, unless it is in it."""
    try:
        is_played_on = holds_all_of(saved.battle, path, read_archive(path).battle)
    except FileError:
        is_played_on = False
    write_archive(path, packed(saved), keep=not is_played_on)


def holds_all_of(battle: Battle, path: Path, text: bytes) -> bool:
    """Whether it has all the work in a battle.json, down to the dice of an unfinished command."""
    try:
        stored = _decode(path, text)
    except (FileError, ValueError, RecursionError, msgspec.MsgspecError):
        return False
    if (pending := stored.pending) and pending.answers:
        begun = battle.records[stored.cursor :][:1]
        begun += [battle.pending.record()] if battle.pending else []
        told = len(pending.answers)
        if pending not in (_Pending(each.command, each.answers[:told]) for each in begun):
            return False
    return not stored.unapplied and battle.history.includes(_history(stored))


def outline(saved: SavedBattle) -> dict[str, Any]:
    """The keys of battle.json that take no longer to gather in a long battle than in a short."""
    battle, pending = saved.battle, saved.battle.pending
    return {
        "format": FORMAT,
        "name": saved.name,
        "seats": dict(saved.seats),
        "gm": saved.gm,
        "terms": saved.terms,
        "templates": saved.templates,
        "handed_over": saved.handed_over,
        "branches": battle.branches,
        "first": battle.states[0],
        "cursor": battle.cursor,
        "pending": _Pending(pending.command, tuple(pending.answers)) if pending else None,
        "art": saved.art,
        "later_art": saved.later_art,
    }


def packed(saved: SavedBattle) -> Archive:
    battle, archive, keys = saved.battle, Archive(), outline(saved)
    keys["art"] = _in_full(replace(saved.art, pictures={}))
    keys["later_art"] = tuple(replace(each, art=_in_full(each.art)) for each in saved.later_art)
    stored = _Stored(
        **keys,
        records=tuple(_Record(**asdict(r)) for r in battle.records),
        latest=battle.states[-1],
        map_pictures=archive.add(saved.art.pictures),
        token_pictures=archive.add(saved.pictures),
        later_pictures=archive.add(saved.later_pictures),
    )
    archive.battle = msgspec.json.encode(msgspec.to_builtins(stored, order="deterministic"))
    return archive


def _in_full(part: Any) -> Any:
    """The art with no default left out, since msgspec leaves them out by identity, not by value."""
    if isinstance(part, tuple):
        return [_in_full(item) for item in part]
    if not isinstance(part, msgspec.Struct) or not part.__struct_config__.omit_defaults:
        return part
    config = part.__struct_config__
    tag = {config.tag_field: config.tag} if config.tag_field else {}
    return tag | {name: _in_full(value) for name, value in asdict(part).items()}


def read_save(path: Path) -> SavedBattle:
    return unpacked(path, read_archive(path))


def unpacked(path: Path, archive: Archive) -> SavedBattle:
    """`path` is the file that it came from, for an error to name."""
    with reporting_damage(path, "saved battle"):
        stored = _decode(path, archive.battle)
        battle = _rebuild(stored)
        check_seats(stored.seats)
        for placed in stored.templates:
            check_template(placed.template)
        if stored.unapplied:
            check_change(battle.state, stored.unapplied)
        art = replace(stored.art, pictures=archive.fetch(stored.map_pictures))
        pictures = archive.fetch(stored.token_pictures)
        later_pictures = archive.fetch(stored.later_pictures)
        _check_art(battle, stored.later_art)
    warnings = _resume(battle, stored.pending) if stored.pending else ()
    return SavedBattle(
        stored.name, battle, art, pictures, stored.seats, stored.gm, warnings, stored.terms,
        stored.templates, stored.handed_over, stored.unapplied, stored.later_art, later_pictures,
    )  # fmt: skip


def _decode(path: Path, text: bytes) -> _Stored[Command]:
    text = migrated(path, text, FORMAT, MIGRATIONS)
    rules = msgspec.json.decode(text, type=_Opening).first.rules
    need_rule_set(path, rules)
    commands: Any = reduce(operator.or_, RULE_SETS[rules].commands)
    return msgspec.json.decode(text, type=_Stored[commands])


def _history(stored: _Stored[Command]) -> History:
    def plain(records: Iterable[_Record[Command]]) -> list[Record]:
        return [Record(**asdict(record)) for record in records]

    branches = (Branch(b.at, tuple(plain(b.records)), b.handed_over) for b in stored.branches)
    return History(stored.first, plain(stored.records), tuple(branches))


def _rebuild(stored: _Stored[Command]) -> Battle:
    first, records, branches = _history(stored)
    battle = checked_battle(rules_of(first), first, records)
    battle.branches = branches
    check_branches(battle)
    if stored.latest and battle.states[-1] != stored.latest:
        raise ValueError("its history does not lead to its latest state")
    if not 0 <= stored.cursor <= len(stored.records):
        raise ValueError(f"it stands at command {stored.cursor} of {len(stored.records)}")
    battle.cursor = stored.cursor
    return battle


def _check_art(battle: Battle, later_art: tuple[LaterArt, ...]) -> None:
    """Raises ValueError."""
    first, records = battle.states[0], [*battle.records]
    records += (record for branch in battle.branches for record in branch.records)
    new = (e.first for r in records for e in r.events if isinstance(e, MapEntered) and e.first)
    keys = {"", *(each.key for each in later_art)}
    if any(state.map.art not in keys for state in (first, *first.elsewhere, *new)):
        raise ValueError("a map's art is missing")


def check_seats(seats: dict[str, Seat]) -> None:
    """Raises ValueError."""
    from game.ai.players import LEVELS  # The start screen need not wait for the computer players.

    for side, seat in seats.items():
        if seat.computer is not None and seat.computer not in LEVELS:
            raise ValueError(f"{side!r} is played by an unknown computer player, {seat.computer!r}")


def _resume(battle: Battle, pending: _Pending[Command]) -> tuple[str, ...]:
    """Plays the half-resolved command up to its question, or says that it is dropped."""
    # Not only a refusal: a fault in one rule must not lock the whole battle away.
    with contextlib.suppress(Exception):
        resolution = Resolution(battle.rules, battle.state, pending.command)
        for answer in pending.answers:
            resolution.answer(answer)
        if resolution.question:
            battle.pending = resolution
            return ()
    return ("The unfinished move or attack no longer fits the rules, so it was taken back.",)
