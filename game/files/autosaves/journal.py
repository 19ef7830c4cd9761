"""Writing an autosave.

A change is handed to the system before `note` returns, so no crash or kill can lose it. Waiting
for it to reach the disk, which guards against a power cut, is left to a thread.
"""

import contextlib
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from game.files.autosaves.entries import About, Entry, line, opening
from game.files.autosaves.store import Fate, Kind, holding, new_autosave
from game.files.disk import cause_of, flush_to_disk, holds, once_free, write_atomically
from game.files.errors import FileError
from game.files.maps.game_map import MapArt
from game.files.save_archive import Archive
from game.files.units.in_json import fraction_text

SLACK = 4_000_000
"""A journal is written afresh when it has grown by this many bytes and at least doubled."""

_ENCODER = msgspec.json.Encoder(enc_hook=fraction_text)


class AutosaveDocument(NamedTuple):
    """Something to keep, as it now stands. No value or record may be changed afterwards."""

    about: About
    values: Mapping[str, object]
    pictures: Mapping[str, Mapping[str, bytes]]
    records: Sequence[object] = ()
    """Only ever cut short or added to, so that finding what is new takes no search."""


class Journal:
    """An autosave being written. A disk fault sets `problem`, until a `retry` succeeds."""

    def __init__(self, kind: Kind) -> None:
        self.autosave = new_autosave(kind)
        self.problem = ""
        self._lock = self.autosave.lock()
        self._values: dict[str, object] = {}
        self._groups: dict[str, dict[str, bytes]] = {}
        self._records: list[object] = []
        self._whole = Entry()
        self._checksum = self._size = self._limit = 0
        self._flusher = ThreadPoolExecutor(1, "autosave")
        self._flushes: list[Future[None]] = []

    def note(self, document: AutosaveDocument) -> None:
        """Appends whatever has changed, at a cost that depends on that alone."""
        self._check_flushes()
        if (entry := self._changes(document)) == Entry():
            return
        self._whole.absorb(entry)
        if not self.problem:
            self._write(entry if self._size < self._limit else None)

    def retry(self) -> None:
        if self.problem:
            self.problem = ""
            self._write(None)

    def release(self) -> None:
        """Stops writing, and leaves the autosave as a crash would."""
        self._flusher.shutdown()
        self._lock.release()

    def close(self, *, keep: bool, fate: Fate = "discarded") -> None:
        """Leaves it among the earlier autosaves, or else deletes it."""
        if keep:
            self.retry()
        self.release()
        # At worst it is offered once more than it need be.
        with contextlib.suppress(FileError):
            self.autosave.close(fate) if keep else self.autosave.delete()

    def _changes(self, document: AutosaveDocument) -> Entry:
        entry = Entry(None if document.about == self._whole.about else document.about)
        for key, value in document.values.items():
            if key in self._values and self._values[key] == value:
                continue
            if more := _added(self._values.get(key), value):
                entry.added[key] = list(map(_encoded, more))
            else:
                entry.values[key] = _encoded(value)
            self._values[key] = value
        for key, group in document.pictures.items():
            if self._groups.get(key) != group:
                entry.pictures[key], self._groups[key] = Archive().add(group), dict(group)
        known, records = self._records, document.records
        kept = min(len(known), len(records))
        while kept and known[kept - 1] is not records[kept - 1]:
            kept -= 1
        if not kept == len(known) == len(records):
            entry.kept, entry.records = kept, list(map(_encoded, records[kept:]))
            known[kept:] = records[kept:]
        return entry

    def _write(self, entry: Entry | None) -> None:
        """Appends the entry. With none, it writes the whole journal afresh."""
        try:
            if entry and not entry.pictures:
                self._append(entry)
                return
            with holding(self.autosave.path.parent):
                self._store_pictures(entry or self._whole)
                self._append(entry) if entry else self._begin()
        except FileError as error:
            self.problem = cause_of(error.__context__ or error)
        except OSError as error:
            self.problem = cause_of(error)

    def _store_pictures(self, entry: Entry) -> None:
        for group, names in entry.pictures.items():
            for key, name in names.items():
                path, content = self.autosave.path.parent / name, self._groups[group][key]
                if not holds(path, content):
                    write_atomically(path, content)

    def _begin(self) -> None:
        # Windows cannot replace a file that is open.
        wait(self._flushes)
        self._flushes.clear()
        # Taken anew, since the old lock's file may have gone with the folder.
        self._lock.release()
        self._lock.acquire(timeout=1)
        content, self._checksum = opening(self._whole)
        write_atomically(self.autosave.path, content)
        self._size, self._limit = len(content), 2 * len(content) + SLACK

    def _append(self, entry: Entry) -> None:
        content, self._checksum = line(msgspec.json.encode(entry), self._checksum)
        with once_free(lambda: self.autosave.path.open("r+b")) as file:
            if file.seek(0, os.SEEK_END) != self._size:
                raise OSError("another program has changed its file")
            file.write(content)
        self._size += len(content)
        # A flush that has yet to begin will take this entry too.
        if all(flush.running() or flush.done() for flush in self._flushes):
            self._flushes.append(self._flusher.submit(_flush, self.autosave.path))

    def _check_flushes(self) -> None:
        while self._flushes and self._flushes[0].done():
            if error := self._flushes.pop(0).exception():
                self.problem = cause_of(error)


def _added(old: object, new: object) -> tuple[object, ...]:
    """What a tuple has gained at its end, if that is all that has changed."""
    if isinstance(old, tuple) and isinstance(new, tuple) and new[: len(old)] == old:
        return new[len(old) :]
    return ()


def _encoded(value: object) -> Raw:
    """Art goes without its pictures, which are among the document's `pictures`."""
    bare = replace(value, pictures={}) if isinstance(value, MapArt) else value
    return Raw(_ENCODER.encode(bare))


def _flush(path: Path) -> None:
    with once_free(lambda: path.open("r+b")) as file:
        flush_to_disk(file.fileno())
