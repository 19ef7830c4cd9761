"""A battle's log as it grows, with the news of figures whose numbers change."""

from collections.abc import Callable, Hashable

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.rules.log.narration import Line
from game.ui.presenters.stat_cards import turn_reminders

_MOST_NAMED = 3


class Transcript:
    """The log's lines, kept so that a new one costs the same however many came before."""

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

    def sifted(self, audience: Hashable, as_read: Callable[[Line], Line | None]) -> list[Line]:
        """`as_read` must always give the same answer for the same audience."""
        lines, read = self._sifted.get(audience, ([], 0))
        lines += filter(None, map(as_read, self.lines[read:]))
        self._sifted[audience] = lines, len(self.lines)
        return lines


def with_renamings(lines: list[Line], before: State, after: State) -> list[Line]:
    """A command's lines, with the news put ahead of the first that uses a new name.

    A figure that comes out of hiding takes the lowest number, lest the players count the rest.
    """
    changes = [
        (old, new)
        for key, old in before.figures.items()
        if (new := after.figures.get(key)) and new.number != old.number and new.stats == old.stats
    ]
    names = {(new.id, new.name) for _, new in changes}
    uses = (i for i, line in enumerate(lines) if (f := line.figure) and (f.id, f.name) in names)
    place = next(uses, len(lines))
    return [*lines[:place], *_news(changes), *lines[place:]]


def reminder_lines(before: State, after: State, is_person: Callable[[Figure], bool]) -> list[Line]:
    """For the GM, as the turn of a computer's figure begins. A person's are beside the map."""
    figure = after.acting
    if figure is None or is_person(figure):
        return []
    goes_on = before.acting and (before.acting.id, before.round) == (figure.id, after.round)
    names = ", ".join(reminder.name for reminder in turn_reminders(figure.stats))
    line = Line(f"Reminders for {figure.name}: {names}", "quiet", figure, for_gm=True)
    return [line] if names and not goes_on else []


def _news(changes: list[tuple[Figure, Figure]]) -> list[Line]:
    """A line for each set of figures that are known to the same people."""
    sets: dict[tuple[object, ...], list[tuple[Figure, Figure]]] = {}
    for old, new in changes:
        sets.setdefault((old.side, old.hidden, old.is_due, old.unseen and old.lost_to), []).append(
            (old, new)
        )
    return [Line(_told(alike), "quiet", alike[0][0]) for alike in sets.values()]


def _told(changes: list[tuple[Figure, Figure]]) -> str:
    if len(changes) > _MOST_NAMED:
        return f"{len(changes)} figures have new numbers"
    return ", ".join(f"{old.name} is now {new.name}" for old, new in changes)
