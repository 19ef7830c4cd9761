"""The one error that a reader or writer of files raises."""

from collections.abc import Collection
from pathlib import Path

from game.util.typed import did_you_mean as did_you_mean


class FileError(Exception):
    """A file that cannot be used. The message names the file, the place in it and the cause."""

    def __init__(self, path: Path | str, problem: str, place: str = "") -> None:
        super().__init__(path, problem, place)
        self.path = Path(path)
        self.problem = problem
        self.place = place

    def __str__(self) -> str:
        return ": ".join(part for part in (str(self.path), self.place, self.problem) if part)


class NewerFormat(FileError):
    """A file from a later release, which must not be treated as damaged."""


def quoted(value: object) -> str:
    shown = str(value).lower() if isinstance(value, bool) else repr(value)
    shown = shown.replace("\\\\", "\\")  # A Windows path is shown as it was typed.
    return shown if len(shown) <= 80 else f"{shown[:77]}..."


def mend_for(word: str, known: Collection[str], listing: str = "it has") -> str:
    """As `did_you_mean`, but with no likely mend it lists all that there are.

    >>> mend_for("nrth", ["north"]), mend_for("up", ["north", "south"]), mend_for("up", [])
    (": did you mean 'north'?", ': it has north, south', ': it has none')
    """
    return did_you_mean(word, known) or f": {listing} {', '.join(known) or 'none'}"
