"""Undo and redo."""

from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    """A drag previews many values and commits one, so it is undone as a whole."""

    def __init__(self, first: T) -> None:
        self.settled = first
        self.now = first
        """The settled value, or the preview that stands in for it."""
        self.past: list[T] = []
        self.future: list[T] = []

    def preview(self, value: T) -> None:
        self.now = value

    def abandon(self) -> None:
        self.now = self.settled

    def commit(self, value: T) -> None:
        if value != self.settled:
            self.past.append(self.settled)
            self.settled, self.future = value, []
        self.abandon()

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: list[T], other: list[T]) -> None:
        if source:
            other.append(self.settled)
            self.settled = source.pop()
        self.abandon()
