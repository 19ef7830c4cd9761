"""Numbers for namesakes, given so that no gap betrays a hidden figure."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from game.battle.figure import Figure, FigureId


def numbered(figures: Sequence[Figure], beside: Iterable[Figure] = ()) -> list[Figure]:
    """The figures, numbered on from their namesakes in `beside`, with the hidden ones last."""
    highest: Counter[str] = Counter()
    for figure in beside:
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


def with_lowest_number(figures: Mapping[FigureId, Figure], found: Figure) -> list[Figure]:
    """The figures to renumber so that one coming out of hiding is named as if it were the last.

    It swaps with the lowest of its hidden namesakes, and has no number while it is the only one.
    """
    namesakes = [
        f for f in figures.values() if f.id != found.id and f.stats.name == found.stats.name
    ]
    shown = [figure for figure in namesakes if not figure.is_unknown]
    lowest = min([found, *(f for f in namesakes if f.is_unknown)], key=lambda f: f.number or 1)
    number = None if lowest.number == 1 and not shown else lowest.number
    changed = [replace(found, number=number)]
    if lowest.id != found.id:
        changed.append(replace(lowest, number=found.number))
    if number is not None:
        changed += [replace(figure, number=1) for figure in shown if figure.number is None]
    return changed
