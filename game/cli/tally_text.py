"""What `battlemat simulate` prints for a person."""

from collections.abc import Sequence

from rich.cells import cell_len

from game.ai.trials.tally import Rate, Tally
from game.ai.trials.verdict import remarks, verdict
from game.cli.terminal import counted, say


def tell(tally: Tally) -> None:
    rounds, judged = tally.rounds, verdict(tally)
    length = f"{rounds.mean:.1f} rounds on average"
    say(f"{tally.series.name}: {counted(tally.battles, 'battle')}, {length}", bold=True)
    _table(_wins(tally), "<>><<")
    _heading("Wins by who moved first")
    _table(_by_first_move(tally), "<>" + "<" * len(tally.sides))
    _heading("Rounds")
    usual = "8 battles in 10 take {} to {}".format(*rounds.usual)
    say(f"  {rounds.least} to {rounds.most}, standard deviation {rounds.deviation:.1f}; {usual}")
    _heading("Chance of falling")
    _table(_figures(tally), "<<><<")
    _heading(judged.headline)
    for line in (judged.reason, *remarks(tally)):
        say(f"  {line}")
    say("\nIn brackets: where the true chance lies, with 95% confidence.", dim=True)


def _wins(tally: Tally) -> list[tuple[str, ...]]:
    rows = []
    for side, level in tally.series.levels.items():
        wins, cost = tally.wins(side), f"{tally.mean_lost(side):.1f} fall on average"
        rows.append((side, str(wins.times), *_rate(wins), f"{level}, {cost}"))
    draws = tally.wins(None)
    return [*rows, ("draws", str(draws.times), draws.percent, "", "")]


def _by_first_move(tally: Tally) -> list[tuple[str, ...]]:
    rows = []
    for first in tally.sides:
        if battles := tally.wins(None, first=first).out_of:
            wins = (" ".join((s, *_rate(tally.wins(s, first=first)))) for s in tally.sides)
            rows.append((f"{first} first", counted(battles, "battle"), *wins))
    return rows


def _figures(tally: Tally) -> list[tuple[str, ...]]:
    falls = tally.fall_rates()
    return [
        (figure.side, figure.name, *_rate(falls[key]), f"dies {tally.death_rate(key).percent}")
        for side in tally.sides
        for key, figure in tally.series.setup.figures.items()
        if figure.side == side
    ]


def _rate(rate: Rate) -> tuple[str, str]:
    return rate.percent, f"({rate.interval_text})"


def _heading(words: str) -> None:
    say(f"\n{words}", bold=True)


def _table(rows: Sequence[Sequence[str]], aligns: str) -> None:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            f"{words:{align}{width - cell_len(words) + len(words)}}"
            for words, align, width in zip(row, aligns, widths, strict=True)
        )
        say(f"  {'  '.join(cells)}".rstrip())
