"""`battlemat simulate` and `game.simulate`."""

import sys
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from functools import reduce
from pathlib import Path
from typing import Any

import typer
from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from game.ai.players import LEVELS
from game.ai.trials.series import Result, Series
from game.ai.trials.tally import Rate, Tally
from game.ai.trials.verdict import remarks, summary, verdict
from game.ai.trials.workers import WorkerLost, in_processes, usable_cores
from game.cli.finding import band_in, find_subject
from game.cli.terminal import complain, refuse_call, say, say_json, warn
from game.files.disk import make_folder
from game.files.errors import FileError
from game.files.opening import Setup, open_file
from game.files.saves import SAVE_SUFFIX, SavedBattle, Seat, write_save
from game.files.skirmish_plan import Fight
from game.files.toml.values import folded, one_of
from game.rules.commands import RollInitiative
from game.rules.rounds.groups import waiting
from game.rules.rule_sets import rules_of
from game.util.words import counted

_BATTLES_WORTH_A_PROCESS = 10
_FAILED = 1
_INTERRUPTED = 130


def simulated(
    file: str, battles: int, seed: int, level: str, ai: Mapping[str, str]
) -> dict[str, Any]:
    """In this process. Raises FileError or ValueError."""
    fight = scenario_fight(file)
    if battles < 1:
        raise ValueError(f"battles cannot be {battles}: it must be at least 1")
    levels = dict.fromkeys(_sides(fight), _level(level))
    levels |= {_side(side, fight): _level(chosen) for side, chosen in ai.items()}
    series = Series(fight.layouts, seed, levels)
    return summary(reduce(Tally.plus, _results(series, battles, 1), Tally(series)))


def simulate_fight(
    fight: Fight,
    battles: int,
    seed: int,
    jobs: int | None,
    level: str,
    ai: list[str],
    keep: Path | None,
    as_json: bool,
    group: str | None = None,
) -> None:
    try:
        level = _level(level)
    except ValueError as error:
        refuse_call(f"--level: {error}")
    levels = dict.fromkeys(_sides(fight), level) | dict(_choices(ai, fight))
    fight = fight if group is None else fight.against(_group(group, fight))
    series = Series(fight.layouts, seed, levels, keep is not None)
    if keep:
        make_folder(keep)
    jobs = jobs or min(usable_cores(), battles // _BATTLES_WORTH_A_PROCESS) or 1
    tally, status = Tally(series), 0
    try:
        with closing(_results(series, battles, jobs)) as results, _progress() as progress:
            bar = progress.add_task("", total=battles)
            for result in results:
                if keep:
                    _save(keep, battles, fight, series, result)
                tally = tally.plus(result)
                progress.advance(bar)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except WorkerLost as error:
        complain(f"{error}. With --jobs 1 no other process is needed.")
        status = _FAILED
    if status:
        say(f"Stopped after {tally.battles} of {counted(battles, 'battle')}.", to_stderr=True)
    # A script could take the object of a run that was cut short for the one that it asked for.
    if as_json and not status:
        say_json(summary(tally))
    elif tally.battles and not as_json:
        _tell(tally)
    raise typer.Exit(status)


def _group(group: str, fight: Fight) -> str:
    names = {folded(name): name for name in waiting(fight.layouts[0].setup)}
    if folded(group) not in names:
        known = f"The groups are {', '.join(names.values())}" if names else "It has none"
        refuse_call(f"--group: the scenario has no group called {group}. {known}.")
    return names[folded(group)]


def scenario_fight(file: str, *, warns: bool = False) -> Fight:
    if band_in(path := find_subject(file)):
        raise FileError(path, "it is a war band: name its enemy with --against")
    setup = open_file(path)
    if not isinstance(setup, Setup):
        raise FileError(path, "it is not a scenario, and only a scenario can be simulated")
    state = setup.scenario.setup
    if refusal := rules_of(state).check(state, RollInitiative()):
        raise FileError(path, refusal.reason)
    warn(file, setup.warnings if warns else ())
    return Fight((setup.scenario,), setup.art, setup.pictures)


def _results(series: Series, battles: int, jobs: int) -> Generator[Result, None, None]:
    numbers = range(1, battles + 1)
    if min(jobs, battles) == 1:
        return (series.play(number) for number in numbers)
    return in_processes(series.play, numbers, jobs)


def _progress() -> Progress:
    return Progress(
        "Fighting", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "Ctrl+C stops",
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty(),
    )  # fmt: skip


def _save(folder: Path, battles: int, fight: Fight, series: Series, result: Result) -> None:
    seats = {side: Seat(level) for side, level in series.levels.items()}
    saved = SavedBattle(series.name, series.battle(result), fight.art, dict(fight.pictures), seats)
    digits = max(4, len(str(battles)))
    write_save(folder / f"battle-{result.number:0{digits}}{SAVE_SUFFIX}", saved)


def _sides(fight: Fight) -> list[str]:
    return [side.name for side in fight.layouts[0].setup.sides]


def _choices(ai: list[str], fight: Fight) -> Iterable[tuple[str, str]]:
    for choice in ai:
        side, equals, level = choice.rpartition("=")
        try:
            if not equals:
                raise ValueError(
                    f"write SIDE=LEVEL, where the sides are: {', '.join(_sides(fight))}"
                )
            yield _side(side, fight), _level(level)
        except ValueError as error:
            refuse_call(f"--ai cannot be {choice!r}: {error}")


def _side(typed: str, fight: Fight) -> str:
    try:
        return one_of(typed, _sides(fight))
    except ValueError as error:
        raise ValueError(f"there is no side {typed!r}: {error}") from None


def _level(typed: str) -> str:
    if folded(typed) not in LEVELS:
        levels = f"the levels in this Battlemat are: {', '.join(LEVELS)}"
        raise ValueError(f"there is no level {typed!r}: {levels}")
    return folded(typed)


def _tell(tally: Tally) -> None:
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
        wins, cost = tally.wins(side), f"{tally.mean_lost(side):.1f} lost on average"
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
