"""Tells whoever knew a figure by one number that it has another."""

from game.battle.model.figure import Figure
from game.battle.model.state import State
from game.rules.log.narration import Line

_MOST_NAMED = 3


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


def _news(changes: list[tuple[Figure, Figure]]) -> list[Line]:
    """A line for each set of figures that are known to the same people."""
    sets: dict[tuple[str, bool, bool], list[tuple[Figure, Figure]]] = {}
    for old, new in changes:
        sets.setdefault((old.side, old.hidden, old.is_due), []).append((old, new))
    return [Line(_told(alike), "quiet", alike[0][0]) for alike in sets.values()]


def _told(changes: list[tuple[Figure, Figure]]) -> str:
    if len(changes) > _MOST_NAMED:
        return f"{len(changes)} figures have new numbers"
    return ", ".join(f"{old.name} is now {new.name}" for old, new in changes)
