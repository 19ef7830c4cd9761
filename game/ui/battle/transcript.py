"""A battle's log as it grows, so that a new line costs the same however many came before."""

from collections.abc import Callable, Hashable

from game.rules.log.narration import Line


class Transcript:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._starts: list[int] = []
        """Where each command's lines begin."""
        self._sifted: dict[Hashable, tuple[list[Line], int]] = {}
        """For each audience, the lines that it may read among the first so many."""

    @property
    def commands(self) -> int:
        return len(self._starts)

    def add(self, lines: list[Line]) -> None:
        """Those of the next command."""
        self._starts.append(len(self.lines))
        self.lines += lines

    def forget_from(self, command: int) -> None:
        if command < len(self._starts):
            del self.lines[self._starts[command] :], self._starts[command:]
            self._sifted.clear()

    def sifted(self, audience: Hashable, may_read: Callable[[Line], bool]) -> list[Line]:
        """`may_read` must always give the same answer for the same audience."""
        lines, read = self._sifted.get(audience, ([], 0))
        lines += filter(may_read, self.lines[read:])
        self._sifted[audience] = lines, len(self.lines)
        return lines
