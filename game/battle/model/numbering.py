"""Numbers for namesakes, given so that no gap betrays a hidden figure."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from game.battle.model.figure import Figure, FigureId


def numbered(figures: Sequence[Figure], beside: Iterable[Figure] = ()) -> list[Figure]:
    """The figures, numbered on from their namesakes in `beside`, with the hidden ones last."""
    highest: Counter[str] = Counter()
    for figure in beside:
        if figure.status != "removed":
            highest[figure.stats.name] = max(highest[figure.stats.name], figure.number or 1)
    everyone = Counter(figure.stats.name for figure in figures)
    shown = Counter(figure.stats.name for figure in figures if not figure.is_unknown)
    numbers = {}
    for figure in sorted(figures, key=lambda figure: figure.is_unknown):
        name = figure.stats.name
        alone = not highest[name] and (everyone if figure.is_unknown else shown)[name] == 1
        highest[name] += 1
        numbers[figure.id] = None if alone else highest[name]
    return [replace(figure, number=numbers[figure.id]) for figure in figures]


def needs_a_number(old: Figure, new: Figure) -> bool:
    """It has a new name, or is back after being removed, which gave up its number."""
    return new.stats.name != old.stats.name or old.status == "removed" != new.status


def with_lowest_number(figures: Mapping[FigureId, Figure], found: Figure) -> list[Figure]:
    """The figures to renumber so that one coming out of hiding is named as if it were the last.

    It takes the lowest number that is not on show, swapping with a hidden namesake that holds it,
    and has no number while it is the only one.
    """
    others = (f for f in figures.values() if f.id != found.id and f.status != "removed")
    namesakes = [figure for figure in others if figure.stats.name == found.stats.name]
    shown = [figure for figure in namesakes if not figure.is_unknown]
    taken = {figure.number or 1 for figure in shown}
    lowest = next(number for number in count(1) if number not in taken)
    changed = [replace(found, number=lowest if shown else None)]
    changed += [replace(f, number=found.number) for f in namesakes if (f.number or 1) == lowest]
    return changed + [replace(figure, number=1) for figure in shown if figure.number is None]
