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
    shown = Counter(figure.stats.name for figure in figures if not figure.hidden)
    numbers = {}
    for figure in sorted(figures, key=lambda figure: figure.hidden):
        name = figure.stats.name
        alone = not highest[name] and (everyone if figure.hidden else shown)[name] == 1
        highest[name] += 1
        numbers[figure.id] = None if alone else highest[name]
    return [replace(figure, number=numbers[figure.id]) for figure in figures]


def with_lowest_number(figures: Mapping[FigureId, Figure], found: Figure) -> list[Figure]:
    """A figure coming out of hiding swaps numbers with the lowest of its hidden namesakes."""
    namesakes = [f for f in figures.values() if f.hidden and f.stats.name == found.stats.name]
    lowest = min([found, *namesakes], key=lambda figure: figure.number or 1)
    if lowest.id == found.id:
        return [found]
    return [replace(found, number=lowest.number), replace(lowest, number=found.number)]
