"""The folder of autosaves: what is in it, who is using what, and clearing it out."""

import contextlib
import os
import re
import secrets
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, get_args

from game.files.autosaves.entries import JOURNAL_SUFFIX, PICTURE_NAME
from game.files.disk import cause_of, changed_at, delete, files_in, make_folder, once_free
from game.files.errors import FileError
from game.files.folders import user_folder
from game.files.user_files import has_expired

if TYPE_CHECKING:
    from filelock import BaseFileLock

Kind: TypeAlias = Literal["battle", "campaign", "scenario", "band", "skirmish", "deployment"]
KINDS: tuple[Kind, ...] = get_args(Kind)

Fate: TypeAlias = Literal["kept", "discarded", "spare"]
"""Why an autosave was closed, which settles whether it is ever cleared out.

kept: it is the only copy of something, and only the user deletes it.
discarded: the user was asked, and chose not to save it. It goes after `DAYS_KEPT`.
spare: its work is held elsewhere, or is a finished fight with no GM. The last `KEPT` stay.
"""

KEPT = 10
"""Of each kind."""

_CLOSED = f".closed{JOURNAL_SUFFIX}"
_ENDINGS: dict[Fate, str] = {
    "discarded": f".discarded{_CLOSED}", "spare": f".spare{_CLOSED}", "kept": _CLOSED,
}  # fmt: skip
_PATIENCE = 2
"""Seconds to wait for another running copy to finish with the folder."""


class Autosave(NamedTuple):
    """One journal's file."""

    path: Path

    @property
    def name(self) -> str:
        """The same once it is closed."""
        return self.path.name.partition(".")[0]

    @property
    def kind(self) -> Kind:
        return next((kind for kind in KINDS if self.path.name.startswith(f"{kind}-")), "battle")

    @property
    def is_closed(self) -> bool:
        """Its work was left on purpose, or has been taken up in a later autosave."""
        return self.fate is not None

    @property
    def fate(self) -> Fate | None:
        """None until it is closed."""
        return next((fate for fate, end in _ENDINGS.items() if self.path.name.endswith(end)), None)

    @property
    def is_ours(self) -> bool:
        """A journal from anywhere else is only ever read, and is not trusted to name files."""
        return self.path.parent.resolve() == autosaves_folder().resolve()

    @property
    def changed_at(self) -> float:
        return changed_at(self.path)

    def lock(self) -> "BaseFileLock":
        """Held by the window that writes it. The system lets go if that process dies."""
        return _lock(self.path.with_suffix(".lock"), 0)

    def is_in_use(self) -> bool:
        if self.is_closed or not self.path.with_suffix(".lock").exists():
            return False
        try:
            with self.lock():
                return False
        except OSError as error:
            # Where no lock can be taken, as in a read-only folder, no one is writing either.
            return isinstance(error, TimeoutError)

    def close(self, fate: Fate = "kept") -> None:
        """It is no longer offered, but stays among the earlier autosaves. Raises FileError."""
        if self.is_ours:
            stem = self.path.name.removesuffix(_ENDINGS[self.fate] if self.fate else JOURNAL_SUFFIX)
            try:
                if fate == "discarded":
                    once_free(lambda: os.utime(self.path))  # Its days are counted from now.
                once_free(lambda: self.path.replace(self.path.with_name(stem + _ENDINGS[fate])))
            except OSError as error:
                raise FileError(self.path, f"it cannot be put away ({cause_of(error)})") from None
        self._clear_up()

    def delete(self) -> None:
        """Raises FileError."""
        delete(self.path)
        self._clear_up()

    def _clear_up(self) -> None:
        if not self.is_ours:
            return
        # What cannot be cleared now does no harm, and is tried again next time.
        with contextlib.suppress(FileError, OSError):
            self.path.with_suffix(".lock").unlink(missing_ok=True)
        with contextlib.suppress(FileError, OSError), holding(self.path.parent):
            _prune()
            _sweep(self.path.parent)


def autosaves_folder() -> Path:
    return user_folder() / "autosaves"


def new_autosave(kind: Kind) -> Autosave:
    name = f"{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{secrets.token_hex(4)}{JOURNAL_SUFFIX}"
    return Autosave(autosaves_folder() / name)


def all_autosaves() -> list[Autosave]:
    """The latest first, with those that are in use."""
    paths = (p for p in files_in(autosaves_folder()) if p.suffix == JOURNAL_SUFFIX)
    return sorted(map(Autosave, paths), key=lambda each: (each.changed_at, each.path), reverse=True)


def free_autosaves() -> list[Autosave]:
    """The latest first, without those that a window is still writing."""
    return [each for each in all_autosaves() if not each.is_in_use()]


def interrupted() -> list[Autosave]:
    """Those whose window never closed them, the latest first."""
    return [each for each in free_autosaves() if not each.is_closed]


@contextlib.contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Keeps other copies from clearing out a picture before its journal names it."""
    make_folder(folder / "pictures")
    with _lock(folder / "folder.lock", _PATIENCE):
        yield


def _lock(path: Path, seconds: float) -> "BaseFileLock":
    from filelock import FileLock  # Slow to import, and most launches find nothing to lock.

    return FileLock(path, timeout=seconds, thread_local=False)


def _prune() -> None:
    autosaves = all_autosaves()
    doomed = [
        each for each in autosaves if each.fate == "discarded" and has_expired(each.changed_at)
    ]
    for kind in KINDS:
        doomed += [each for each in autosaves if (each.kind, each.fate) == (kind, "spare")][KEPT:]
    for old in doomed:
        delete(old.path)


def _sweep(folder: Path) -> None:
    # Searched for as text, so that a damaged or a newer journal keeps its pictures too.
    journals = (path.read_bytes() for path in folder.glob(f"*{JOURNAL_SUFFIX}"))
    needed = {name for each in journals for name in re.findall(PICTURE_NAME.encode(), each)}
    for path in folder.glob("pictures/*"):
        if f"pictures/{path.name}".encode(errors="replace") not in needed:
            delete(path)
    for half_written in folder.glob(".*.part"):
        delete(half_written)
